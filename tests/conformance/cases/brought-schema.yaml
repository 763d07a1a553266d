refused: {targets: [kotlin-dsl], path: resources.password}
schemas: [random]
---
name: brought
runtime: yaml
resources:
  password:
    type: random:RandomPassword
    properties: {length: 20, overrideSpecial: "_%", keepers: {rotatedAt: "2024-01-01"}}
  pet: {type: "random:RandomPet"}
  stored:
    type: cpln:Secret
    properties:
      name: ${pet.id}
      opaque: {payload: "${password.result}"}
