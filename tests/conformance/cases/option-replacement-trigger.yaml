refused: {targets: [kotlin-dsl], path: resources.second.options.replacementTrigger}
---
name: options
runtime: yaml
resources:
  first: {type: "cpln:Gvc"}
  second:
    type: cpln:Gvc
    options:
      replacementTrigger: {release: 3, after: "${first.alias}"}
      # The SDKs differ on whether the option above implies this.
      dependsOn: ["${first}"]
