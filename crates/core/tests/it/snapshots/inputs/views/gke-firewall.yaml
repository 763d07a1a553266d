name: gke-firewall
runtime: yaml
config:
  office: {type: string}
resources:
  cluster:
    type: gcp:container:Cluster
    properties: {name: main, location: us-central1-a, initialNodeCount: 1, removeDefaultNodePool: true}
  front:
    type: gcp:container:NodePool
    properties:
      cluster: ${cluster.id}
      nodeCount: 2
      nodeConfig: {machineType: e2-standard-2, tags: [front]}
  web:
    type: gcp:compute:Firewall
    properties:
      network: default
      targetTags: [front]
      sourceRanges: [0.0.0.0/0]
      allows: [{protocol: tcp, ports: ["80", "443"]}]
  blocked:
    type: gcp:compute:Firewall
    properties: {network: default, priority: 100, sourceRanges: [203.0.113.0/24], denies: [{protocol: tcp, ports: ["80"]}]}
  admin:
    type: gcp:compute:Firewall
    properties: {network: default, sourceRanges: ["${office}"], allows: [{protocol: tcp, ports: [8000-8999]}]}
