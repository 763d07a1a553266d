refused: {targets: [kotlin-dsl], path: resources.settings.get}
beyondEngine: the YAML engine panics on reading a type that has constant fields
---
name: reads
runtime: yaml
resources:
  cluster:
    type: pulumi:providers:kubernetes
    properties: {context: prod}
  settings:
    type: kubernetes:core/v1:ConfigMap
    get: {id: kube-system/settings}
    options: {provider: "${cluster}"}
outputs:
  data: ${settings.data}
