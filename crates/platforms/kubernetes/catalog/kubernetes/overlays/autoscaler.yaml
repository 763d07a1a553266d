type: kubernetes:autoscaling/v2:HorizontalPodAutoscaler
title: Horizontal pod autoscaler
help: Sets a workload's replica count from CPU, memory or any metric.
rank: 3
template:
  metadata: {name: $name}
  spec:
    minReplicas: 1
    maxReplicas: 10
    metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
---
type: kubernetes:autoscaling/v1:HorizontalPodAutoscaler
title: Horizontal pod autoscaler (v1)
help: The older autoscaler, which scales on CPU alone.
rank: 20
template: {metadata: {name: $name}, spec: {minReplicas: 1, maxReplicas: 10, targetCPUUtilizationPercentage: 70}}
---
type: [kubernetes:autoscaling/v1:HorizontalPodAutoscaler, kubernetes:autoscaling/v2:HorizontalPodAutoscaler]
example:
  metadata: {name: web}
  spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 10}
---
type: kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch
title: Autoscaler patch
rank: 21
---
type: kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch
title: Autoscaler patch (v1)
rank: 22
---
type: [kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch, kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch]
help: Changes some fields of an autoscaler that something else created.
group: Kubernetes
partial: true
template: {metadata: {name: $name}}
example: {metadata: {name: web}, spec: {maxReplicas: 20}}
fields:
  metadata.name: {needed: true, help: The autoscaler to change.}
---
type: [kubernetes:autoscaling/v1:HorizontalPodAutoscaler, kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch]
sections:
  - title: Basics
    groups:
      - fields: [metadata.name, metadata.namespace]
      - {title: Workload to scale, fields: [spec.scaleTargetRef]}
      - {title: Scaling, fields: [spec.minReplicas, spec.maxReplicas, spec.targetCPUUtilizationPercentage]}
      - {title: Labels and annotations, collapsed: true, fields: [metadata.labels, metadata.annotations]}
fields:
  spec.targetCPUUtilizationPercentage:
    label: CPU target
    help: The average use, as a share of what the pods request.
    unit: "%"
    default: 80
    limits: {k8s/hpa-cpu: {min: 1}}
---
type:
  - kubernetes:autoscaling/v1:HorizontalPodAutoscaler
  - kubernetes:autoscaling/v1:HorizontalPodAutoscalerPatch
  - kubernetes:autoscaling/v2:HorizontalPodAutoscaler
  - kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch
icon: scale
fields:
  spec.scaleTargetRef:
    label: Workload to scale
    guide: k8s/scale-target
    layout: [{fields: [name, kind, apiVersion]}]
  spec.scaleTargetRef.name:
    width: third
    refers:
      - {type: "kubernetes:apps/v1:Deployment", output: metadata.name}
      - {type: "kubernetes:apps/v1:StatefulSet", output: metadata.name}
  spec.scaleTargetRef.kind: {width: third, suggest: [Deployment, StatefulSet, ReplicaSet]}
  spec.scaleTargetRef.apiVersion: {width: third, suggest: [apps/v1]}
  spec.minReplicas: {label: Minimum replicas, default: 1, limits: {k8s/hpa-replicas: {min: 1}}}
  spec.maxReplicas: {label: Maximum replicas, limits: {k8s/hpa-replicas: {min: 1}}}
---
type: [kubernetes:autoscaling/v2:HorizontalPodAutoscaler, kubernetes:autoscaling/v2:HorizontalPodAutoscalerPatch]
sections:
  - title: Basics
    groups:
      - fields: [metadata.name, metadata.namespace]
      - {title: Workload to scale, fields: [spec.scaleTargetRef]}
      - {title: Replicas, fields: [spec.minReplicas, spec.maxReplicas]}
      - fields: [spec.metrics]
      - {title: Labels and annotations, collapsed: true, fields: [metadata.labels, metadata.annotations]}
  - title: Speed
    groups:
      - fields: [spec.behavior.scaleUp, spec.behavior.scaleDown]
fields:
  spec.metrics:
    label: Metrics
    help: The one that asks for most replicas wins. With none, the target is 80% of the CPU request.
    control: cards
  spec.metrics[]:
    label: Metric
    summary: [type, resource.name, containerResource.name, pods.metric.name, object.metric.name, external.metric.name]
    template: {type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 80}}}
    layout:
      - oneOf:
          - label: CPU or memory
            help: What the pods use, on average.
            fields: [resource]
            set: {type: Resource, resource: {name: cpu, target: &share {type: Utilization, averageUtilization: 70}}}
          - label: One container
            help: What one container of each pod uses, leaving sidecars out.
            fields: [containerResource]
            set: {type: ContainerResource, containerResource: {name: cpu, container: main, target: *share}}
          - label: Pod metric
            help: A figure that each pod reports, such as requests per second.
            fields: [pods]
            set: {type: Pods, pods: {target: &each {type: AverageValue, averageValue: "100"}}}
          - label: Object metric
            help: A figure of another object, such as an Ingress.
            fields: [object]
            set: {type: Object, object: {target: {type: Value, value: "100"}}}
          - label: External
            help: A figure from outside the cluster, such as a queue's length.
            fields: [external]
            set: {type: External, external: {target: *each}}
  spec.metrics[].type: {limits: {k8s/hpa-metric-type: {choices: [Resource, ContainerResource, Pods, Object, External]}}}
  spec.metrics[].resource: {layout: [{fields: [name]}, {title: Target, fields: [target]}]}
  spec.metrics[].containerResource: {layout: [{fields: [name, container]}, {title: Target, fields: [target]}]}
  spec.metrics[].{pods,external}: {layout: [{fields: [metric.name]}, {title: Target, fields: [target]}, {title: Only these series, collapsed: true, fields: [metric.selector]}]}
  spec.metrics[].object:
    layout:
      - fields: [metric.name]
      - {title: Object, fields: [describedObject.name, describedObject.kind, describedObject.apiVersion]}
      - {title: Target, fields: [target]}
      - {title: Only these series, collapsed: true, fields: [metric.selector]}
  spec.metrics[].{resource,containerResource}.name: {label: Resource, suggest: [cpu, memory]}
  spec.metrics[].resource.name: {limits: {k8s/hpa-container: {minLength: 1}}}
  spec.metrics[].pods.metric.name: {label: Metric name}
  spec.metrics[].{resource,containerResource}.target:
    layout:
      - oneOf:
          - {label: Share of the request, fields: [averageUtilization], set: *share}
          - {label: Amount per pod, fields: [averageValue], set: {type: AverageValue, averageValue: 500m}}
  spec.metrics[].pods.target: {layout: [{oneOf: [{label: Average per pod, fields: [averageValue], set: *each}]}]}
  spec.metrics[].{object,external}.target:
    layout:
      - oneOf:
          - {label: Per pod, fields: [averageValue], set: *each}
          - {label: In total, fields: [value], set: {type: Value, value: "100"}}
  spec.metrics[].resource.target.type:
    label: Target type
    limits: {k8s/hpa-target: {choices: [Utilization, AverageValue, Value]}}
  spec.metrics[].resource.target.averageUtilization: {label: Target use, unit: "%", limits: {k8s/hpa-target: {min: 1}}}
  spec.metrics[].resource.target.averageValue: {label: Target per pod, help: "Such as 100, 500m or 512Mi.", width: half}
  spec.metrics[].resource.target.value: {label: Target in total, help: Such as 100 or 2k., width: half}
  spec.behavior.scaleUp: {label: Scaling up, help: "By default at once, by 4 pods or 100% every 15 seconds, whichever is more."}
  spec.behavior.scaleDown: {label: Scaling down, help: "By default after 300 seconds of lower demand, by any number of pods."}
  spec.behavior.{scaleUp,scaleDown}: {layout: [{fields: [stabilizationWindowSeconds, selectPolicy, policies]}]}
  spec.behavior.scaleUp.stabilizationWindowSeconds:
    label: Stabilization window
    help: How long demand must have changed before the count follows.
    unit: seconds
    width: half
    limits: {k8s/hpa-behavior: {min: 0, max: 3600}}
  spec.behavior.scaleUp.selectPolicy:
    label: Among the limits, follow
    default: Max
    width: half
    limits:
      k8s/hpa-behavior:
        choices: [{value: Max, label: The largest change}, {value: Min, label: The smallest change}, {value: Disabled, label: "None: never scale this way"}]
  spec.behavior.scaleUp.policies:
    label: Rate limits
    control: table
    columns: [value, type, periodSeconds]
    limits: {k8s/hpa-behavior: {minItems: 1}}
    item: {label: Rate limit, template: {type: Pods, value: 4, periodSeconds: 60}}
  spec.behavior.scaleUp.policies[].value: {label: At most, limits: {k8s/hpa-behavior: {min: 1}}}
  spec.behavior.scaleUp.policies[].type: {label: Unit, limits: {k8s/hpa-behavior: {choices: [Pods, Percent]}}}
  spec.behavior.scaleUp.policies[].periodSeconds: {label: Period, unit: seconds, limits: {k8s/hpa-behavior: {min: 1, max: 1800}}}
  spec.behavior.scaleUp.tolerance:
    help: How far the metric may stray before anything happens, such as 0.05.
    limits:
      k8s/hpa-tolerance: {forbidden: true, message: "Kubernetes 1.34 drops a tolerance unread, unless the feature gate HPAConfigurableTolerance is on."}
