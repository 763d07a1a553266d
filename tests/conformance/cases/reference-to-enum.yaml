beyondEngine: the engine's type check does not take an enum for itself inside a union
---
name: references
runtime: yaml
resources:
  first:
    type: kubernetes:core/v1:Service
    properties:
      spec: {type: NodePort}
  second:
    type: kubernetes:core/v1:Service
    properties:
      spec: {type: "${first.spec.type}"}
