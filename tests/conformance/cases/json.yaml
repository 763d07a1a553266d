name: json
runtime: yaml
config:
  team: {type: string, default: blue}
variables:
  rule: {effect: allow, actions: [read, list], depth: 2}
resources:
  shop: {type: "cpln:Gvc"}
  files:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        simple: {"fn::toJSON": {version: 1, rules: ["${rule}"], enabled: true, empty: {}, none: []}}
        delicate: {"fn::toJSON": {b: "<a & b>", "10": é, "9": null, a: [1.5, 1e21, 0.0000001, "x=\"y\"\n"]}}
        configured: {"fn::toJSON": {team: "${team}", size: 3}}
        late: {"fn::toJSON": {name: "${shop.name}", all: "${shop.locations}", domain: "${shop.domain}", list: [1, "${shop.id}", [true]], rule: "${rule}"}}
        text: {"fn::toJSON": "${shop.name}"}
