# Frozen: a starter of version 1, with every key but `file`. It must always open, and mean the same.
version: 1
title: Shop
description: A service with a nightly job.
group: Team A
value: |
  name: shop
  runtime: yaml

  config:
    most: {type: integer, default: 5}
    # Only the job reads this.
    report: {type: string, default: daily}

  resources:
    shop:
      type: cpln:Gvc
      properties:
        name: shop
        locations: [aws-eu-central-1]

    # Runs while the shop sleeps.
    nightly:
      type: cpln:Workload
      properties:
        name: nightly
        gvc: ${shop.name}
        type: cron
        containers:
          - name: main
            image: shop:1
            args: ["${report}"]
        jobs:
          - schedule: 0 3 * * * # in UTC

    web:
      type: cpln:Workload
      properties:
        name: web
        description: The shop
        gvc: ${shop.name}
        type: standard
        containers:
          - name: main
            image: shop:1 # pinned
            cpu: 250m
            memory: 256Mi
            env:
              JOB: ${nightly.name}
              LEVEL: info
        options:
          capacityAi: false
          autoscaling:
            metric: cpu
            minScale: 1
            maxScale: ${most}
      options:
        dependsOn:
          - ${nightly}

  outputs:
    job: ${nightly.selfLink}
stacks:
  dev: |
    config: {}
  prod: |
    config:
      shop:most: 20 # for the sales
questions:
  - {id: schedule, label: Schedule, path: "resources.nightly.properties.jobs[0].schedule", when: {nightly: true}}
  - id: image
    label: Image
    help: From our registry.
    path:
      - resources.web.properties.containers[0].image
      - resources.nightly.properties.containers[0].image
  - id: size
    label: Size
    choices:
      - {value: small, label: Small, help: For most., set: {"resources.web.properties.containers[0].cpu": 250m}}
      - value: large
        label: Large
        set:
          resources.web.properties.containers[0].cpu: "1"
          resources.web.properties.containers[0].memory: 1Gi
  - {id: nightly, label: Run a nightly job, includes: [nightly]}
  - {id: least, label: Fewest copies, path: resources.web.properties.options.autoscaling.minScale}
  - {id: most, label: Most copies, path: resources.web.properties.options.autoscaling.maxScale}
  - {id: about, label: Description, path: resources.web.properties.description}
  - {id: locations, label: Locations, path: resources.shop.properties.locations}
  - {id: level, label: Log level, path: "resources.web.properties.containers[0].env.LEVEL", choices: [info, debug], when: {size: [small, large]}}
