refused: {targets: [kotlin-dsl], path: resources.second.options.hideDiffs}
---
name: options
runtime: yaml
resources:
  first: {type: "cpln:Gvc"}
  second:
    type: cpln:Gvc
    options:
      hideDiffs: [tags]
