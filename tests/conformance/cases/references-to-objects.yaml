refused: {targets: [csharp, kotlin-dsl], path: resources.service.properties.metadata}
---
name: references
runtime: yaml
resources:
  space:
    type: kubernetes:core/v1:Namespace
    properties:
      metadata: {labels: {app.kubernetes.io/name: web}}
  service:
    type: kubernetes:core/v1:Service
    properties:
      metadata: ${space.metadata}
  api:
    type: cpln:Workload
    properties: {gvc: shop, type: standard}
  client:
    type: cpln:Workload
    properties: {gvc: shop, type: standard, sidecar: "${api.sidecar}"}
