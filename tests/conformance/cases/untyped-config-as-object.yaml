config: {tracing: {endpoint: "tracer:8181", sampling: 50}}
refused: {targets: [go, csharp, kotlin-dsl], path: resources.shop.properties.lightstepTracing}
---
name: untyped
runtime: yaml
config:
  tracing: {type: object}
resources:
  shop:
    type: cpln:Gvc
    properties:
      lightstepTracing: ${tracing}
