name: inference
runtime: yaml

resources:
  cluster:
    type: gcp:container:Cluster
    properties:
      name: main
      location: us-central1
      initialNodeCount: 1
      removeDefaultNodePool: true
      clusterAutoscaling:
        enabled: true
        resourceLimits:
          - {resourceType: cpu, maximum: 120}
          - {resourceType: memory, maximum: 768}
  general:
    type: gcp:container:NodePool
    properties:
      name: general
      cluster: ${cluster.id}
      autoscaling: {minNodeCount: 1, maxNodeCount: 3}
      nodeConfig: {machineType: e2-standard-4}
  gpu:
    type: gcp:container:NodePool
    properties:
      name: gpu
      cluster: ${cluster.id}
      autoscaling: {minNodeCount: 0, maxNodeCount: 4}
      nodeConfig:
        machineType: g2-standard-8
        guestAccelerators: [{type: nvidia-l4, count: 1}]
  model:
    type: kubernetes:apps/v1:Deployment
    properties:
      spec:
        selector: {matchLabels: {app: model}}
        template:
          metadata: {labels: {app: model}}
          spec:
            nodeSelector:
              cloud.google.com/gke-nodepool: ${gpu.name}
            containers:
              - name: server
                image: example/model:1.0
                resources:
                  requests: {cpu: "2", memory: 8Gi}
                  limits: {nvidia.com/gpu: "1"}
                startupProbe:
                  tcpSocket: {port: 8080}
                  failureThreshold: 6 # a minute
                readinessProbe:
                  tcpSocket: {port: 8080}
                  periodSeconds: 5
                livenessProbe:
                  tcpSocket: {port: 8080}
  scaler:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
    properties:
      spec:
        scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: "${model.metadata.name}"}
        minReplicas: 2
        maxReplicas: 20
        metrics:
          - type: Resource
            resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
          - type: External
            external: {metric: {name: queue}, target: {type: AverageValue, averageValue: "30"}}
