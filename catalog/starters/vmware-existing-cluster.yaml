name: vmware-pool
runtime: yaml
description: A new node pool on an Anthos cluster that already runs on VMware

config:
  clusterName:
    type: string
  region:
    type: string
    default: us-west1

variables:
  existing:
    fn::invoke:
      function: google-native:gkeonprem/v1:getVmwareCluster
      arguments:
        vmwareClusterId: ${clusterName}
        location: ${region}

resources:
  batch:
    type: gcp:gkeonprem:VMwareNodePool
    properties:
      name: batch
      # For a cluster that was enrolled under another name, use the clusterName setting here.
      vmwareCluster: ${existing.localName}
      location: ${region}
      onPremVersion: ${existing.onPremVersion}
      config:
        imageType: ubuntu_cgv2
        cpus: 8
        memoryMb: 32768
        replicas: 1
        labels:
          workload: batch
        taints:
          - key: workload
            value: batch
            effect: NO_SCHEDULE
      nodePoolAutoscaling:
        minReplicas: 1
        maxReplicas: 6

outputs:
  clusterEndpoint: ${existing.endpoint}
  poolState: ${batch.state}
