// What `scale` runs at two sizes: each command and view, on each kind of design.

import * as make from "./designs.js";

const LANGUAGES = ["yaml", "typescript", "python", "go", "csharp", "java", "kotlin"];
const VIEWS = ["overview", "reach", "probes", "capacity", "addresses"];

/** `few` is the smaller size. `fault` gives every part something that `--fix` mends, and `changes` each give another version. */
const DESIGNS = [
  {
    name: "workloads",
    text: make.workloads,
    few: 300,
    targets: [...LANGUAGES, "cpln"],
    set: "resources.service-1.properties.containers[0].cpu 300m",
    reach: "service-1 service-2 --port 3000",
    fault: (text) => text.replaceAll("number: 3000", 'number: "3000"'),
    changes: {
      "the GVC renamed": (text) => text.replaceAll("shop", "store"),
      "every workload renamed": (text) => text.replaceAll("service-", "part-"),
    },
  },
  {
    name: "apps",
    text: make.apps,
    few: 70,
    targets: [...LANGUAGES, "kotlin-dsl", "kubernetes"],
    set: "resources.app-1-horizontalpodautoscaler.properties.spec.maxReplicas 5",
    reach: "app-1-deployment app-2-deployment --port 8080",
    fault: (text) => text.replaceAll("containerPort: 8080", 'containerPort: "8080"'),
    changes: {
      "the namespace renamed": (text) => text.replaceAll("shop", "store"),
      "every key renamed": (text) => text.replace(/^ {2}app-/gm, "  part-"),
      "every port changed": (text) => text.replaceAll("8080", "8081"),
    },
  },
  { name: "apps on GKE", text: make.appsOnGke, few: 70, changes: { "every pool changed": (text) => text.replaceAll("standard-8", "standard-16") } },
  { name: "GKE pools", text: (count) => make.appsOnGke(5, count), few: 100 },
  {
    name: "firewall rules",
    text: make.firewallRules,
    few: 300,
    targets: ["typescript"],
    reach: "internet pool-1 --port 3001",
    changes: { "every source changed": (text) => text.replaceAll("[52.", "[53.") },
  },
  { name: "subnets", text: make.subnets, few: 300 },
  { name: "VMware addresses", text: make.addresses, few: 500, changes: { "every pool changed": (text) => text.replaceAll("replicas: 3", "replicas: 4") } },
];

function casesOf({ name, text, few, targets = [], set, reach, fault, changes = {} }) {
  const one = (title, command, rest = {}) => ({ title: `${name}: ${title}`, command, few, files: (count) => ({ "Pulumi.yaml": text(count) }), ...rest });
  const versions = (change) => (count) => ({ "old.yaml": text(count), "new.yaml": change(text(count)) });
  return [
    one("check", "check Pulumi.yaml"),
    fault && one("check --fix", "check --fix Pulumi.yaml", { files: (count) => ({ "Pulumi.yaml": fault(text(count)) }) }),
    set && one("set", `set Pulumi.yaml ${set}`),
    reach && one("reach", `reach Pulumi.yaml ${reach}`),
    ...targets.map((target) => one(`export to ${target}`, `export --to ${target} Pulumi.yaml`)),
    ...Object.entries(changes).map(([title, change]) => one(`diff, ${title}`, "diff old.yaml new.yaml", { files: versions(change) })),
    ...VIEWS.map((view) => one(`${view} view`, `${view} Pulumi.yaml`, { isView: true })),
  ].filter(Boolean);
}

const imports = (name, file, text, few) =>
  ["cpln", "kubernetes"].map((platform) => ({
    title: `${name}: import to ${platform}`,
    command: `import ${file} --to ${platform}`,
    few,
    files: (count) => ({ [file]: text(count) }),
  }));

export const CASES = [
  ...DESIGNS.flatMap(casesOf),
  ...imports("Compose", "compose.yaml", make.compose, 100),
  ...imports("manifests", "manifests.yaml", make.manifests, 70),
];
