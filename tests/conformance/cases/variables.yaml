name: variables
runtime: yaml
variables:
  port: 8080
  ratio: 2
  enabled: true
  nothing: null
  image: nginx:${version}
  version: "1.27"
  labels: {app: web, tier: front}
  sameLabels: ${labels}
  noArguments: []
  arguments: [--port, "${port}", "${shop.name}"]
  probe:
    httpGet: {path: /healthz, port: "${port}"}
    periodSeconds: 5
  settings:
    registry: ghcr.io
    ports: [{number: 80}, {number: 443, protocol: http2}]
    link: ${shop.selfLink}
  theShop: ${shop}
  before: ["${shop}"]
  domain: ${shop.domain}
  unusedText: nobody reads this
  unusedMap: {a: 1, b: [true, x]}
  unusedOutput: ${shop.alias}
  identityProperties: {gvc: "${shop.name}", name: reader}
resources:
  api:
    type: cpln:Workload
    properties:
      gvc: ${theShop.name}
      type: standard
      description: ${nothing}
      identityLink: ${domain}
      supportDynamicTags: ${enabled}
      tags: ${sameLabels}
      containers:
        - name: api
          image: ${settings.registry}/${image}
          args: ${arguments}
          ports: ${settings.ports}
          readinessProbe: ${probe}
          livenessProbe: ${probe}
          env:
            LINK: ${settings.link}
            FIRST_PORT: ${settings.ports[0].number}
            DOMAIN: ${domain}
        - {name: side, args: "${noArguments}", env: "${labels}"}
    options:
      dependsOn: ${before}
  shop:
    type: cpln:Gvc
    properties:
      tags: ${labels}
      lightstepTracing: {endpoint: "tracer:8181", sampling: "${ratio}"}
  reader:
    type: cpln:Identity
    properties: ${identityProperties}
outputs:
  labels: ${labels}
  settings: ${settings}
  port: ${port}
