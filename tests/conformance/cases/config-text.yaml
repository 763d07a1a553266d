config: {texts:setTag: "17.20", texts:setFlag: "True"}
secrets: {texts:pin: "12345678"}
---
# Text that looks like something else, from a default, a stack and a stack's secret.
name: texts
runtime: yaml
config:
  texts:tag: {type: string, default: "16.10"}
  texts:workers: {type: string, default: "4"}
  texts:options: {type: string, default: '{"a": [1]}'}
  texts:setTag: {type: string, default: latest}
  texts:setFlag: {type: string, default: "false"}
  texts:pin: {type: string, secret: true}
resources:
  settings:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        image: postgres:${texts:tag}
        otherImage: postgres:${texts:setTag}
        workers: ${texts:workers}
        options: ${texts:options}
        flag: ${texts:setFlag}
outputs:
  url: db://app:${texts:pin}@db
