refused: {targets: [java, kotlin, kotlin-dsl], path: resources.second.options.deletedWith}
---
name: options
runtime: yaml
resources:
  first: {type: "cpln:Gvc"}
  second:
    type: cpln:Gvc
    options:
      deletedWith: ${first}
