name: conversions
runtime: yaml
variables:
  count: 3
  half: 0.5
  flag: false
  million: 2000000
resources:
  api:
    type: cpln:Workload
    properties: {gvc: shop, type: standard}
  shop:
    type: cpln:Gvc
    properties:
      description: 12
      lightstepTracing: {endpoint: true, sampling: 50}
      otelTracing: {endpoint: x, sampling: "${api.options.timeoutSeconds}"}
      locations: [1, 2.5, false]
      env:
        INTEGER: 8080
        NEGATIVE: -1
        FRACTION: 1.10
        LARGE: 12345678901
        FLAG: true
        ABSENT: null
        COUNT: ${count}
        HALF: ${half}
        OFF: ${flag}
        REPLICAS: ${api.statuses[0].currentReplicaCount}
        DYNAMIC: ${api.supportDynamicTags}
        TEXT: ${count} of ${half} is ${flag}
        MILLION: ${million} bytes
        LATE: ${api.statuses[0].currentReplicaCount}% are ${api.supportDynamicTags} at ${half}
  other:
    type: cpln:Gvc
    properties:
      description: sampled at ${shop.lightstepTracing.sampling}
