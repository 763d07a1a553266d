title: Google Cloud Native
version: 0.32.0
sdk: pulumi-google-native

# Resources and functions to bundle. The types that they reach come with them.
include:
  - google-native:gkeonprem/v1:getVmwareCluster

# Package facts that the SDK lacks, copied into the bundle's `language`.
language:
  python: {packageName: pulumi_google_native}
