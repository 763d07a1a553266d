name: web-service
runtime: yaml
description: A public web service on Control Plane

resources:
  store:
    type: cpln:Gvc
    properties:
      name: shop
      locations:
        - aws-eu-central-1

  web:
    type: cpln:Workload
    properties:
      name: web
      gvc: ${store.name}
      type: standard
      containers:
        - name: main
          image: nginxinc/nginx-unprivileged:1.28.0-alpine
          cpu: 100m
          memory: 128Mi
          ports:
            - number: 8080
              protocol: http
          readinessProbe:
            httpGet:
              path: /
      firewallSpec:
        external:
          inboundAllowCidrs:
            - 203.0.113.0/24
      options:
        autoscaling:
          metric: rps
          target: 100
          minScale: 1
          maxScale: 5

outputs:
  url: ${web.statuses[0].endpoint}
