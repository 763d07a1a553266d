# Where the C# and Java SDKs differ from what the Python SDK implies. Read from sdk/dotnet and
# sdk/java of pulumi-kubernetes.
type: pulumi:providers:kubernetes
fields:
  kubeconfig: {language: {csharp: {name: KubeConfig}}}
---
type: kubernetes:core/v1:ContainerPort
fields:
  containerPort: {language: {csharp: {name: ContainerPortValue}}}
---
type: [kubernetes:meta/v1:ManagedFieldsEntry, kubernetes:meta/v1:ManagedFieldsEntryPatch]
fields:
  fieldsV1: {language: {json: true}}
