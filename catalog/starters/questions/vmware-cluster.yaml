# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: VMware cluster with a pool
description: An Anthos user cluster with static addresses, MetalLB and an autoscaled pool.
file: ../vmware-cluster.yaml
questions:
  - id: name
    label: Cluster name
    path: resources.cluster.properties.name
  - id: region
    label: Region
    help: Where Google Cloud keeps the cluster's record.
    path: resources.cluster.properties.location
  - id: admin-cluster
    label: Admin cluster
    help: As projects/PROJECT/locations/global/memberships/NAME.
    path: resources.cluster.properties.adminClusterMembership
  - id: version
    label: Version
    help: One that the admin cluster supports.
    path: resources.cluster.properties.onPremVersion
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: The default of 4 CPUs and 8 GiB for each node.
        set:
          resources.workers.properties.config.cpus: null
          resources.workers.properties.config.memoryMb: null
      - value: medium
        label: Medium
        help: 8 CPUs and 32 GiB.
        set:
          resources.workers.properties.config.cpus: 8
          resources.workers.properties.config.memoryMb: 32768
      - value: large
        label: Large
        help: 16 CPUs and 64 GiB.
        set:
          resources.workers.properties.config.cpus: 16
          resources.workers.properties.config.memoryMb: 65536
  - id: nodes
    label: Most nodes
    help: Each needs one of the design's static addresses.
    path: resources.workers.properties.nodePoolAutoscaling.maxReplicas
