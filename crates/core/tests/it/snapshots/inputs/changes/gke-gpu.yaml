name: gke-gpu
runtime: yaml
description: A GKE cluster with node auto-provisioning, a general pool and a GPU pool

resources:
  cluster:
    type: gcp:container:Cluster
    properties:
      name: main
      location: us-central1
      initialNodeCount: 1
      removeDefaultNodePool: true
      releaseChannel:
        channel: STABLE
      clusterAutoscaling:
        enabled: true
        autoscalingProfile: OPTIMIZE_UTILIZATION
        resourceLimits:
          - resourceType: cpu
            maximum: 192
          - resourceType: memory
            maximum: 768
          - resourceType: nvidia-l4
            maximum: 12
        autoProvisioningDefaults:
          diskType: pd-balanced
          shieldedInstanceConfig:
            enableSecureBoot: true
          management:
            autoRepair: true
            autoUpgrade: true

  general:
    type: gcp:container:NodePool
    properties:
      name: standard
      cluster: ${cluster.id}
      initialNodeCount: 1
      autoscaling:
        minNodeCount: 1
        maxNodeCount: 3
      nodeConfig:
        machineType: e2-standard-8

  gpu:
    type: gcp:container:NodePool
    properties:
      name: gpu
      cluster: ${cluster.id}
      nodeLocations:
        - us-central1-a
        - us-central1-b
      autoscaling:
        minNodeCount: 0
        maxNodeCount: 4
        locationPolicy: ANY
      nodeConfig:
        machineType: g2-standard-8
        diskType: pd-balanced
        spot: false
        guestAccelerators:
          - type: nvidia-l4
            count: 1
            gpuDriverInstallationConfig:
              gpuDriverVersion: DEFAULT

outputs:
  clusterName: ${cluster.name}
