name: untyped
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
  settings:
    type: kubernetes:core/v1:ConfigMap
    properties:
      metadata:
        managedFields:
          - fieldsV1:
              camelCase: {snake_case: [1, 2.5, text, true, [], {}], late: ["${shop.name}", {deeper: "${shop.id}"}]}
              texts: [a, b]
          - fieldsV1: [first, 2]
          - fieldsV1: ${shop.tags}
