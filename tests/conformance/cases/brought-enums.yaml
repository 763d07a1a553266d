refused: {targets: [kotlin-dsl], path: resources.fixed}
schemas: [docker]
beyondEngine: the engine takes a Docker image only from a schema that has a version
---
name: brought
runtime: yaml
config:
  builder: BuilderV1
resources:
  fixed:
    type: docker:Image
    properties:
      imageName: acme/api
      build: {builderVersion: BuilderBuildKit, args: {nodeVersion: 22}}
  configured:
    type: docker:Image
    properties:
      imageName: ${fixed.imageName}-next
      build: {builderVersion: "${builder}"}
