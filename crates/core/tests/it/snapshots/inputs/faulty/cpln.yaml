name: faulty
runtime: yaml
resources:
  shop:
    type: cpln:Gvc
    properties: {name: shop, locations: [aws-eu-central-1, aws-eu-central-1]}
  password:
    type: cpln:Secret
    properties:
      name: password
      opaque: {payload: correct-horse-battery, encoding: plain}
  api:
    type: cpln:Workload
    properties:
      name: My_API
      gvc: ${shop.name}
      type: serverless
      jobs: [{schedule: 0 3 * * *}]
      containers:
        - name: main
          image: acme/api:latest
          cpu: 2000m
          memory: 64MB
          env: {CPLN_NAME: api, PASSWORD: "cpln://secret/password.payload"}
          ports: [{number: 8012}, {number: 8080, protocol: tcp}]
          readinessProbe: {httpGet: {path: /, port: 9999}, tcpSocket: {port: 8080}, periodSeconds: 0}
          volumes: [{uri: "cpln://volumeset/data", path: /dev}]
      firewallSpec:
        external:
          inboundAllowCidrs: [0.0.0.0/0, 10.0.0.1/8, 300.1.1.1]
          outboundAllowHostnames: ["https://example.com"]
        internal: {inboundAllowType: same-gvc, inboundAllowWorkloads: [nightly]}
      options:
        timeoutSeconds: 9000
        autoscaling: {metric: cpu, target: 150, minScale: 8, scaleToZeroDelay: 5}
  nightly:
    type: cpln:Workload
    properties:
      name: nightly
      gvc: ${shop.name}
      type: cron
      containers: [{name: main, image: "acme/job:1"}, {name: main, image: "acme/job:1"}]
  weekly:
    type: cpln:Workload
    properties:
      name: weekly
      gvc: ${shop.name}
      type: cron
      jobs: [{schedule: 0 3 * * MON, restartPolicy: Always, historyLimit: 20}]
      containers: [{name: main, image: "acme/job:1"}]
  data:
    type: cpln:VolumeSet
    properties: {name: data, gvc: "${shop.name}", initialCapacity: 1, performanceClass: fast, fileSystemType: ext4}
  readers:
    type: cpln:Policy
    properties:
      name: readers
      targetKind: secret
      bindings: [{permissions: [read], principalLinks: [api]}]
