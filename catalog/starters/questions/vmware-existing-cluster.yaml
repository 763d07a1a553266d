# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Pool on an existing VMware cluster
description: Looks up a cluster that already runs, and adds a pool for batch jobs.
file: ../vmware-existing-cluster.yaml
questions:
  - id: cluster
    label: Cluster name
    help: The cluster that gets the pool.
    path: config.clusterName
  - id: region
    label: Region
    help: Where Google Cloud keeps the cluster's record.
    path: resources.batch.properties.location
  - id: name
    label: Pool name
    path: resources.batch.properties.name
  - id: workload
    label: Workload label
    help: Only pods that tolerate this value run on the pool.
    path:
      - resources.batch.properties.config.labels.workload
      - resources.batch.properties.config.taints[0].value
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: 4 CPUs and 16 GiB for each node.
        set:
          resources.batch.properties.config.cpus: 4
          resources.batch.properties.config.memoryMb: 16384
      - value: medium
        label: Medium
        help: 8 CPUs and 32 GiB.
        set:
          resources.batch.properties.config.cpus: 8
          resources.batch.properties.config.memoryMb: 32768
      - value: large
        label: Large
        help: 16 CPUs and 64 GiB.
        set:
          resources.batch.properties.config.cpus: 16
          resources.batch.properties.config.memoryMb: 65536
  - id: nodes
    label: Most nodes
    path: resources.batch.properties.nodePoolAutoscaling.maxReplicas
