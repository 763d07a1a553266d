# yaml-language-server: $schema=../../public/policy.schema.json
version: 1
extends: organisation.yaml
fields:
  - {type: "kubernetes:*", path: metadata.namespace, equals: shop}
