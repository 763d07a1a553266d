# yaml-language-server: $schema=../../public/policy.schema.json
# Stateless services in one namespace of a shared cluster.
version: 1
types:
  - kubernetes:apps/v1:Deployment
  - kubernetes:autoscaling/v2:HorizontalPodAutoscaler
  - kubernetes:core/v1:ConfigMap
  - kubernetes:core/v1:Namespace
  - kubernetes:core/v1:Service
  - kubernetes:networking.k8s.io/v1:Ingress
  - kubernetes:networking.k8s.io/v1:NetworkPolicy
  - kubernetes:policy/v1:PodDisruptionBudget
fields:
  - {type: kubernetes:core/v1:Namespace, path: metadata.name, equals: team-a, reason: &own Each team has one namespace.}
  - {type: kubernetes:apps/v1:Deployment, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:core/v1:ConfigMap, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:core/v1:Service, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:networking.k8s.io/v1:Ingress, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:networking.k8s.io/v1:NetworkPolicy, path: metadata.namespace, equals: team-a, reason: *own}
  - {type: kubernetes:policy/v1:PodDisruptionBudget, path: metadata.namespace, equals: team-a, reason: *own}
  - type: kubernetes:apps/v1:Deployment
    path: metadata.labels["app.kubernetes.io/part-of"]
    required: true
    default: team-a
    reason: Costs are reported by this label.
  - type: kubernetes:apps/v1:Deployment
    path: spec.template.spec.containers[*].image
    pattern: ^registry\.example\.com/
    reason: Images come from registry.example.com.
  - type: kubernetes:apps/v1:Deployment
    path: spec.template.spec.containers[*].resources.limits.memory
    max: 2Gi
    default: 256Mi
    reason: A container with no limit can starve its node.
  - type: kubernetes:apps/v1:Deployment
    path: spec.template.spec.containers[*].securityContext.privileged
    equals: false
    required: false
    reason: &shared The nodes are shared with other teams.
  - {type: kubernetes:apps/v1:Deployment, path: spec.template.spec.hostNetwork, equals: false, required: false, reason: *shared}
  - {type: kubernetes:apps/v1:Deployment, path: "spec.template.spec.volumes[*].hostPath", forbidden: true, reason: *shared}
  - {type: kubernetes:apps/v1:Deployment, path: spec.replicas, max: 10}
  - {type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler, path: spec.maxReplicas, max: 10}
  - type: kubernetes:core/v1:Service
    path: spec.type
    oneOf: [ClusterIP]
    reason: Traffic comes in through the shared ingress.
