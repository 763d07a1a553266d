config: {region: eu-west, minimum: 0, debug: false, suffix: "", zones: [c, d], "gcp:zone": us-east1-b, undeclaredCount: 4, undeclaredName: late}
secrets: {password: hunter2, pin: 4711, setSecret: from-the-stack}
holds: [Where it runs]
---
name: settings
runtime: yaml
description: Every form of config.
config:
  region:
    type: string
    description: Where it runs
  tag: "v1.4"
  minimum: {type: integer, default: 2}
  maximum: 5
  debug: {type: boolean, default: true}
  suspended: false
  suffix: {type: string, default: "-blue"}
  zones: {type: array, items: {type: string}, default: [a, b]}
  unsetZones: {type: array, items: {type: string}, default: [x, "y"]}
  password: {type: string, secret: true}
  pin: {type: integer, secret: true}
  setSecret: {type: string, secret: true}
  neverUsed: {type: string}
  settings:qualified: {type: string, default: own}
  gcp:project: acme-prod
  cpln:org: {value: acme}
resources:
  api:
    type: cpln:Workload
    properties:
      gvc: ${region}
      type: standard
      name: api${suffix}
      description: ${undeclaredName}
      tags:
        project: ${gcp:project}
        zone: ${gcp:zone}
        first: ${zones[0]}
        qualified: ${qualified}
        alsoQualified: ${settings:tag}
      containers:
        - name: api
          image: ghcr.io/acme/api:${tag}
          args: ${zones}
          env:
            PASSWORD: ${password}
            MAXIMUM: ${maximum}
            DEBUG: ${debug}
        - name: side
          args: ${unsetZones}
          port: ${pin}
          command: ${setSecret}
      options:
        debug: ${debug}
        suspend: ${suspended}
        timeoutSeconds: ${undeclaredCount}
        autoscaling: {minScale: "${minimum}", maxScale: "${maximum}"}
