# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: GKE cluster with a GPU pool
description: Node auto-provisioning, a general pool, and Spot GPUs that scale to zero.
file: ../gke-gpu.yaml
questions:
  - id: name
    label: Cluster name
    path: resources.cluster.properties.name
  - id: channel
    label: Release channel
    help: How soon the cluster gets each Kubernetes version.
    path: resources.cluster.properties.releaseChannel.channel
  - id: nodes
    label: Most general nodes in each zone
    path: resources.general.properties.autoscaling.maxNodeCount
  - id: gpu
    label: Add a GPU pool
    help: One L4 GPU on each node. The pool scales to zero.
    includes: [gpu]
  - id: gpu-nodes
    label: Most GPU nodes in each zone
    path: resources.gpu.properties.autoscaling.maxNodeCount
    when: {gpu: true}
  - id: spot
    label: Use Spot GPUs
    help: They cost less, and can be taken away at any time.
    path: resources.gpu.properties.nodeConfig.spot
    when: {gpu: true}
