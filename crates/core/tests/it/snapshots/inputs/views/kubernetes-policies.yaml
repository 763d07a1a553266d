name: kubernetes-policies
runtime: yaml
resources:
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata: {name: web, namespace: shop}
      spec:
        replicas: 2
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers:
              - name: web
                image: web:1
                ports: [{name: http, containerPort: 8080}]
                resources: {requests: {cpu: 500m, memory: 1Gi}}
                startupProbe: {httpGet: {path: /, port: http}, periodSeconds: 5, failureThreshold: 12}
                livenessProbe: {httpGet: {path: /, port: http}}
                readinessProbe: {httpGet: {path: /, port: http}, periodSeconds: 20}
  db:
    type: kubernetes:apps/v1:StatefulSet
    properties:
      metadata: {name: db, namespace: data}
      spec:
        serviceName: db
        selector: {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec:
            containers: [{name: db, image: "postgres:17", ports: [{containerPort: 5432}]}]
  front:
    type: kubernetes:core/v1:Service
    properties:
      metadata: {name: front, namespace: shop}
      spec:
        type: LoadBalancer
        loadBalancerSourceRanges: [203.0.113.0/24]
        selector: {app: web}
        ports: [{port: 443, targetPort: http}]
  db-policy:
    type: kubernetes:networking.k8s.io/v1:NetworkPolicy
    properties:
      metadata: {namespace: data}
      spec:
        podSelector: {}
        policyTypes: [Ingress, Egress]
        ingress:
          - from:
              - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}
                podSelector: {matchLabels: {app: web}}
              - namespaceSelector: {matchLabels: {team: backup}}
            ports: [{port: 5432}]
        egress:
          - to: [{ipBlock: {cidr: 0.0.0.0/0, except: [203.0.113.0/24]}}]
            ports: [{port: 443}]
