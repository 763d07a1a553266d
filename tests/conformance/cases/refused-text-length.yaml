refused: {targets: all, path: outputs.size.fn::length}
---
name: refused
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  size: {"fn::length": "${shop.name}"}
