type: pulumi:providers:cpln
title: Control Plane provider
help: Another organization or sign-in than the stack's own, for the resources that name it.
group: Control Plane
icon: identity
rank: 30
sections:
  - title: Provider
    groups:
      - fields: [org, profile]
      - title: Sign-in
        help: Leave these empty to use the profile or the environment.
        fields: [token, refreshToken]
      - {title: Advanced, collapsed: true, fields: [endpoint]}
fields:
  org: {label: Organization, width: half}
  profile: {label: CLI profile, width: half}
  token: {label: Token, secret: true, width: half}
  refreshToken: {label: Refresh token, secret: true, width: half}
  endpoint: {label: API endpoint, placeholder: "https://api.cpln.io"}
