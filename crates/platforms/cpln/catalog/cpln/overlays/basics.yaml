# What the resources share. Throughout these overlays, the limits and defaults of the provider are
# from terraform-provider-cpln 1.2.31 (internal/provider), and those of the API from
# controlplane-com/libs-go at f8f9184 (pkg/schema).
type: [cpln:Workload, cpln:Gvc, cpln:Identity, cpln:Policy, cpln:Secret, cpln:VolumeSet, cpln:Domain]
group: Control Plane
fields:
  name: {label: Name, width: half, replaces: true}
  description:
    label: Description
    limits:
      cpln/description:
        maxLength: 250
        notPattern: ^\s|\s$
        message: "{label} cannot start or end with a space or a line end. In YAML, write >- for >."
  tags:
    label: Tags
    control: table
    limits: {cpln/tags: {maxItems: 50}}
    keys: {label: Key}
  "tags[]": {label: Tag}
---
type: [cpln:Workload, cpln:Gvc, cpln:Identity, cpln:Policy, cpln:Secret, cpln:VolumeSet]
autoName: {path: name, random: 7}
fields:
  gvc:
    label: GVC
    width: half
    refers: [{type: "cpln:Gvc", output: name}, {type: "cpln:getGvc", output: name}]
    limits:
      cpln/name:
        maxLength: 63
        pattern: ^[a-z][-a-z0-9]+[a-z0-9]$
        message: "{label} must be a name, not a link: 3 or more lower-case letters, digits and dashes, starting with a letter and not ending with a dash."
---
# A workload's name has a shorter limit, in workload.yaml.
type: [cpln:Gvc, cpln:Identity, cpln:Policy, cpln:Secret, cpln:VolumeSet]
fields:
  name:
    limits:
      cpln/name:
        maxLength: 63
        pattern: ^[a-z][-a-z0-9]+[a-z0-9]$
        message: "{label} must be 3 or more lower-case letters, digits and dashes, start with a letter and not end with a dash."
---
type: [cpln:Workload, cpln:Identity, cpln:VolumeSet]
importIds: ["{gvc}:{name}"]
fields:
  gvc: {replaces: true}
---
type: [cpln:Gvc, cpln:Policy, cpln:Secret, cpln:Domain]
importIds: ["{name}"]
---
type: [cpln:Gvc, cpln:Secret]
fields:
  description: {width: half}
---
type: [cpln:Workload, cpln:Identity, cpln:Policy, cpln:VolumeSet, cpln:Domain]
fields:
  description: {width: full}
