name: faulty
runtime: yaml
resources:
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      metadata: {name: Web_App, labels: {"bad key": x}}
      spec:
        replicas: 3
        selector: {matchLabels: {app: web}}
        strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0}}
        template:
          metadata: {labels: {app: site}}
          spec:
            restartPolicy: Never
            containers:
              - name: web
                image: nginx
                ports: [{name: a-very-long-port-name, containerPort: 70000}]
                env: [{name: DB_PASSWORD, value: correct-horse-battery}]
                resources: {requests: {cpu: "2", memory: 512m}, limits: {cpu: 500m, memory: 1GB}}
                livenessProbe: {httpGet: {path: /, port: http}, successThreshold: 2}
                volumeMounts: [{name: data, mountPath: /data}]
  front:
    type: kubernetes:core/v1:Service
    properties:
      metadata: {name: front}
      spec:
        selector: {app: wbe}
        ports: [{port: 80, nodePort: 80}, {port: 80, protocol: tcp}]
  scaler:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
    properties:
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: Web_App}
        minReplicas: 5
        maxReplicas: 2
        metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization}}}]
  nightly:
    type: kubernetes:batch/v1:CronJob
    properties:
      spec:
        schedule: 0 25 * * *
        jobTemplate: {spec: {template: {spec: {containers: [{name: job, image: "job:1"}]}}}}
  policy:
    type: kubernetes:networking.k8s.io/v1:NetworkPolicy
    properties:
      spec:
        podSelector: {matchExpressions: [{key: app, operator: In}]}
        policyTypes: [Ingress]
        ingress:
          - from: [{ipBlock: {cidr: 10.0.0.0/16, except: [10.1.0.0/24]}}]
            ports: [{port: 90, endPort: 80}]
        egress: [{}]
  door:
    type: kubernetes:networking.k8s.io/v1:Ingress
    properties:
      spec:
        rules:
          - host: 10.0.0.1
            http: {paths: [{path: shop, pathType: Prefix, backend: {service: {name: front, port: {number: 81}}}}]}
