name: stacks
runtime: yaml
variables:
  older: {"fn::stackReference": [acme/legacy/prod, endpoint]}
resources:
  network:
    type: pulumi:pulumi:StackReference
    properties: {name: acme/network/prod}
  api:
    type: cpln:Workload
    properties:
      gvc: ${network.outputs["network"].zones[0]}
      type: standard
      description: ${older} and ${network.outputs["port"]}
      containers:
        - name: ${network.outputs["endpoint"]}
          port: ${network.outputs["port"]}
          args: ${network.outputs["network"].zones}
outputs:
  passedOn: ${network.outputs["network"]}
