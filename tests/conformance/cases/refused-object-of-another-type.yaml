refused: {targets: [go, csharp, kotlin-dsl], path: resources.shop.properties.lightstepTracing}
---
name: refused
runtime: yaml
variables:
  other: {"fn::cpln:getGvc": {name: other}}
resources:
  shop:
    type: cpln:Gvc
    properties:
      lightstepTracing: ${other.lightstepTracing}
