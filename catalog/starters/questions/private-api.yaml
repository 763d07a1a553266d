# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Private API with identity and secret
description: Callable only inside its GVC, with a secret that only it can read.
file: ../private-api.yaml
questions:
  - id: name
    label: Name
    path: resources.api.properties.name
  - id: image
    label: Image
    help: With a tag or a digest. It must answer /readyz and /healthz on port 9898.
    path: resources.api.properties.containers[0].image
  - id: size
    label: Size
    choices:
      - value: small
        label: Small
        help: A quarter of a CPU and 256 MiB for each replica.
        set:
          resources.api.properties.containers[0].cpu: 250m
          resources.api.properties.containers[0].memory: 256Mi
      - value: medium
        label: Medium
        help: Half a CPU and 1 GiB.
        set:
          resources.api.properties.containers[0].cpu: 500m
          resources.api.properties.containers[0].memory: 1Gi
      - value: large
        label: Large
        help: One CPU and 2 GiB.
        set:
          resources.api.properties.containers[0].cpu: 1000m
          resources.api.properties.containers[0].memory: 2Gi
  - id: replicas
    label: Most replicas
    help: It runs at least two.
    path: resources.api.properties.options.autoscaling.maxScale
  - id: callers
    label: Who may call it
    path: resources.api.properties.firewallSpec.internal.inboundAllowType
    choices:
      - {value: same-gvc, label: Workloads in its GVC}
      - {value: same-org, label: Every workload in the org}
  - id: secret
    label: Give it a secret
    help: A signing key from secret config, which only this API can read.
    includes: [api-key, api-identity, api-secrets]
