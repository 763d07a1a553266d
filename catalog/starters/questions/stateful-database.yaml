# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Stateful database
description: PostgreSQL on a disk that grows, with nightly snapshots.
file: ../stateful-database.yaml
questions:
  - id: name
    label: Name
    path: resources.postgres.properties.name
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: Half a CPU and 1 GiB.
        set:
          resources.postgres.properties.containers[0].cpu: 500m
          resources.postgres.properties.containers[0].memory: 1Gi
      - value: medium
        label: Medium
        help: One CPU and 4 GiB.
        set:
          resources.postgres.properties.containers[0].cpu: 1000m
          resources.postgres.properties.containers[0].memory: 4Gi
      - value: large
        label: Large
        help: Two CPUs and 8 GiB.
        set:
          resources.postgres.properties.containers[0].cpu: 2000m
          resources.postgres.properties.containers[0].memory: 8Gi
  - id: disk
    label: First disk size
    help: In GB.
    path: resources.db-disk.properties.initialCapacity
  - id: max-disk
    label: Largest disk size
    help: In GB. The disk grows to this as it fills.
    path: resources.db-disk.properties.autoscaling.maxCapacity
  - id: retention
    label: Keep snapshots for
    path: resources.db-disk.properties.snapshots.retentionDuration
    choices:
      - {value: 7d, label: A week}
      - {value: 30d, label: A month}
      - {value: 90d, label: Three months}
  - id: location
    label: Location
    help: The cloud region that it runs in.
    path: resources.data.properties.locations[0]
