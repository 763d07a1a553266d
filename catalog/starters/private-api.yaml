name: private-api
runtime: yaml
description: An API that only its GVC can call, with a secret that only it can read

config:
  # Set it with: pulumi config set --secret signingKey
  signingKey:
    type: string
    secret: true

resources:
  shop:
    type: cpln:Gvc
    properties:
      name: shop
      locations:
        - aws-eu-central-1

  api-key:
    type: cpln:Secret
    properties:
      name: api-key
      opaque:
        payload: ${signingKey}

  api-identity:
    type: cpln:Identity
    properties:
      name: api-identity
      gvc: ${shop.name}

  # A workload can read a secret only if a policy lets its identity reveal it.
  api-secrets:
    type: cpln:Policy
    properties:
      name: api-secrets
      targetKind: secret
      targetLinks:
        - ${api-key.selfLink}
      bindings:
        - permissions:
            - reveal
          principalLinks:
            - ${api-identity.selfLink}

  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: ${shop.name}
      type: standard
      identityLink: ${api-identity.selfLink}
      containers:
        - name: main
          image: ghcr.io/stefanprodan/podinfo:6.7.1
          cpu: 250m
          memory: 256Mi
          ports:
            - number: 9898
              protocol: http
          env:
            PODINFO_LEVEL: info
            PODINFO_JWT_SECRET: ${api-key.secretLink}.payload
          readinessProbe:
            httpGet:
              path: /readyz
          livenessProbe:
            httpGet:
              path: /healthz
      firewallSpec:
        internal:
          inboundAllowType: same-gvc
      options:
        # Capacity AI cannot be on while the metric is cpu.
        capacityAi: false
        autoscaling:
          metric: cpu
          target: 70
          minScale: 2
          maxScale: 6

outputs:
  address: http://${api.name}.${shop.name}.cpln.local:9898
