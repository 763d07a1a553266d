refused: {targets: all, path: resources.api.properties.gvc}
---
name: refused
runtime: yaml
resources:
  api: {type: "cpln:Identity"}
