type: pulumi:providers:google-native
title: Google Cloud Native provider
help: Another project or region, for the lookups that name this provider.
group: Anthos on VMware
rank: 30
icon: identity
sections:
  - title: Settings
    groups:
      - fields: [project, region, zone]
fields:
  project: {label: Project, width: third}
  region: {label: Region, placeholder: us-central1, width: third}
  zone: {label: Zone, placeholder: us-central1-a, width: third}
