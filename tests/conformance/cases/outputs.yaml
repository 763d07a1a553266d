name: outputs
runtime: yaml
resources:
  shop: {type: "cpln:Gvc"}
outputs:
  shop: ${shop.name}
  db-url: text
  class: 1
  default: 2.5
  "with space": true
  "1st": [1, two, false, [3], {four: 4}, "${shop.alias}"]
  empty: {list: [], map: {}}
  texts: [a, "${shop.name}"]
  optional: ${shop.domain}
  "${shop.name}": the key of an output is not interpolated
