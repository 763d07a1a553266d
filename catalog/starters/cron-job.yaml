name: cron-job
runtime: yaml
description: A job that calls a URL every night

resources:
  jobs:
    type: cpln:Gvc
    properties:
      name: jobs
      # The job runs once in each location.
      locations:
        - aws-eu-central-1

  nightly:
    type: cpln:Workload
    properties:
      name: nightly
      gvc: ${jobs.name}
      type: cron
      containers:
        - name: main
          image: curlimages/curl:8.11.1
          cpu: 50m
          memory: 64Mi
          args:
            - --fail
            - --silent
            - --show-error
            - https://example.com/
      jobs:
        - schedule: 0 3 * * * # in UTC
          concurrencyPolicy: Forbid
          activeDeadlineSeconds: 600
      firewallSpec:
        external:
          outboundAllowHostnames:
            - example.com

outputs:
  job: ${nightly.selfLink}
