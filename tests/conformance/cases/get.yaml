refused: {targets: [kotlin-dsl], path: resources.shared.get}
---
name: reads
runtime: yaml
resources:
  shared:
    type: cpln:Gvc
    get: {id: shared-gvc}
  described:
    type: cpln:Gvc
    get:
      id: ${shared.alias}
      state: {description: known}
  nested:
    type: cpln:Gvc
    get: {id: nested}
    options: {parent: "${shared}"}
  api:
    type: cpln:Workload
    properties:
      gvc: ${shared.name}
      type: standard
      description: ${described.description}
