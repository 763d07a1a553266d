refused: {targets: [kotlin-dsl], path: variables.link.fn::invoke.options.provider}
secrets: {secretName: payments}
---
name: lookups
runtime: yaml
config:
  secretName: {type: string, secret: true}
variables:
  existing:
    fn::invoke:
      function: cpln:getGvc
      arguments:
        name: shared
        loadBalancer: {trustedProxies: 1}
  short:
    fn::cpln:getGvc: {name: short}
  link:
    fn::invoke:
      function: cpln:index/getGvc:getGvc
      arguments: {name: "${shop.name}"}
      return: selfLink
      options:
        provider: ${other}
        dependsOn: ["${first}"]
  optional:
    fn::invoke: {function: "cpln:index:getGvc", arguments: {name: optional}, return: domain}
  hidden:
    fn::cpln:getSecret: {name: "${secretName}"}
  unused:
    fn::invoke:
      function: cpln:getWorkload
      arguments: {gvc: a, name: b}
      options: {version: 0.0.92}
resources:
  other:
    type: pulumi:providers:cpln
    properties: {org: other}
  first: {type: "cpln:Gvc"}
  shop:
    type: cpln:Gvc
    properties:
      locations: ${existing.locations}
      description: ${short.alias} and ${existing.lightstepTracing.endpoint}
  api:
    type: cpln:Workload
    properties:
      gvc: ${optional}
      type: standard
      identityLink: ${link}
      description: ${hidden.selfLink}
      name:
        fn::invoke: {function: "cpln:getGvc", arguments: {name: inline}, return: alias}
outputs:
  whole: ${short}
