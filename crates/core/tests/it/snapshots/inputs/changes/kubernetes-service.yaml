name: kubernetes-service
runtime: yaml
description: A Deployment with its Service, autoscaler and network policy

resources:
  shop:
    type: kubernetes:core/v1:Namespace
    properties:
      metadata:
        name: shop

  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata:
        name: web
        namespace: ${shop.metadata.name}
      spec:
        selector:
          matchLabels:
            app: site
        template:
          metadata:
            labels:
              app: site
          spec:
            containers:
              - name: web
                image: nginxinc/nginx-unprivileged:1.27
                ports:
                  - name: http
                    containerPort: 8080
                resources:
                  requests:
                    cpu: 100m
                    memory: 128Mi
                  limits:
                    memory: 512Mi
                readinessProbe:
                  httpGet:
                    path: /
                    port: http
                securityContext:
                  runAsNonRoot: true
                  allowPrivilegeEscalation: false

  web-service:
    type: kubernetes:core/v1:Service
    properties:
      metadata:
        name: web
        namespace: ${shop.metadata.name}
      spec:
        selector:
          app: site
        ports:
          - name: http
            port: 80
            targetPort: http

  web-policy:
    type: kubernetes:networking.k8s.io/v1:NetworkPolicy
    properties:
      metadata:
        name: web
        namespace: ${shop.metadata.name}
      spec:
        podSelector:
          matchLabels:
            app: site
        policyTypes:
          - Ingress
          - Egress
        ingress:
          - from:
              - ipBlock: {cidr: 0.0.0.0/0}
            ports:
              - port: http
        egress:
          - ports:
              - port: 53
                protocol: UDP
              - port: 53
                protocol: TCP

outputs:
  url: http://${web-service.metadata.name}.${shop.metadata.name}.svc
