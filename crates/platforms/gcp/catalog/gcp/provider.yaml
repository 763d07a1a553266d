title: Google Cloud
version: 10.1.0
sdk: pulumi-gcp

# Resources and functions to bundle. The types that they reach come with them.
include:
  - gcp:compute/firewall:Firewall
  - gcp:container/cluster:Cluster
  - gcp:container/nodePool:NodePool
  - gcp:gkeonprem/vMwareCluster:VMwareCluster
  - gcp:gkeonprem/vMwareNodePool:VMwareNodePool

# Package facts that the SDK lacks, copied into the bundle's `language`.
language:
  nodejs: {packageName: "@pulumi/gcp", compatibility: tfbridge20}
  python: {packageName: pulumi_gcp}
  go: {importBasePath: github.com/pulumi/pulumi-gcp/sdk/v10/go/gcp}
  csharp:
    compatibility: tfbridge20
    namespaces: {gcp: Gcp, compute: Compute, container: Container, gkeonprem: GkeOnPrem}
  # `kotlin` is ours: the last release of VirtusLab's Kotlin DSL, from its version-config.json.
  kotlin: {version: 8.31.0.0}
