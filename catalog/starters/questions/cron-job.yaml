# yaml-language-server: $schema=../../../public/starter.schema.json
version: 1
title: Cron job
description: Runs every night, with a time limit and one host that it may call.
file: ../cron-job.yaml
questions:
  - id: name
    label: Name
    path: resources.nightly.properties.name
  - id: schedule
    label: Schedule
    help: Five cron fields, in UTC.
    path: resources.nightly.properties.jobs[0].schedule
  - id: url
    label: URL to call
    help: Allow its host in the next answer.
    path: resources.nightly.properties.containers[0].args[3]
  - id: hosts
    label: Hosts that it may call
    help: Nothing else can be reached.
    path: resources.nightly.properties.firewallSpec.external.outboundAllowHostnames
  - id: timeout
    label: Time limit
    help: In seconds. A run that takes longer is stopped.
    path: resources.nightly.properties.jobs[0].activeDeadlineSeconds
  - id: location
    label: Location
    help: The cloud region that it runs in.
    path: resources.jobs.properties.locations[0]
