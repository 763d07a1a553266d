name: empty
runtime: yaml
resources:
  bare: {type: "cpln:Gvc"}
  blank:
    type: cpln:Gvc
    properties: {description: "", locations: [], tags: {}, loadBalancer: {}, domain: null}
  denyAll:
    type: kubernetes:networking.k8s.io/v1:NetworkPolicy
    properties:
      spec:
        podSelector: {}
        ingress: [{}]
        egress: []
  zeroes:
    type: cpln:Workload
    properties:
      gvc: shop
      type: serverless
      options: {capacityAi: false, autoscaling: {minScale: 0}}
