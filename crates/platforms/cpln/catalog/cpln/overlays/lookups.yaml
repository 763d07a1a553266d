type: cpln:getWorkload
title: Existing workload
help: Reads a workload that is managed elsewhere, for its link, endpoints and settings.
icon: workload
rank: 20
sections: [{title: Lookup, groups: [{fields: [name, gvc]}]}]
fields:
  gvc:
    label: GVC
    width: half
    refers: [{type: "cpln:Gvc", output: name}, {type: "cpln:getGvc", output: name}]
---
type: cpln:getGvc
title: Existing GVC
help: Reads a GVC that is managed elsewhere, for its link, alias and locations.
icon: network
rank: 21
---
type: cpln:getSecret
title: Existing secret
help: Reads a secret that is managed elsewhere, for its links and its value.
icon: secret
rank: 22
fields:
  # The schema lists a lookup's blocks among its arguments too.
  "{opaques[].payload,userpasses[].password,tls[].key,keypairs[].secretKey,keypairs[].passphrase}": {secret: true}
  "{aws[],ecrs[]}.{accessKey,secretKey}": {secret: true}
  "{azureConnectors[].code,natsAccounts[].privateKey}": {secret: true}
---
type: [cpln:getGvc, cpln:getSecret]
sections: [{title: Lookup, groups: [{fields: [name]}]}]
---
type: [cpln:getWorkload, cpln:getGvc, cpln:getSecret]
group: Control Plane
fields:
  name: {label: Name, width: half}
