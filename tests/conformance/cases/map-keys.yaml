name: keys
runtime: yaml
config:
  prefix: team
resources:
  shop:
    type: cpln:Gvc
    properties:
      env:
        logLevel: debug
        MY_KEY: a
        selfLink: a map key that is also a field's name
        self_link: and its Python spelling
        class: keyword
        constructor: c
        "": empty
        "with space": b
        "quote\"back\\slash": c
        app.kubernetes.io/name: d
        "$${literal}": e
        "ключ🙂": f
        "80": g
        a-key-that-is-a-good-deal-longer-than-forty-characters-so-that-gofmt-stops-aligning: h
        x: i
        ${prefix}-owner: j
  late:
    type: cpln:Gvc
    properties:
      tags:
        ${shop.name}: ${shop.alias}
        fixed: value
