holds: [The heading, About config, On a setting, A rule for the list, On a variable, Inside a variable, A banner, Above a resource, Beside a key,
  Beside the type, Above a field, Beside a field, Above an item, Above an entry, On an option, On an output, Ends */ early]
---
# The heading
# -*- coding: latin-1 -*-

name: comments
runtime: yaml
# About config
config:
  # On a setting
  tag: v1
variables:
  # On a variable
  labels:
    app: web # Inside a variable
resources:
  # ---- A banner ----

  # Above a resource
  api: # Beside a key
    type: cpln:Workload # Beside the type
    properties:
      # Above a field
      gvc: café
      type: standard # Beside a field
      # Ends */ early, \u000a breaks Java, and a path ends in a backslash C:\users\
      tags: ${labels}
      # A rule for the list
      containers:
        # Above an item
        - name: api
          env:
            A: ${tag}
            # Above an entry
            LONGER: b
            C: c
    options:
      protect: true # On an option
outputs:
  # On an output
  name: ${api.name}
