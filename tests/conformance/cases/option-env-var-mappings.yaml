refused: {targets: [java, kotlin, kotlin-dsl], path: resources.provider.options.envVarMappings}
---
name: options
runtime: yaml
resources:
  provider:
    type: pulumi:providers:cpln
    options:
      envVarMappings: {STAGING_TOKEN: CPLN_TOKEN}
