refused: {targets: [kotlin-dsl], path: resources.second.options.replaceWith}
---
name: options
runtime: yaml
resources:
  first: {type: "cpln:Gvc"}
  second:
    type: cpln:Gvc
    options:
      replaceWith: ["${first}"]
      # The SDKs differ on whether the option above implies this.
      dependsOn: ["${first}"]
