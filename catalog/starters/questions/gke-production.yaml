# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Production GKE stack
description: A network, NAT, private nodes and a web app behind a Gateway, in dev and prod.
file: ../gke-production.yaml
stacks:
  dev: |
    config:
      gcp:project: my-dev-project
  prod: |
    config:
      gcp:project: my-prod-project
      machineType: e2-standard-4
      maxNodes: 10
      minReplicas: 3
      maxReplicas: 20
questions:
  - id: region
    label: Region
    path: resources.cluster.properties.location
  - id: admins
    label: Administrators' addresses
    help: The range that may call the cluster's API. It must include the machine that runs pulumi up.
    path: resources.cluster.properties.masterAuthorizedNetworksConfig.cidrBlocks[0].cidrBlock
  - id: machine
    label: Machine type
    path: resources.general.properties.nodeConfig.machineType
  - id: nodes
    label: Most nodes in each zone
    path: resources.general.properties.autoscaling.maxNodeCount
  - id: image
    label: Image
    help: With a tag or a digest. It must listen on port 8080.
    path: resources.web.properties.spec.template.spec.containers[0].image
  - id: public
    label: Open it to the internet
    help: Through a Gateway with a global load balancer.
    includes: [web-gateway]
