refused: {targets: [typescript], path: outputs.text.fn::toJSON.__proto__}
---
name: refused
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  text: {"fn::toJSON": {__proto__: "${shop.name}"}}
