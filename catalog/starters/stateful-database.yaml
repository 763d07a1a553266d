name: stateful-database
runtime: yaml
description: PostgreSQL on a disk that grows, with nightly snapshots

config:
  # Set it with: pulumi config set --secret dbPassword
  dbPassword:
    type: string
    secret: true

resources:
  data:
    type: cpln:Gvc
    properties:
      name: data
      # One location: each would hold a separate database.
      locations:
        - aws-eu-central-1

  db-disk:
    type: cpln:VolumeSet
    properties:
      name: db-disk
      gvc: ${data.name}
      fileSystemType: ext4
      performanceClass: general-purpose-ssd
      initialCapacity: 10
      autoscaling:
        maxCapacity: 100
        minFreePercentage: 20
        scalingFactor: 1.5
      snapshots:
        schedule: 0 2 * * *
        retentionDuration: 7d

  db-login:
    type: cpln:Secret
    properties:
      name: db-login
      userpass:
        username: app
        password: ${dbPassword}

  db-identity:
    type: cpln:Identity
    properties:
      name: db-identity
      gvc: ${data.name}

  db-secrets:
    type: cpln:Policy
    properties:
      name: db-secrets
      targetKind: secret
      targetLinks:
        - ${db-login.selfLink}
      bindings:
        - permissions:
            - reveal
          principalLinks:
            - ${db-identity.selfLink}

  postgres:
    type: cpln:Workload
    properties:
      name: postgres
      gvc: ${data.name}
      type: stateful
      identityLink: ${db-identity.selfLink}
      containers:
        - name: main
          image: postgres:17.2-alpine
          cpu: 500m
          memory: 1Gi
          ports:
            - number: 5432
              protocol: tcp
          env:
            POSTGRES_USER: ${db-login.secretLink}.username
            POSTGRES_PASSWORD: ${db-login.secretLink}.password
            # Below the mount, because a new disk already holds lost+found.
            PGDATA: /var/lib/postgresql/data/pgdata
          readinessProbe:
            exec:
              commands:
                - pg_isready
                - --host=127.0.0.1
          volumes:
            - uri: ${db-disk.volumesetLink}
              path: /var/lib/postgresql/data
      firewallSpec:
        internal:
          inboundAllowType: same-gvc
      options:
        capacityAi: false
        autoscaling:
          metric: disabled
          minScale: 1
          maxScale: 1

outputs:
  host: ${postgres.name}.${data.name}.cpln.local
