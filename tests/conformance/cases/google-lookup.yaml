name: existing-cluster
runtime: yaml
variables:
  cluster:
    fn::invoke:
      function: google-native:gkeonprem/v1:getVmwareCluster
      arguments: {location: us-west1, vmwareClusterId: main}
resources:
  container:
    type: gcp:gkeonprem:VMwareNodePool
    properties:
      location: us-west1
      vmwareCluster: ${cluster.name}
      config:
        imageType: ubuntu_containerd
        replicas: 3
        labels:
          vip: ${cluster.loadBalancer.vipConfig.ingressVip}
          pods: ${cluster.networkConfig.podAddressCidrBlocks[0]}
outputs:
  state: ${container.statuses[0].conditions[0].state}
