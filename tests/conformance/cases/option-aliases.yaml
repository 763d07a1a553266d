name: aliases
runtime: yaml
resources:
  first: {type: "cpln:Gvc"}
  renamed:
    type: cpln:Gvc
    options:
      aliases:
        - urn:pulumi:dev::aliases::cpln:index/gvc:Gvc::oldest
        - {urn: "urn:pulumi:dev::aliases::cpln:index/gvc:Gvc::older"}
        - {name: old}
        - {name: moved, type: "cpln:index/cloud:Cloud", stack: prod, project: former}
        - {parent: "${first}"}
  adopted:
    type: cpln:Gvc
    options:
      parent: ${first}
      aliases: [{noParent: true}]
