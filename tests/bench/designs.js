// Inputs of any size for the command line. Their parts refer to each other, so that rules across resources run.

import { lines } from "../limits/inputs.js";

const program = (resources) => `name: scale
runtime: yaml
config:
  tag: {type: string, default: 1.4.2}
resources:
${resources}`;

const octets = (n) => `${n >> 8}.${n & 255}`;
const before = (n) => Math.max(n - 1, 0);

const workload = (n) => `  service-${n}:
    type: cpln:Workload
    properties:
      name: service-${n}
      gvc: \${shop.name}
      type: standard
      containers:
        - name: main
          image: registry.example.com/service-${n}:\${tag}
          cpu: 250m
          memory: 256Mi
          ports: [{number: 3000, protocol: http}]
          readinessProbe: {httpGet: {path: /ready, port: 3000}}
          env:
${lines(10, (variable) => `            SETTING_${variable}: value-${n}\n`)}      firewallSpec:
        internal:
          inboundAllowType: workload-list
          inboundAllowWorkloads: ["${n ? `\${service-${n - 1}.selfLink}` : "//gvc/edge/workload/proxy"}"]
`;

export const workloads = (count) =>
  program(`  shop: {type: cpln:Gvc, properties: {name: shop, locations: [aws-eu-central-1]}}\n${lines(count, workload)}`);

/** One app's objects, each as its API version, its kind and the rest of it. Only the app before it may call it. */
const objects = (n, tag) => [
  ["v1", "ConfigMap", `data: {LEVEL: info, NEXT: "http://app-${n + 1}"}`],
  ["apps/v1", "Deployment", `spec:
  selector: {matchLabels: {app: app-${n}}}
  template:
    metadata: {labels: {app: app-${n}}}
    spec:
      containers:
        - name: main
          image: registry.example.com/app-${n}:${tag}
          ports: [{name: http, containerPort: 8080}]
          envFrom: [{configMapRef: {name: app-${n}}}]
          resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 256Mi}}
          readinessProbe: {httpGet: {path: /, port: http}}`],
  ["v1", "Service", `spec: {selector: {app: app-${n}}, ports: [{name: http, port: 80, targetPort: http}]}`],
  ["autoscaling/v2", "HorizontalPodAutoscaler", `spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: app-${n}}
  minReplicas: 2
  maxReplicas: 4
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]`],
  ["policy/v1", "PodDisruptionBudget", `spec: {maxUnavailable: 1, selector: {matchLabels: {app: app-${n}}}}`],
  ["networking.k8s.io/v1", "NetworkPolicy", `spec:
  podSelector: {matchLabels: {app: app-${n}}}
  ingress: [{from: [{podSelector: {matchLabels: {app: app-${before(n)}}}}], ports: [{port: http}]}]`],
];

const resource = (n) => ([version, kind, rest]) => `  app-${n}-${kind.toLowerCase()}:
    type: kubernetes:${version === "v1" ? "core/v1" : version}:${kind}
    properties:
      metadata: {name: app-${n}, namespace: "\${shop.metadata.name}"}
${rest.replace(/^/gm, "      ")}
`;

const appResources = (count) =>
  `  shop: {type: kubernetes:core/v1:Namespace, properties: {metadata: {name: shop}}}\n` +
  lines(count, (n) => objects(n, "${tag}").map(resource(n)).join(""));

/** Six Kubernetes resources for each, in one namespace. */
export const apps = (count) => program(appResources(count));

const manifest = (n) => ([version, kind, rest]) =>
  `---\napiVersion: ${version}\nkind: ${kind}\nmetadata: {name: app-${n}, namespace: shop}\n${rest}\n`;

export const manifests = (count) => lines(count, (n) => objects(n, "1.4.2").map(manifest(n)).join(""));

const NETWORK = "  network: {type: gcp:compute:Network, properties: {autoCreateSubnetworks: false}}\n";

const pool = (n) => `  pool-${n}:
    type: gcp:container:NodePool
    properties:
      name: pool-${n}
      cluster: \${cluster.id}
      autoscaling: {minNodeCount: 1, maxNodeCount: 2}
      nodeConfig: {machineType: e2-standard-8, tags: [pool-${n}]}
`;

const cluster = (pools) => `${NETWORK}  cluster:
    type: gcp:container:Cluster
    properties: {location: us-central1, network: "\${network.id}", removeDefaultNodePool: true, initialNodeCount: 1, datapathProvider: ADVANCED_DATAPATH}
${lines(pools, pool)}`;

/** The same apps on GKE. Capacity answers for each app on each pool, so only one of the two should grow. */
export const appsOnGke = (count, pools = 5) =>
  program(`${cluster(pools)}  gke:
    type: pulumi:providers:kubernetes
    defaultProvider: true
    properties: {clusterIdentifier: "\${cluster.id}", kubeconfig: "server: https://\${cluster.endpoint}"}
${appResources(count)}`);

const firewall = (n) => `  rule-${n}:
    type: gcp:compute:Firewall
    properties:
      network: \${network.id}
      priority: ${1000 + (n % 50)}
      sourceRanges: [52.${octets(n)}.0/24]
      targetTags: [pool-${n % 3}]
      allows: [{protocol: tcp, ports: ["${3000 + n}"]}]
`;

export const firewallRules = (count) => program(cluster(3) + lines(count, firewall));

const subnet = (n) => `  subnet-${n}:
    type: gcp:compute:Subnetwork
    properties: {network: "\${network.id}", region: us-central1, ipCidrRange: 10.${octets(n)}.0/24}
`;

export const subnets = (count) => program(NETWORK + lines(count, subnet));

const vmwarePool = (n) => `  pool-${n}:
    type: gcp:gkeonprem:VMwareNodePool
    properties:
      name: pool-${n}
      vmwareCluster: \${cluster.name}
      location: us-west1
      config: {imageType: ubuntu_cgv2, replicas: 3, enableLoadBalancer: true}
`;

/** A VMware cluster with this many static addresses, and a node pool for each ten. */
export const addresses = (count) =>
  program(`  cluster:
    type: gcp:gkeonprem:VMwareCluster
    properties:
      name: factory
      location: us-west1
      adminClusterMembership: projects/shop/locations/global/memberships/admin
      onPremVersion: 1.30.0-gke.1930
      controlPlaneNode: {replicas: 1}
      loadBalancer:
        vipConfig: {controlPlaneVip: 10.20.0.5, ingressVip: 10.20.0.200}
        metalLbConfig: {addressPools: [{pool: services, addresses: [10.20.0.200-10.20.0.219]}]}
      networkConfig:
        podAddressCidrBlocks: [172.16.0.0/12]
        serviceAddressCidrBlocks: [10.96.0.0/20]
        hostConfig: {dnsServers: [10.20.0.2], ntpServers: [10.20.0.3]}
        staticIpConfig:
          ipBlocks:
            - gateway: 10.20.0.1
              netmask: 255.255.0.0
              ips:
${lines(count, (n) => `                - {ip: 10.20.${octets(n + 256)}, hostname: node-${n}}\n`)}${lines(count / 10, vmwarePool)}`);

const service = (n) => `  service-${n}:
    image: registry.example.com/service-${n}:1.4.2
    ports: ["${3000 + n}:3000"]
    volumes: ["data-${n}:/data"]
    networks: [team-${Math.floor(n / 10)}]
    depends_on: [${n ? `service-${n - 1}` : ""}]
    environment: {LEVEL: info, UPSTREAM: "http://service-${before(n)}:3000", DB_PASSWORD: "\${PASSWORD_${n}}"}
`;

/** Ten services share each network, since Control Plane lists every caller of each. */
export const compose = (count) => `services:
${lines(count, service)}volumes:
${lines(count, (n) => `  data-${n}:\n`)}networks:
${lines(count / 10, (n) => `  team-${n}:\n`)}`;
