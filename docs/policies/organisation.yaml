# yaml-language-server: $schema=../../public/policy.schema.json
# What holds for every team on Kubernetes. team.yaml extends it.
version: 1
fields:
  - id: registry
    type: kubernetes:pods                 # every kind that runs pods
    path: spec.containers[*].image
    pattern: ^registry\.example\.com/
    reason: Only images in our registry are scanned.
  - type: kubernetes:*                    # every type that has the field
    path: metadata.labels.team
    required: true
    severity: warning                     # not enforced yet
    reason: Costs will be reported by this label.
  - {type: kubernetes:core/v1:Namespace, option: protect, equals: true}
companions:
  - type: kubernetes:apps/v1:Deployment
    needs: kubernetes:policy/v1:PodDisruptionBudget
    reason: Nodes are drained every week.
waivers:
  - entry: registry
    project: billing
    resources: [pdf-renderer]
    until: 2027-03-31
    reason: The vendor's image is being mirrored.
