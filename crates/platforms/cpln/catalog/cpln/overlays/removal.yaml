# What deleting or replacing a resource comes to. The GVC's guard is in terraform-provider-cpln
# 1.2.31, internal/provider/resource_gvc.go.
type: cpln:Gvc
removal:
  loses: Every workload, identity and volume set in it goes too, with their data.
  replacementRefused:
    - when: [{path: tags.cpln/terraformReplace, not: ["true", "True", "TRUE", true]}]
      message: The provider refuses to replace a GVC unless its tag cpln/terraformReplace is true.
---
type: cpln:Workload
removal: {loses: Its replicas stop and its endpoints stop answering.}
---
type: cpln:VolumeSet
removal: {loses: The data on its volumes is lost.}
---
type: cpln:Secret
removal: {loses: Workloads cannot read it while it is gone.}
---
type: [cpln:Identity, cpln:Policy]
removal: {loses: The access that it gives ends while it is gone.}
---
type: cpln:Domain
removal: {loses: The domain stops reaching its workloads.}
