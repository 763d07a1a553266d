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
        # No replicas here: the autoscaler sets them.
        selector:
          matchLabels:
            app: web
        template:
          metadata:
            labels:
              app: web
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
                    memory: 256Mi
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
          app: web
        ports:
          - name: http
            port: 80
            targetPort: http

  web-autoscaler:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
    properties:
      metadata:
        name: web
        namespace: ${shop.metadata.name}
      spec:
        scaleTargetRef:
          apiVersion: apps/v1
          kind: Deployment
          name: ${web.metadata.name}
        minReplicas: 2
        maxReplicas: 10
        metrics:
          - type: Resource
            resource:
              name: cpu
              target:
                type: Utilization
                averageUtilization: 70

  web-policy:
    type: kubernetes:networking.k8s.io/v1:NetworkPolicy
    properties:
      metadata:
        name: web
        namespace: ${shop.metadata.name}
      spec:
        podSelector:
          matchLabels:
            app: web
        policyTypes:
          - Ingress
          - Egress
        ingress:
          # Only pods of this namespace may call it.
          - from:
              - podSelector: {}
            ports:
              - port: http
        egress:
          # It may look names up, and nothing else.
          - ports:
              - port: 53
                protocol: UDP
              - port: 53
                protocol: TCP

outputs:
  url: http://${web-service.metadata.name}.${shop.metadata.name}.svc
