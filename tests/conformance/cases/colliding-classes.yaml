name: collisions
runtime: yaml
resources:
  stored:
    type: cpln:Secret
    properties: {dictionary: {key: value}}
  mounted:
    type: kubernetes:core/v1:Secret
    properties: {type: "${stored.name}"}
  old:
    type: kubernetes:autoscaling/v1:HorizontalPodAutoscaler
    properties:
      spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}}
  new:
    type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
    properties:
      spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}}
  db:
    type: kubernetes:apps/v1:StatefulSet
    properties:
      spec:
        serviceName: db
        selector: {matchLabels: {app: db}}
        template: {}
        volumeClaimTemplates:
          - {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}
