refused: {targets: [go, csharp], path: outputs.text.fn::toJSON.tracing}
---
name: refused
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  text: {"fn::toJSON": {tracing: "${shop.sidecar}"}}
