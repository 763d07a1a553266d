type: pulumi:providers:kubernetes
title: Kubernetes provider
help: The cluster to deploy to. Without one, Pulumi uses your kubeconfig.
group: Kubernetes
icon: cluster
rank: 30
example: {context: staging}
sections:
  - title: Cluster
    groups:
      - fields: [kubeconfig, context, cluster, namespace, clusterIdentifier]
      - {title: Without a cluster, collapsed: true, fields: [renderYamlToDirectory, alwaysRender]}
  - title: Behaviour
    groups:
      - title: Applying
        fields: [enableServerSideApply, enablePatchForce, upsertExistingObjects, enableConfigMapMutable, enableSecretMutable]
      - {title: When the cluster cannot be reached, fields: [skipUpdateUnreachable, deleteUnreachable]}
      - {title: Client, fields: [kubeClientSettings.qps, kubeClientSettings.burst, kubeClientSettings.timeout]}
fields:
  kubeconfig: {label: Kubeconfig, help: "A file's path, or its contents. Keep contents in secret config.", control: multiline}
  context: {placeholder: The current one, width: half}
  cluster: {placeholder: The context's, width: half}
  namespace: {label: Default namespace, help: For objects that name none., width: half}
  clusterIdentifier: {help: "While this stays the same, a change of kubeconfig replaces nothing.", width: half}
  renderYamlToDirectory: {label: Write manifests to this folder, help: Nothing is then deployed.}
  enableServerSideApply: {label: Server-side apply}
  enablePatchForce: {label: Take over fields that others manage}
  upsertExistingObjects: {label: Take over objects that exist}
  enableConfigMapMutable: {label: Update ConfigMaps in place}
  enableSecretMutable: {label: Update Secrets in place}
  skipUpdateUnreachable: {label: Skip its resources}
  deleteUnreachable: {label: Drop its resources from the state}
  kubeClientSettings.qps: {label: Requests per second}
  kubeClientSettings.timeout: {unit: seconds}
