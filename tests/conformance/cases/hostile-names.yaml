name: Hostile.names_1
runtime: yaml
config:
  config: a
  err: b
  for: c
variables:
  value: v
  args: w
  name: x
  string: y
  len: z
  fmt: ${value}${args}${name}${string}${len}
  json: {"fn::toJSON": ["${config}", "${err}", "${for}"]}
resources:
  class: {type: "cpln:Gvc"}
  cpln: {type: "cpln:Gvc", properties: {description: "${class.name}"}}
  1st: {type: "cpln:Gvc", properties: {description: "${cpln.name}"}}
  my-db: {type: "cpln:Gvc", properties: {description: "${1st.name}"}}
  myDb: {type: "cpln:Gvc", properties: {description: "${my-db.name}"}}
  my_db: {type: "cpln:Gvc", properties: {description: "${myDb.name}"}}
  MY DB: {type: "cpln:Gvc", properties: {description: "${my_db.name}"}}
  ctx: {type: "cpln:Gvc", properties: {description: "${MY DB.name}"}}
  corev1: {type: "kubernetes:core/v1:Secret", properties: {type: "${ctx.name}"}}
  k8s: {type: "cpln:Secret", properties: {description: "${corev1.type}"}}
  数据: {type: "cpln:Gvc", properties: {description: "${k8s.name}"}}
  a.b: {type: "cpln:Gvc", properties: {description: "${数据.name}"}}
  _: {type: "cpln:Gvc", properties: {description: '${["a.b"].name}'}}
  object: {type: "cpln:Gvc", properties: {description: "${_.name}"}}
  None: {type: "cpln:Gvc", properties: {description: "${object.name}"}}
  Gvc: {type: "cpln:Gvc", properties: {description: "${None.name}"}}
  named:
    type: cpln:Gvc
    name: "a \"name\" \\ with 🙂 and $x"
    properties:
      description: {"fn::join": ["${Gvc.name}", ["${class.name}", "${fmt}", "${json}", "${ctx.domain}"]]}
