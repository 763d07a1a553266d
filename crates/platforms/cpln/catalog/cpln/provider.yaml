title: Control Plane
version: 0.0.92
sdk: pulumiverse-cpln

# Resources and functions to bundle. The types that they reach come with them.
include:
  - cpln:index/domain:Domain
  - cpln:index/domainRoute:DomainRoute
  - cpln:index/gvc:Gvc
  - cpln:index/identity:Identity
  - cpln:index/policy:Policy
  - cpln:index/secret:Secret
  - cpln:index/volumeSet:VolumeSet
  - cpln:index/workload:Workload
  - cpln:index/getGvc:getGvc
  - cpln:index/getSecret:getSecret
  - cpln:index/getWorkload:getWorkload

# Package facts that the SDK lacks, copied into the bundle's `language`.
language:
  nodejs: {packageName: "@pulumiverse/cpln", compatibility: tfbridge20}
  python: {packageName: pulumiverse_cpln}
  go: {importBasePath: github.com/pulumiverse/pulumi-cpln/sdk/go/cpln}
  csharp: {rootNamespace: Pulumiverse, compatibility: tfbridge20}
  # `unpublished` is ours: no release has a Java SDK, so the user generates one.
  java: {unpublished: true}
