refused: {targets: all, path: resources.api.properties.options.timeoutSeconds}
---
name: refused
runtime: yaml
resources:
  api:
    type: cpln:Workload
    properties: {gvc: shop, type: standard, options: {timeoutSeconds: 1.5}}
