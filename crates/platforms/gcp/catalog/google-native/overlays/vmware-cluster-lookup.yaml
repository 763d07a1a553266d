type: google-native:gkeonprem/v1:getVmwareCluster
title: Existing VMware cluster
help: Reads a user cluster that exists, so that a new pool can join it.
group: Anthos on VMware
rank: 3
icon: cluster
template: {location: us-west1, vmwareClusterId: $name}
example: {location: us-west1, vmwareClusterId: factory}
sections:
  - title: Lookup
    groups:
      - fields: [vmwareClusterId, location, project, view]
fields:
  vmwareClusterId: {label: Cluster name, help: The last part of its resource path.}
  location: {label: Region, help: Where Google Cloud keeps the cluster's record.}
  project: {label: Project, placeholder: The provider's project}
  view:
    label: Detail
    default: FULL
    # The gkeonprem.v1 discovery document, vmwareClusters.get
    suggest:
      - {value: FULL, help: Every setting}
      - {value: BASIC, help: Only the name and the admin cluster}
  name: {label: Resource path}
  localName: {label: Name in the admin cluster}
