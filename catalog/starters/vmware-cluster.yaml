name: vmware-cluster
runtime: yaml
description: An Anthos user cluster on VMware, with static addresses, MetalLB and one node pool

config:
  # projects/PROJECT/locations/global/memberships/NAME
  adminClusterMembership:
    type: string
  # One that the admin cluster supports.
  onPremVersion:
    type: string

resources:
  cluster:
    type: gcp:gkeonprem:VMwareCluster
    properties:
      name: factory
      location: us-west1
      adminClusterMembership: ${adminClusterMembership}
      onPremVersion: ${onPremVersion}
      enableControlPlaneV2: true
      controlPlaneNode:
        replicas: 1
      networkConfig:
        podAddressCidrBlocks:
          - 192.168.0.0/16
        serviceAddressCidrBlocks:
          - 10.96.0.0/20
        hostConfig:
          dnsServers:
            - 10.20.0.2
          ntpServers:
            - 10.20.0.3
        controlPlaneV2Config:
          controlPlaneIpBlock:
            gateway: 10.20.0.1
            netmask: 255.255.255.0
            ips:
              - ip: 10.20.0.6
                hostname: control-1
        staticIpConfig:
          ipBlocks:
            - gateway: 10.20.0.1
              netmask: 255.255.255.0
              # One for each node at full scale, and a spare for upgrades.
              ips:
                - ip: 10.20.0.11
                  hostname: node-1
                - ip: 10.20.0.12
                  hostname: node-2
                - ip: 10.20.0.13
                  hostname: node-3
                - ip: 10.20.0.14
                  hostname: node-4
                - ip: 10.20.0.15
                  hostname: node-5
                - ip: 10.20.0.16
                  hostname: node-6
      dataplaneV2:
        dataplaneV2Enabled: true
      loadBalancer:
        vipConfig:
          controlPlaneVip: 10.20.0.5
          ingressVip: 10.20.0.200
        metalLbConfig:
          addressPools:
            - pool: services
              addresses:
                - 10.20.0.200-10.20.0.219

  workers:
    type: gcp:gkeonprem:VMwareNodePool
    properties:
      name: workers
      vmwareCluster: ${cluster.name}
      location: ${cluster.location}
      config:
        imageType: ubuntu_cgv2
        replicas: 3
        enableLoadBalancer: true
      nodePoolAutoscaling:
        minReplicas: 3
        maxReplicas: 5

outputs:
  endpoint: ${cluster.endpoint}
