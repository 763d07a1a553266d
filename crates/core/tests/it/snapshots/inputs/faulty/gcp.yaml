name: faulty
runtime: yaml
resources:
  cluster:
    type: gcp:container:Cluster
    properties:
      name: Main
      location: us-central1
      removeDefaultNodePool: true
      releaseChannel: {channel: regular}
      clusterAutoscaling:
        enabled: true
        resourceLimits: [{resourceType: cpu, minimum: 64, maximum: 8}]
  gpu:
    type: gcp:container:NodePool
    properties:
      cluster: ${cluster.id}
      nodeCount: 2
      nodeLocations: [europe-west1-b]
      autoscaling: {minNodeCount: 5, maxNodeCount: 2, totalMaxNodeCount: 9}
      nodeConfig:
        machineType: e2-standard-4
        diskSizeGb: 5
        spot: true
        preemptible: true
        guestAccelerators: [{type: nvidia-l4, count: 3}]
        taints: [{key: gpu, value: "yes", effect: NoSchedule}]
  firewall:
    type: gcp:compute:Firewall
    properties:
      network: default
      priority: 70000
      sourceRanges: [0.0.0.0/0, 10.0.0.0/33]
      allows: [{protocol: icmp, ports: ["22"]}, {protocol: tcp, ports: [90-80]}]
      denies: [{protocol: all}]
  factory:
    type: gcp:gkeonprem:VMwareCluster
    properties:
      name: factory
      location: us-west1
      adminClusterMembership: admin
      onPremVersion: "1.30"
      controlPlaneNode: {replicas: 2, cpus: 1, memory: 1024}
      networkConfig:
        podAddressCidrBlocks: [10.96.0.0/16]
        serviceAddressCidrBlocks: [10.96.0.0/20]
        dhcpIpConfig: {enabled: true}
        staticIpConfig:
          ipBlocks:
            - {gateway: 10.21.0.1, netmask: 255.255.255.0, ips: [{ip: 10.20.0.11}, {ip: 10.20.0.11}]}
      loadBalancer:
        vipConfig: {controlPlaneVip: 10.20.0.201, ingressVip: 10.20.0.11}
        metalLbConfig: {addressPools: [{pool: services, addresses: [10.20.0.200-10.20.0.219]}]}
  workers:
    type: gcp:gkeonprem:VMwareNodePool
    properties:
      name: workers
      vmwareCluster: ${factory.name}
      location: us-east1
      config: {imageType: debian, replicas: 9}
      nodePoolAutoscaling: {minReplicas: 4, maxReplicas: 3}
