refused: {targets: [kotlin-dsl], path: variables.found}
---
name: providers
runtime: yaml
variables:
  found:
    fn::cpln:getGvc: {name: shared}
resources:
  early: {type: "cpln:Gvc"}
  main:
    type: pulumi:providers:cpln
    defaultProvider: true
    properties: {org: acme, token: a-token}
  other:
    type: pulumi:providers:cpln
    properties: {org: other}
  elsewhere:
    type: cpln:Gvc
    properties: {description: "${found.alias}"}
    options: {provider: "${other}"}
  cluster:
    type: pulumi:providers:kubernetes
    properties:
      kubeconfig: ${early.alias}
      enableServerSideApply: true
      kubeClientSettings: {burst: 200}
  space:
    type: kubernetes:core/v1:Namespace
    options: {provider: "${cluster}"}
  child:
    type: kubernetes:core/v1:ConfigMap
    options: {parent: "${space}"}
  listed:
    type: kubernetes:core/v1:ConfigMap
    options: {providers: ["${cluster}"]}
  unlisted: {type: "kubernetes:core/v1:ConfigMap"}
outputs:
  org: ${other.org}
