# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Deployment with autoscaler
description: A Deployment, its Service, an autoscaler and a network policy.
file: ../kubernetes-service.yaml
questions:
  - id: namespace
    label: Namespace
    path: resources.shop.properties.metadata.name
  - id: image
    label: Image
    help: With a tag or a digest. It must not run as root.
    path: resources.web.properties.spec.template.spec.containers[0].image
  - id: port
    label: Port
    help: The one that the image listens on.
    path: resources.web.properties.spec.template.spec.containers[0].ports[0].containerPort
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: A tenth of a CPU and 128 MiB for each pod.
        set:
          resources.web.properties.spec.template.spec.containers[0].resources.requests.cpu: 100m
          resources.web.properties.spec.template.spec.containers[0].resources.requests.memory: 128Mi
          resources.web.properties.spec.template.spec.containers[0].resources.limits.memory: 256Mi
      - value: medium
        label: Medium
        help: Half a CPU and 512 MiB.
        set:
          resources.web.properties.spec.template.spec.containers[0].resources.requests.cpu: 500m
          resources.web.properties.spec.template.spec.containers[0].resources.requests.memory: 512Mi
          resources.web.properties.spec.template.spec.containers[0].resources.limits.memory: 1Gi
      - value: large
        label: Large
        help: One CPU and 2 GiB.
        set:
          resources.web.properties.spec.template.spec.containers[0].resources.requests.cpu: "1"
          resources.web.properties.spec.template.spec.containers[0].resources.requests.memory: 2Gi
          resources.web.properties.spec.template.spec.containers[0].resources.limits.memory: 4Gi
  - id: autoscale
    label: Scale with load
    help: Without this, one pod runs.
    includes: [web-autoscaler]
  - id: replicas
    label: Most pods
    help: It runs at least two.
    path: resources.web-autoscaler.properties.spec.maxReplicas
    when: {autoscale: true}
