name: deployment
runtime: yaml
config:
  replicas: {type: integer, default: 2}
resources:
  # The pods that serve the shop.
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata: {name: web}
      spec:
        replicas: ${replicas}
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - {name: web, image: "nginx:1.27", readinessProbe: {tcpSocket: {port: 8080}}}
outputs:
  name: ${web.metadata.name}
