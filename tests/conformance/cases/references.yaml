name: references
runtime: yaml
resources:
  space:
    type: kubernetes:core/v1:Namespace
  web:
    type: kubernetes:apps/v1:Deployment
    properties:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {namespace: "${space.metadata.name}", labels: {app.kubernetes.io/name: web}}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          spec:
            containers:
              - name: web
                ports: [{containerPort: 80}]
                resources: {limits: {cpu: 500m}}
            volumes: [{name: keys, secret: {secretName: keys}}]
  service:
    type: kubernetes:core/v1:Service
    properties:
      spec:
        selector: ${web.spec.selector.matchLabels}
        ports:
          - {port: "${web.spec.template.spec.containers[0].ports[0].containerPort}", targetPort: http}
          - {port: 81, targetPort: 8081}
          - {port: 82, targetPort: "${web.spec.replicas}"}
  second:
    type: kubernetes:core/v1:Service
    properties:
      spec:
        ports: [{port: 80, targetPort: "${service.spec.ports[1].targetPort}"}]
  api:
    type: cpln:Workload
    properties: {gvc: shop, type: standard, identityLink: //identity/api}
  client:
    type: cpln:Workload
    properties:
      gvc: ${api.identityLink}
      type: ${api.type}
      identityLink: ${api.identityLink}
      description: ${api}
      containers:
        - name: ${api.statuses[0].internalName}
          port: ${api.statuses[0].healthChecks[0].code}
          args: ["${api.statuses[0].endpoint}", literal, "${api.id}", "${api.urn}"]
          env:
            ENDPOINT: ${api.statuses[0].canonicalEndpoint}/v1
            ADDRESS: ${service.status.loadBalancer.ingress[0].ip}:${service.spec.clusterIP}
            NAME: ${web.metadata.labels["app.kubernetes.io/name"]}
            CPU: ${web.spec.template.spec.containers[0].resources.limits["cpu"]}
            SECRET: ${web.spec.template.spec.volumes[0].secret.secretName}
            TAG: ${api.tags["key"]}
outputs:
  id: ${api.id}
  endpoint: ${api.statuses[0].endpoint}
  statuses: ${api.statuses}
  serviceSpec: ${service.spec}
