name: faulty
runtime: yaml
config:
  replicas: {type: integer, default: many}
  region: {type: strng}
  unused: {type: string, default: x}
variables:
  first: ${second}
  second: ${first}
  joined: {fn::join: [",", 3]}
  mistyped: {fn::toJson: {a: 1}}
resources:
  shop:
    type: cpln:Gvc
    properties:
      name: shop
      descripton: The shop
      locations: aws-eu-central-1
      env: {DB_PASSWORD: correct-horse-battery}
    options:
      protect: "yes"
      dependOn: ["${account}"]
  account:
    type: cpln:Identity
    properties:
      name: account
      gvc: ${shpo.name}
    options:
      dependsOn: [shop]
      customTimeouts: {create: soon}
  mistyped-type:
    type: cpln:Workloda
  untyped:
    properties: {name: x}
  empty:
    type: cpln:Workload
output:
  name: ${shop.name}
outputs:
  link: ${shop.selfLnk}
  open: ${shop.name
