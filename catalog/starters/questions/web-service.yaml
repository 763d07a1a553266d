# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Public web service
description: A serverless workload that is open to the internet and follows its requests.
file: ../web-service.yaml
questions:
  - id: name
    label: Name
    path: resources.web.properties.name
  - id: image
    label: Image
    help: With a tag or a digest.
    path: resources.web.properties.containers[0].image
  - id: port
    label: Port
    help: The one that the image listens on.
    path: resources.web.properties.containers[0].ports[0].number
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: A tenth of a CPU and 128 MiB for each replica.
        set:
          resources.web.properties.containers[0].cpu: 100m
          resources.web.properties.containers[0].memory: 128Mi
      - value: medium
        label: Medium
        help: Half a CPU and 512 MiB.
        set:
          resources.web.properties.containers[0].cpu: 500m
          resources.web.properties.containers[0].memory: 512Mi
      - value: large
        label: Large
        help: One CPU and 2 GiB.
        set:
          resources.web.properties.containers[0].cpu: 1000m
          resources.web.properties.containers[0].memory: 2Gi
  - id: replicas
    label: Most replicas
    help: It grows to this many under load.
    path: resources.web.properties.options.autoscaling.maxScale
  - id: location
    label: Location
    help: The cloud region that it runs in.
    path: resources.shop.properties.locations[0]
