refused: {targets: all, path: outputs.all}
---
name: refused
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  all: ${shop}
