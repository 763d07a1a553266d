title: Google Cloud Native
version: 0.32.0
sdk: pulumi-google-native

# Resources and functions to bundle. The types that they reach come with them.
include:
  - google-native:gkeonprem/v1:getVmwareCluster

# Package facts that the SDK lacks, copied into the bundle's `language`.
language:
  nodejs: {packageName: "@pulumi/google-native"}
  # `extraRequirement` is ours. The SDK imports pkg_resources, which setuptools 81 dropped.
  python: {packageName: pulumi_google_native, extraRequirement: setuptools<81}
  go: {importBasePath: github.com/pulumi/pulumi-google-native/sdk/go/google}
  csharp:
    namespaces: {google-native: GoogleNative, gkeonprem/v1: Gkeonprem.V1}
  # `kotlin` is ours: the last release of VirtusLab's Kotlin DSL, from its version-config.json.
  kotlin: {version: 0.31.1.2}
