refused: {targets: [csharp, kotlin-dsl], path: resources.shop.options.customTimeouts.read}
beyondEngine: the read timeout came with pulumi-yaml 1.37
---
name: options
runtime: yaml
resources:
  shop:
    type: cpln:Gvc
    options:
      customTimeouts: {read: 2m}
