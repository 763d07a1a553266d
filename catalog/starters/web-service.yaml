name: web-service
runtime: yaml
description: A public web service on Control Plane

resources:
  # A GVC is the set of cloud regions that its workloads run in.
  shop:
    type: cpln:Gvc
    properties:
      name: shop
      locations:
        - aws-eu-central-1

  web:
    type: cpln:Workload
    properties:
      name: web
      gvc: ${shop.name}
      type: serverless
      containers:
        - name: main
          image: nginxinc/nginx-unprivileged:1.27.3-alpine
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
          # Open to the internet. Nothing goes out until it is allowed here.
          inboundAllowCidrs:
            - 0.0.0.0/0
      options:
        timeoutSeconds: 30
        autoscaling:
          metric: concurrency
          target: 100
          minScale: 1
          maxScale: 5

outputs:
  url: ${web.statuses[0].endpoint}
