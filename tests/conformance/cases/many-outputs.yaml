name: many
runtime: yaml
resources:
  a: {type: "cpln:Gvc"}
  b: {type: "cpln:Gvc"}
  c: {type: "cpln:Gvc"}
  cluster:
    type: pulumi:providers:kubernetes
    properties: {context: prod}
  # More outputs than a tuple holds, and more entries than Java's Map.of takes.
  all:
    type: kubernetes:core/v1:ConfigMap
    properties:
      data:
        json:
          fn::toJSON: ["${a.name}", "${b.name}", "${c.name}", "${a.alias}", "${b.alias}", "${c.alias}", "${a.id}", "${b.id}", "${c.id}", "${a.domain}"]
        one: ${a.domain}
        two: "2"
        three: "3"
        four: "4"
        five: "5"
        six: "6"
        seven: "7"
        eight: "8"
        nine: "9"
        ten: "10"
    options: {provider: "${cluster}"}
