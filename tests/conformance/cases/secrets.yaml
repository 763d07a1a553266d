secrets: {password: hunter2}
---
name: secrets
runtime: yaml
config:
  password: {type: string, secret: true}
variables:
  hidden: {"fn::secret": in-a-variable}
  hiddenMap: {"fn::secret": {USER: root, PORT: "5432"}}
  url: postgres://app:${password}@db/app
resources:
  opaque:
    type: cpln:Secret
    properties:
      opaque: {payload: "${password}", encoding: plain}
  literal:
    type: cpln:Secret
    properties:
      description: {"fn::unsecret": "${hidden}"}
      opaque:
        payload: {"fn::secret": nested}
  whole:
    type: cpln:Secret
    properties:
      opaque: {"fn::secret": {payload: all-of-it}}
      dictionary: ${hiddenMap}
      docker: marked by the schema
  api:
    type: cpln:Workload
    properties:
      gvc: shop
      type: standard
      description: ${whole.docker}
      containers:
        - name: api
          port: {"fn::secret": 8080}
          args: {"fn::secret": [a, b]}
          env:
            URL: ${url}
            ENCODED: {"fn::toBase64": "${password}"}
            JSON: {"fn::toJSON": {password: "${password}"}}
    options:
      additionalSecretOutputs: [selfLink]
outputs:
  url: ${url}
  link: ${api.selfLink}
  open: ${api.cplnId}
  inside: {a: "${hidden}", b: plain}
