type: pulumi:providers:gcp
title: Google Cloud provider
help: Another project, region or identity, for the resources that name this provider.
group: Google Kubernetes Engine
rank: 30
icon: identity
sections:
  - title: Settings
    groups:
      - fields: [project, region, zone, defaultLabels]
      - title: Sign-in
        help: With all of these empty, the provider uses the application default credentials.
        fields: [impersonateServiceAccount, credentials, accessToken, externalCredentials]
      - title: Billing
        collapsed: true
        fields: [billingProject, userProjectOverride]
fields:
  project: {label: Project, width: third}
  region: {label: Region, placeholder: us-central1, width: third}
  zone: {label: Zone, placeholder: us-central1-a, width: third}
  defaultLabels: {label: Labels for every resource}
  defaultLabels[]: {label: Label}
  impersonateServiceAccount: {label: Act as service account, width: full}
  credentials: {label: Service account key, help: The JSON key itself or the path of its file., secret: true}
  accessToken: {label: Access token, secret: true}
  externalCredentials: {label: Workload identity federation}
  externalCredentials.identityToken: {secret: true}
  billingProject: {label: Billing project}
  userProjectOverride: {label: Charge quota to that project}
