config: {sampling: 12.5, limits: {port: 8080, image: nginx, nested: {names: [a, b]}}}
---
name: deprecated-section
runtime: yaml
configuration:
  sampling: {type: Number}
  ratio: {type: Number, default: 2}
  hosts: {type: List<String>, default: [a.example, b.example]}
  token: {type: String, secret: true, default: not-so-secret}
  limits: {type: Object}
Resources:
  shop:
    Type: cpln:index:Gvc
    Properties:
      description: ${token}
      locations: ${hosts}
      lightstepTracing: {endpoint: "${limits.image}", sampling: "${sampling}"}
      otelTracing: {endpoint: "ratio ${ratio}, sampling ${sampling}", sampling: "${ratio}"}
  api:
    type: cpln:index/workload:Workload
    properties:
      gvc: ${limits.nested.names[1]}
      type: standard
      containers:
        - {name: api, port: "${limits.port}", args: "${limits.nested.names}", command: "serve :${limits.port}"}
Outputs:
  joined:
    Fn::Join: [",", "${hosts}"]
