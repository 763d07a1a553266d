# Each group has a policy's entries, and inputs that breach or pass them. The inputs are of `type`,
# or else of the first entry's type.

# Google Cloud firewalls
- entries: [{type: &firewall "gcp:compute:Firewall", path: "allows[*].ports", noneOf: ["3389", "6000-6063"]}]
  breach:
    - allows: [{protocol: tcp, ports: ["3000-4000"]}]
    - allows: [{protocol: tcp, ports: ["03389"]}]
    - allows: [{protocol: tcp, ports: ["6001"]}]
    - allows: [{protocol: tcp}]
    - allows: [{protocol: "6", ports: []}]
    - allows: [{protocol: ALL}]
    - resources:
        r:
          type: *firewall
          properties: {allows: [{protocol: icmp}]}
          options: {ignoreChanges: ["allows[0].protocol"]}
  pass:
    - allows: [{protocol: tcp, ports: ["1-3388", "3390-5999"]}]
    - allows: [{protocol: icmp}, {protocol: "1"}, {protocol: "47"}]
    - denies: [{protocol: all}]
- entries: [{type: *firewall, path: "allows[*].ports", noneOf: ["0-65535"]}]
  breach:
    - allows: [{protocol: tcp, ports: ["1-65535"]}]
    - allows: [{protocol: tcp, ports: ["1-999"]}, {protocol: tcp, ports: ["1000-65535"]}]
  pass: [{allows: [{protocol: tcp, ports: ["443"]}]}]
- entries: [{type: *firewall, path: "allows[*].ports", oneOf: ["80", "443", "8000-8999"]}]
  breach: [{allows: [{protocol: tcp, ports: ["80-443"]}]}, {allows: [{protocol: udp}]}]
  pass: [{allows: [{protocol: tcp, ports: ["443-443", "8080-8090"]}]}]
- entries: [{type: *firewall, path: "denies[*].ports", oneOf: ["1-1023"]}]
  breach: [{denies: [{protocol: tcp, ports: ["80"]}]}]
  pass: [{denies: [{protocol: tcp, ports: ["0-1023"]}]}]
- entries: [{type: *firewall, path: "allows[*].ports", min: 1024, max: 9000}]
  breach: [{allows: [{protocol: tcp, ports: ["1000-2000"]}]}, {allows: [{protocol: tcp, ports: ["8000-9001"]}]}]
  pass: [{allows: [{protocol: tcp, ports: ["1024-9000"]}]}]
- entries: [{type: *firewall, path: "allows[*].protocol", noneOf: [udp]}]
  breach: [{allows: [{protocol: "17"}]}, {allows: [{protocol: all}]}]
  pass: [{allows: [{protocol: tcp}]}]
- entries: [{type: *firewall, path: "allows[*].protocol", oneOf: [tcp]}]
  breach: [{allows: [{protocol: all}]}]
  pass: [{allows: [{protocol: "6"}, {protocol: TCP}]}]
- entries: [{type: *firewall, path: sourceRanges, noneOf: [0.0.0.0/0, "::/0", 198.51.100.7]}]
  breach:
    - sourceRanges: [192.0.0.0/2, 0.0.0.0/1, 128.0.0.0/2]
    - sourceRanges: ["::/1", "8000::/1"]
    - sourceRanges: ["0:0::0/0"]
    - sourceRanges: ["::ffff:0:0/96"]
    - sourceRanges: [198.51.100.0/24]
  pass: [{sourceRanges: [0.0.0.0/1, "8000::/1"]}]
- entries: [{type: *firewall, path: sourceRanges, oneOf: [10.0.0.0/9, 10.128.0.0/9]}]
  breach: [{sourceRanges: [10.0.0.0/7]}, {}]
  pass: [{sourceRanges: [10.0.0.0/8, 10.4.0.1]}]
- entries: [{type: *firewall, path: sourceRanges, equals: [10.0.0.0/8, 192.168.0.0/16]}]
  breach: [{sourceRanges: [10.0.0.0/8]}]
  pass: [{sourceRanges: [192.168.0.0/16, 10.0.0.0/9, 10.128.0.0/9]}]
- entries: [{type: *firewall, path: network, noneOf: [default]}]
  breach: [{network: projects/acme/global/networks/default}]
  pass: [{network: projects/default/global/networks/shop}]
- entries: [{type: *firewall, path: sourceRanges, noneOf: [0.0.0.0/0]}]
  breach:
    - {allows: [{protocol: tcp}], sourceRanges: [0.0.0.0/0]}
    - resources:
        r:
          type: *firewall
          properties: {denies: [{protocol: all}], sourceRanges: [0.0.0.0/0]}
          options: {ignoreChanges: [allows, denies]}
    - resources:
        low: &low {type: *firewall, properties: {network: shop, sourceRanges: [0.0.0.0/1]}}
        high: {type: *firewall, properties: {network: global/networks/shop, sourceRanges: [128.0.0.0/1]}}
    - resources:
        net: {type: "gcp:compute:Network", properties: {name: shop}}
        low: *low
        high: {type: *firewall, properties: {network: "${net.id}", sourceRanges: [128.0.0.0/1]}}
  pass:
    - {denies: [{protocol: all}], sourceRanges: [0.0.0.0/0]}
    - {denies: [{protocol: all}]}
    - resources:
        low: *low
        high: {type: *firewall, properties: {network: lab, sourceRanges: [128.0.0.0/1]}}
    - resources:
        low: *low
        high: {type: *firewall, properties: {network: shop, denies: [{protocol: all}], sourceRanges: [128.0.0.0/1]}}

# GKE and VMware
- entries: [&perZone {type: &pool "gcp:container:NodePool", path: autoscaling.maxNodeCount, max: 4}]
  breach:
    - {location: europe-west1, autoscaling: {totalMaxNodeCount: 13}}
    - {location: europe-west1-b, autoscaling: {maxNodeCount: 0, totalMaxNodeCount: 5}}
    - {autoscaling: {totalMaxNodeCount: 5}}
    - {nodeCount: 5}
    - {nodeCount: "${size}"}
    - {initialNodeCount: 5, autoscaling: {maxNodeCount: 4}}
  pass:
    - {location: europe-west1, autoscaling: {totalMaxNodeCount: 12}}
    - {initialNodeCount: 4}
    - resources:
        r: {type: *pool, properties: {autoscaling: {maxNodeCount: 4}}, options: {ignoreChanges: [nodeCount]}}
- entries: [*perZone]
  type: &cluster gcp:container:Cluster
  breach:
    - nodePools: [{nodeCount: 1}, {autoscaling: {maxNodeCount: 5}}]
    - {location: us-east1, nodePools: [{autoscaling: {totalMaxNodeCount: 13}}]}
    - initialNodeCount: 5
  pass:
    - nodePools: [{autoscaling: {maxNodeCount: 4}}]
    - initialNodeCount: 4
    - enableAutopilot: true
    - resources:
        r:
          type: *cluster
          properties: {initialNodeCount: 5, removeDefaultNodePool: true}
          options: {ignoreChanges: [nodePools, nodeConfig]}
- entries: [*perZone, {type: *pool, path: autoscaling.totalMaxNodeCount, max: 40}]
  breach: [{location: us-east1, autoscaling: {totalMaxNodeCount: 41}}]
  pass: [{location: us-east1, autoscaling: {totalMaxNodeCount: 40}}]
- entries: [{type: *pool, path: autoscaling.totalMaxNodeCount, max: 10}]
  breach: [{location: us-east1, autoscaling: {maxNodeCount: 4}}, {autoscaling: {maxNodeCount: 1}}]
  pass: [{nodeLocations: [us-east1-b, us-east1-c], nodeCount: 5}]
- entries: [{type: *pool, path: autoscaling.minNodeCount, min: 1}]
  breach: [{location: us-east1, autoscaling: {totalMinNodeCount: 2, totalMaxNodeCount: 6}}, {nodeCount: 0}]
  pass: [{location: us-east1, autoscaling: {totalMinNodeCount: 3, totalMaxNodeCount: 6}}, {nodeCount: 1}]
- entries: [{type: *pool, path: nodeCount, max: 4}]
  breach: [{autoscaling: {maxNodeCount: 5}}, {initialNodeCount: 5}]
  pass: [{autoscaling: {maxNodeCount: 4}}]
- entries: [{type: *pool, path: nodeConfig.serviceAccount, noneOf: [default]}]
  type: *cluster
  breach:
    - initialNodeCount: 1
    - nodePools: [{name: a}]
    - {removeDefaultNodePool: true, clusterAutoscaling: {enabled: true}}
  pass: [{removeDefaultNodePool: true}, {nodeConfig: {serviceAccount: nodes@acme.example}}]
- entries: [{type: *cluster, path: "nodePools[*].nodeConfig.diskSizeGb", max: 100}]
  type: *pool
  breach: [{nodeConfig: {diskSizeGb: 101}}, {nodeConfig: {bootDisk: {sizeGb: 101}}}]
  pass: [{nodeConfig: {bootDisk: {sizeGb: 100}}}]
- entries: [&machine {type: *pool, path: nodeConfig.machineType, oneOf: [e2-medium]}]
  type: *cluster
  breach: [&provisioning {removeDefaultNodePool: true, clusterAutoscaling: {enabled: true}}]
  pass: [{removeDefaultNodePool: true, clusterAutoscaling: {autoscalingProfile: BALANCED}}]
- entries: [{type: *cluster, path: clusterAutoscaling.enabled, oneOf: [true, false]}, *machine]
  pass: [*provisioning]
- entries: [&noSpot {type: *pool, path: nodeConfig.spot, equals: false}]
  breach: [{nodeConfig: {preemptible: true}}, {nodeConfig: {spot: false, preemptible: "${cheap}"}}]
  pass: [{nodeConfig: {preemptible: false}}]
- entries: [*noSpot]
  type: *cluster
  breach: [*provisioning, {nodePools: [{nodeConfig: {preemptible: true}}]}]
- entries: [{type: *pool, path: nodeConfig.spot, forbidden: true}]
  breach: [{nodeConfig: {preemptible: true}}]
- entries: [{type: *pool, path: nodeConfig.guestAccelerators, forbidden: true}]
  breach: [{nodeConfig: {machineType: g2-standard-4}}]
  pass: [{nodeConfig: {machineType: n2-standard-4}}]
- entries: [{type: *pool, path: "nodeConfig.guestAccelerators[*].count", max: 1}]
  breach: [{nodeConfig: {machineType: a2-highgpu-8g}}]
  pass: [{nodeConfig: {machineType: g2-standard-4}}, {}]
- entries: [{type: *cluster, path: privateClusterConfig.enablePrivateNodes, equals: true}]
  type: *pool
  breach: [{networkConfig: {enablePrivateNodes: false}}]
  pass: [{}]
- entries: [{type: *cluster, path: "masterAuthorizedNetworksConfig.cidrBlocks[*].cidrBlock", noneOf: [0.0.0.0/0]}]
  breach:
    - {}
    - masterAuthorizedNetworksConfig: {cidrBlocks: [{cidrBlock: 0.0.0.0/1}, {cidrBlock: 128.0.0.0/1}]}
  pass: [{masterAuthorizedNetworksConfig: {}}]
- entries: [{type: *cluster, path: location, noneOf: [us-east1]}]
  breach: [{location: us-east1-b}]
  pass: [{location: us-east4}]
- entries: [{type: "gcp:gkeonprem:VMwareNodePool", path: config.replicas, max: 5}]
  breach: [{config: {replicas: 3}, nodePoolAutoscaling: {minReplicas: 3, maxReplicas: 6}}]
  pass: [{nodePoolAutoscaling: {minReplicas: 3, maxReplicas: 5}}]
- entries: [{type: "gcp:gkeonprem:VMwareNodePool", path: nodePoolAutoscaling.maxReplicas, max: 5, required: false}]
  breach: [{config: {replicas: 6}}]
  pass: [{config: {replicas: 5}}]

# Kubernetes
- entries:
    - &memory {type: &deployment "kubernetes:apps/v1:Deployment", path: "spec.template.spec.containers[*].resources.limits.memory", max: 1Gi}
  breach:
    - spec: {template: {spec: {containers: [{resources: {limits: {memory: "0"}}}]}}}
    - spec: {template: {spec: {containers: [{resources: {limits: {memory: 0Mi}}}]}}}
    - &largeInit {spec: {template: {spec: {initContainers: [{resources: {limits: {memory: 2Gi}}}]}}}}
    - spec: {template: {spec: {initContainers: [{name: wait}]}}}
    - spec: {template: {spec: {resources: {limits: {memory: 2Gi}}, containers: [{name: a}]}}}
  pass:
    - spec: {template: {spec: {resources: {limits: {memory: 1Gi}}, containers: [{name: a}]}}}
- entries: [{type: *deployment, path: spec.template.spec.automountServiceAccountToken, noneOf: [true]}]
  breach: [{spec: {template: {spec: {containers: [{name: a}]}}}}]
  pass:
    - spec: {template: {spec: {automountServiceAccountToken: false}}}
    - resources:
        account:
          type: kubernetes:core/v1:ServiceAccount
          properties: {metadata: {name: app}, automountServiceAccountToken: false}
        r: {type: *deployment, properties: {spec: {template: {spec: {serviceAccountName: app}}}}}
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].securityContext.allowPrivilegeEscalation", noneOf: [true]}]
  breach: [{spec: {template: {spec: {containers: [{name: a}]}}}}]
- entries: [{type: &rules "kubernetes:networking.k8s.io/v1:NetworkPolicy", path: "spec.ingress[*].from[*].ipBlock.cidr", noneOf: [0.0.0.0/0]}]
  breach:
    - resources:
        low: {type: *rules, properties: {spec: {ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/1}}]}]}}}
        high: {type: *rules, properties: {spec: {ingress: [{from: [{ipBlock: {cidr: 128.0.0.0/1}}]}]}}}
- entries: [*memory, {type: *deployment, path: "spec.template.spec.initContainers[*].resources.limits.memory", max: 4Gi}]
  pass: [*largeInit]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].resources.limits", max: 2}]
  breach: [{spec: {template: {spec: {containers: [{resources: {limits: {cpu: 0}}}]}}}}]
  pass: [{spec: {template: {spec: {containers: [{resources: {limits: {nvidia.com/gpu: 0}}}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.volumes[*].emptyDir.sizeLimit", max: 1Gi}]
  breach: [{spec: {template: {spec: {volumes: [{emptyDir: {sizeLimit: "0"}}]}}}}]
  pass: [{spec: {template: {spec: {volumes: [{emptyDir: {sizeLimit: 512Mi}}, {secret: {}}]}}}}]
- entries: [{type: *deployment, path: spec.template.spec.securityContext.runAsUser, min: 1000}]
  breach: [{spec: {template: {spec: {securityContext: {runAsUser: 1000}, containers: [{securityContext: {runAsUser: 0}}]}}}}]
  pass: [&podUser {spec: {template: {spec: {securityContext: {runAsUser: 1000}, containers: [{name: a}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].securityContext.runAsUser", min: 1000, required: false}]
  breach: [{spec: {template: {spec: {securityContext: {runAsUser: 0}, containers: [{name: a}]}}}}]
  pass: [*podUser]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].securityContext.capabilities.add", noneOf: [SYS_ADMIN]}]
  breach:
    - spec: {template: {spec: {containers: [{securityContext: {capabilities: {add: [ALL]}}}]}}}
    - spec: {template: {spec: {containers: [{securityContext: {capabilities: {add: [CAP_SYS_ADMIN]}}}]}}}
    - spec: {template: {spec: {containers: [{securityContext: {privileged: true}}]}}}
  pass: [{spec: {template: {spec: {containers: [{securityContext: {capabilities: {add: [NET_RAW]}}}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.volumes[*].hostPath.path", noneOf: [/var/run/docker.sock]}]
  breach:
    - spec: {template: {spec: {volumes: [{hostPath: {path: /var//run/}}]}}}
    - spec: {template: {spec: {volumes: [{hostPath: {path: /run/docker.sock}}]}}}
  pass: [{spec: {template: {spec: {volumes: [{hostPath: {path: /var/r}}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].image", noneOf: ["nginx:latest"]}]
  breach: [{spec: {template: {spec: {containers: [{image: docker.io/library/nginx}]}}}}]
  pass: [{spec: {template: {spec: {containers: [{image: "nginx:1.27"}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].ports[*].hostPort", noneOf: [22]}]
  breach: [{spec: {template: {spec: {hostNetwork: true, containers: [{ports: [{containerPort: 22}]}]}}}}]
  pass: [{spec: {template: {spec: {containers: [{ports: [{containerPort: 22}]}]}}}}]
- entries: [{type: *deployment, path: "spec.template.spec.containers[*].livenessProbe.periodSeconds", max: 5}]
  breach: [{spec: {template: {spec: {containers: [{livenessProbe: {periodSeconds: 0}}]}}}}]
- entries: [{type: *deployment, path: metadata.namespace, noneOf: [default]}]
  breach: [{}]
  pass: [{metadata: {namespace: shop}}]
- entries: [{type: *deployment, path: spec.replicas, min: 2, max: 10}]
  breach:
    - resources:
        web: &web
          type: *deployment
          properties:
            metadata: {name: web}
            spec:
              template:
                metadata: {labels: {app: web}}
                spec: {containers: [{ports: [{name: admin, containerPort: 22}, {name: http, containerPort: 80}]}]}
        scaler:
          type: &autoscaler kubernetes:autoscaling/v2:HorizontalPodAutoscaler
          properties: {spec: {scaleTargetRef: {kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 11}}
  pass:
    - resources:
        web: *web
        scaler:
          type: *autoscaler
          properties: {spec: {scaleTargetRef: {kind: Deployment, name: web}, minReplicas: 2, maxReplicas: 10}}
- entries: [{type: &network "kubernetes:networking.k8s.io/v1:NetworkPolicy", path: "spec.ingress[*].ports[*].port", noneOf: [22]}]
  breach:
    - spec: {ingress: [{ports: [{port: 20, endPort: 30}]}]}
    - spec: {ingress: [{ports: [{protocol: TCP}]}]}
    - spec: {ingress: [{}]}
    - spec: {ingress: [{ports: [{port: http}]}]}
    - resources: {web: *web, r: {type: *network, properties: {spec: {podSelector: {}, ingress: [{ports: [{port: admin}]}]}}}}
  pass:
    - spec: {ingress: [{ports: [{port: 23, endPort: 30}]}]}
    - spec: {ingress: []}
    - resources: {web: *web, r: {type: *network, properties: {spec: {podSelector: {}, ingress: [{ports: [{port: http}]}]}}}}
- entries: [{type: *network, path: "spec.egress[*].ports[*].port", oneOf: [443, dns]}]
  breach: [{spec: {egress: [{ports: [{port: 443, endPort: 444}]}]}}, {spec: {egress: [{ports: [{port: ssh}]}]}}]
  pass: [{spec: {egress: [{ports: [{port: 443}, {port: dns}]}]}}]
- entries: [{type: *network, path: "spec.egress[*].to[*].ipBlock.cidr", noneOf: [169.254.169.254/32]}]
  breach:
    - spec: {egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0}}]}]}
    - spec: {egress: [{ports: [{port: 80}]}]}
  pass:
    - spec: {egress: [{to: [{ipBlock: {cidr: 0.0.0.0/0, except: [169.254.0.0/16]}}, {podSelector: {}}]}]}
- entries: [{type: *network, path: "spec.ingress[*].from[*].ipBlock.cidr", noneOf: [0.0.0.0/0]}]
  breach:
    - spec: {ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/1}}]}, {from: [{ipBlock: {cidr: 128.0.0.0/1}}]}]}
    - spec: {ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8]}}]}]}
- entries: [{type: &service "kubernetes:core/v1:Service", path: spec.loadBalancerSourceRanges, noneOf: [0.0.0.0/0]}]
  breach: [{spec: {type: LoadBalancer}}]
  pass:
    - spec: {type: ClusterIP}
    - metadata: {annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: 10.0.0.0/8}}
      spec: {type: LoadBalancer}
- entries: [{type: *service, path: "spec.ports[*].targetPort", noneOf: [22]}]
  breach: [{spec: {ports: [{port: 22}]}}]
  pass: [{spec: {ports: [{port: 22, targetPort: 2222}]}}]
- entries: [{type: &ingress "kubernetes:networking.k8s.io/v1:Ingress", path: spec.ingressClassName, noneOf: [public]}]
  breach: [{metadata: {annotations: {kubernetes.io/ingress.class: public}}}]
- entries: [{type: *ingress, path: "spec.rules[*].host", noneOf: [admin.example.com]}]
  breach: [{spec: {rules: [{host: "*.example.com"}]}}, {spec: {rules: [{http: {}}]}}]
  pass: [{spec: {rules: [{host: shop.example.com}]}}]
- entries: [{type: "kubernetes:core/v1:PersistentVolumeClaim", path: spec.resources.requests.storage, max: 50Gi}]
  type: kubernetes:apps/v1:StatefulSet
  breach:
    - spec: {volumeClaimTemplates: [{spec: &large {resources: {requests: {storage: 1Ti}}}}]}
    - spec: {template: {spec: {volumes: [{ephemeral: {volumeClaimTemplate: {spec: *large}}}]}}}
  pass: [{spec: {template: {spec: {volumes: [{name: plain}]}}}}]
- entries: [{type: "kubernetes:batch/v1:Job", path: spec.parallelism, max: 2, required: false}]
  type: kubernetes:batch/v1:CronJob
  breach: [{spec: {jobTemplate: {spec: {parallelism: 3}}}}]

# Forbidding an old spelling leaves the usual one free.
- entries: [{type: *deployment, path: spec.template.spec.serviceAccount, forbidden: true}]
  pass: [{spec: {template: {spec: {serviceAccountName: web}}}}]
- entries: [{type: "cpln:Workload", path: "containers[*].port", forbidden: true}]
  pass: [{containers: [{ports: [{number: 8080}]}]}]

# Control Plane
- entries: [{type: &workload "cpln:Workload", path: firewallSpec.external.inboundAllowCidrs, noneOf: [0.0.0.0/0]}]
  breach: [{firewallSpec: {external: {inboundAllowCidrs: [0.0.0.0/1, 128.0.0.0/1], inboundBlockedCidrs: [192.0.2.1]}}}]
- entries: [{type: *workload, path: firewallSpec.external.outboundAllowCidrs, noneOf: [203.0.113.0/24]}]
  breach: [{firewallSpec: {external: {outboundAllowCidrs: [0.0.0.0/0]}}}]
  pass: [{firewallSpec: {external: {outboundAllowCidrs: [0.0.0.0/0], outboundBlockedCidrs: [203.0.0.0/16]}}}]
- entries: [{type: *workload, path: "firewallSpec.external.outboundAllowPorts[*].number", noneOf: [25]}]
  breach: [{firewallSpec: {external: {outboundAllowCidrs: [192.0.2.1]}}}]
  pass: [{}, {firewallSpec: {external: {outboundAllowHostnames: [example.com]}}}]
- entries: [{type: *workload, path: firewallSpec.external.outboundAllowHostnames, noneOf: [paste.example.com]}]
  breach:
    - firewallSpec: {external: {outboundAllowHostnames: ["*.example.com"]}}
    - firewallSpec: {external: {outboundAllowCidrs: [0.0.0.0/0]}}
  pass: [{firewallSpec: {external: {outboundAllowCidrs: [10.0.0.0/8]}}}]
- entries: [{type: *workload, path: options.autoscaling.maxConcurrency, max: 100}]
  breach: [{type: serverless}, {type: serverless, options: {autoscaling: {maxConcurrency: 0}}}]
  pass: [{type: standard}, {type: serverless, options: {autoscaling: {maxConcurrency: 100}}}]
- entries: [{type: *workload, path: options.autoscaling.metric, noneOf: [cpu]}]
  breach: [{localOptions: [{autoscaling: {multis: [{metric: cpu}]}}]}]
- entries: [{type: *workload, path: "containers[*].image", pattern: ^ours/}]
  breach: [{type: vm, vm: {bootDisk: {source: {oci: {image: theirs/disk}}}}}]
- entries: [{type: *workload, path: "containers[*].gpuNvidia.quantity", max: 1}]
  breach: [{containers: [{gpuCustom: {quantity: 2}}]}]
- entries: [{type: *workload, path: identityLink, noneOf: [//identity/admin]}]
  breach: [{identityLink: /org/acme/gvc/shop/identity/admin}]
  pass: [{identityLink: //identity/web}]
- entries: [{type: "cpln:Gvc", path: locations, oneOf: [aws-eu-central-1]}]
  breach: [{locationQuery: {spec: {match: all}}}]
- entries: [{type: "cpln:Policy", path: "bindings[*].permissions", noneOf: [reveal]}]
  breach: [{bindings: [{permissions: [manage]}]}]
  pass: [{bindings: [{permissions: [view]}]}]
- entries: [{type: "cpln:Policy", path: targetLinks, noneOf: [//secret/root]}]
  breach: [{target: all}]
- entries: [{type: "cpln:DomainRoute", path: workloadLink, pattern: ^//gvc/shop/}]
  type: cpln:Domain
  breach:
    - spec: {ports: [{routes: [{workloadLink: //gvc/other/workload/a}]}]}
    - spec: {ports: [{routes: [{workloadLink: //gvc/shop/workload/a, mirrors: [{workloadLink: //gvc/other/workload/a}]}]}]}
  pass: [{spec: {ports: [{routes: [{workloadLink: //gvc/shop/workload/a}]}]}}]
- entries: [{type: "cpln:VolumeSet", path: autoscaling.maxCapacity, max: 100, required: false}]
  breach: [{initialCapacity: 101}]
  pass: [{initialCapacity: 100}]
- entries: [{type: "cpln:Identity", path: ngsAccessPolicy.subs, max: 10}]
  breach: [{ngsAccessPolicy: {subs: -1}}]
  pass: [{}]
