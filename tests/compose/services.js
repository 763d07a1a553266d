// Each service of Compose's output against its pod in the Kubernetes design. None of Stackform's
// code reads Compose's side here, so a fault that both imports share still shows.

import { difference, SECRET } from "./designs.js";

const values = (map) => Object.values(map ?? {});
const sorted = (items) => [...new Set(items)].sort();
const dnsName = (name) => name.toLowerCase().replace(/[^a-z0-9]+/g, "-");
const prefixed = (prefix, entries) => Object.fromEntries(entries.map(([key, value]) => [`${prefix}.${key}`, value]));

/** These decide what is public, and do not become annotations. */
const EXPOSURE_LABEL = /^kompose\.service\.(type|expose|expose\.(ingress-class-name|tls-secret))$/;

function seconds(duration) {
  const units = { h: 3600, m: 60, s: 1, ms: 0.001 };
  const parts = [...duration.matchAll(/([\d.]+)(ms|h|m|s)/g)];
  return Math.ceil(parts.reduce((sum, [, count, unit]) => sum + count * units[unit], 0));
}

function quantity(text) {
  if (text === undefined) return undefined;
  const [, count, unit] = /^([\d.]+)(.*)$/.exec(text);
  return count * { "": 1, m: 0.001, Mi: 2 ** 20, Gi: 2 ** 30 }[unit];
}

function exposed(entry) {
  const [range, protocol = "tcp"] = entry.split("/");
  const [first, last = first] = range.split("-").map(Number);
  return Array.from({ length: last - first + 1 }, (_, offset) => `${first + offset}/${protocol}`);
}

function healthFacts({ test = ["NONE"], disable, interval = "30s", timeout = "30s", retries = 3 } = {}) {
  const [kind, ...words] = test;
  if (disable || kind === "NONE") return {};
  const command = kind === "CMD" ? words : ["/bin/sh", "-c", words.join(" ")];
  return { "healthcheck.test": command, "healthcheck.timing": [seconds(interval), seconds(timeout), retries] };
}

/** A bind mount travels only if its files were supplied or it holds data, so it is left to the designs' comparison. */
function mountFacts(service) {
  const volumes = (service.volumes ?? []).filter(({ type, source }) => type === "tmpfs" || (type === "volume" && source));
  const granted = (folder) => ({ source, target = source }) => [target.startsWith("/") ? target : `${folder}/${target}`, "ro"];
  return prefixed("mounts", [
    ...volumes.map((volume) => [volume.target, volume.read_only ? "ro" : "rw"]),
    ...(service.tmpfs ?? []).map((entry) => [entry.split(":")[0], "rw"]),
    ...(service.secrets ?? []).map(granted("/run/secrets")),
    ...(service.configs ?? []).map(granted("")),
  ]);
}

function composeFacts(key, service, model) {
  const { limits, reservations } = service.deploy?.resources ?? {};
  const waits = values(model.services).map((other) => other.depends_on?.[key]?.condition);
  const runsOnce = waits.includes("service_completed_successfully") || (service.deploy?.mode ?? "").endsWith("-job");
  const clearsEntrypoint = service.entrypoint?.every((word) => word === "");
  const [user, group] = (service.user ?? "").split(":").map((id) => (id === "root" ? 0 : /^\d+$/.test(id) ? Number(id) : undefined));
  const ports = (service.ports ?? []).map((port) => `${port.target}/${port.protocol}`);
  const amount = (text) => Number(text) || undefined;
  const labels = Object.entries({ ...service.labels, ...service.annotations, ...service.deploy?.labels });
  return {
    image: service.image ?? "",
    entrypoint: (clearsEntrypoint ? service.command : service.entrypoint) ?? [],
    command: (clearsEntrypoint ? [] : service.command) ?? [],
    ...prefixed("environment", Object.entries(service.environment ?? {}).map(([name, value]) => [name, value ?? ""])),
    ...prefixed("labels", labels.filter(([name]) => !EXPOSURE_LABEL.test(name))),
    ports: sorted([...ports, ...(service.expose ?? []).flatMap(exposed)]),
    ...mountFacts(service),
    ...healthFacts(service.healthcheck),
    depends_on: sorted(Object.keys(service.depends_on ?? {}).map(dnsName)),
    networks: sorted(Object.keys(service.networks ?? {}).map(dnsName)),
    ...prefixed("aliases", values(service.networks).flatMap((network) => network?.aliases ?? []).map((alias) => [alias, true])),
    runsOnce,
    replicas: runsOnce ? undefined : service.profiles ? 0 : (service.deploy?.replicas ?? service.scale ?? 1),
    cpus: [amount(limits?.cpus ?? service.cpus), amount(reservations?.cpus)],
    memory: [amount(limits?.memory ?? service.mem_limit), amount(reservations?.memory ?? service.mem_reservation)],
    user: [user, user === undefined ? undefined : group],
    working_dir: service.working_dir,
  };
}

function designFacts(workload, container, resources) {
  const { metadata, spec } = workload.properties.spec.template;
  const referred = (reference) => resources[/^\$\{([^.}]*)/.exec(reference)[1]].properties;
  // Kubernetes reads `$$` as `$` in these fields.
  const literal = (text) => text.replaceAll("$$", "$");
  const variable = ({ name, value, valueFrom }) => {
    const source = valueFrom?.secretKeyRef;
    return [name, source ? referred(source.name).stringData[source.key] : literal(value ?? "")];
  };
  const selects = ({ type, properties }) =>
    type.endsWith(":Service") && Object.entries(properties.spec.selector).every(([key, value]) => metadata.labels[key] === value);
  const services = values(resources).filter(selects).map(({ properties }) => properties);
  const probe = container.readinessProbe;
  const { limits, requests } = container.resources ?? {};
  const runsOnce = workload.type.endsWith(":Job");
  const security = { ...spec.securityContext, ...container.securityContext };
  return {
    image: container.image,
    entrypoint: (container.command ?? []).map(literal),
    command: (container.args ?? []).map(literal),
    ...prefixed("environment", (container.env ?? []).map(variable)),
    ...prefixed("labels", Object.entries(metadata.annotations ?? {})),
    ports: sorted((container.ports ?? []).map(({ containerPort, protocol = "TCP" }) => `${containerPort}/${protocol.toLowerCase()}`)),
    ...prefixed("mounts", (container.volumeMounts ?? []).map((mount) => [mount.mountPath, mount.readOnly ? "ro" : "rw"])),
    "healthcheck.test": probe?.exec.command,
    "healthcheck.timing": probe && [probe.periodSeconds, probe.timeoutSeconds, probe.failureThreshold],
    depends_on: sorted((workload.options?.dependsOn ?? []).map((reference) => referred(reference).metadata.name)),
    networks: sorted(Object.keys(metadata.labels).flatMap((label) => label.split(".network/").slice(1))),
    ...prefixed("aliases", services.map((service) => [service.metadata.name, true])),
    runsOnce,
    replicas: runsOnce ? undefined : (workload.properties.spec.replicas ?? 1),
    cpus: [quantity(limits?.cpu), quantity(requests?.cpu)],
    memory: [quantity(limits?.memory), quantity(requests?.memory)],
    user: [security.runAsUser, security.runAsGroup],
    working_dir: container.workingDir,
    published: services.filter((service) => service.spec.type === "LoadBalancer").flatMap((service) => service.spec.ports),
  };
}

/** What the translation adds on purpose, and docs/import-compose.md describes. */
function isAddition(fact, theirs, service) {
  if (fact === "ports") return theirs.length === 0;
  if (theirs !== undefined) return false;
  if (service.volumes_from && fact.startsWith("mounts.")) return true;
  const isBind = (service.volumes ?? []).some(({ type, target }) => type === "bind" && fact.startsWith(`mounts.${target}`));
  return isBind || fact.startsWith("aliases.") || fact === "environment.PGDATA" || (fact === "mounts./dev/shm" && service.shm_size);
}

/** A secret matches any text, and a service's name matches the name that it has in the cluster. */
function matches(theirs, ours, serviceNames) {
  const renamed = (text) => serviceNames.reduce((result, name) => result.replaceAll(name, dnsName(name)), text);
  const pattern = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(SECRET, ".*");
  if (theirs === undefined || ours === undefined) return theirs === ours;
  return new RegExp(`^${pattern(renamed(ours))}$`).test(renamed(theirs));
}

/** A port is public only if Compose publishes it on every address, and private only if the report says so. */
function publishingDifferences(key, service, published, report) {
  const open = (service.ports ?? []).filter((port) => [undefined, "0.0.0.0", "::"].includes(port.host_ip));
  const theirs = sorted(open.map((port) => `${port.published?.split("-")[0] ?? port.target}:${port.target}/${port.protocol}`));
  const ours = sorted(published.map(({ port, targetPort = port, protocol = "TCP" }) => `${port}:${targetPort}/${protocol.toLowerCase()}`));
  const isExplained = report.split(/\n(?= {2}\S)/).some((group) => /private|not opened|not publish/.test(group) && group.includes(`services.${key}.ports`));
  const agrees = ours.every((port) => theirs.includes(port)) && (ours.length === theirs.length || isExplained);
  return agrees ? [] : [difference(`${key}.published`, JSON.stringify(theirs), JSON.stringify(ours))];
}

function containersOf(resources) {
  const workloads = values(resources).filter(({ properties }) => properties.spec?.template);
  return workloads.flatMap((workload) => workload.properties.spec.template.spec.containers.map((container) => ({ workload, container })));
}

/** Compose sorts the services, and what several of them mount is named after the first. */
export function inOrderOf({ resources }, model) {
  const names = containersOf(resources).map(({ container }) => container.name);
  const position = ([key]) => names.indexOf(dnsName(key));
  return { ...model, services: Object.fromEntries(Object.entries(model.services).sort((left, right) => position(left) - position(right))) };
}

export function serviceDifferences(escapedModel, { name, resources }, report) {
  // Compose prints `$` as `$$`, so that it can read its own output.
  const model = JSON.parse(JSON.stringify(escapedModel).replaceAll("$$", "$"));
  const found = name === model.name ? [] : [difference("name", model.name, name)];
  const containers = containersOf(resources);
  const keys = Object.keys(model.services);
  const [theirNames, ourNames] = [keys.map(dnsName), containers.map(({ container }) => container.name)].map((names) => names.sort().join(" "));
  if (theirNames !== ourNames) return [...found, difference("services", theirNames, ourNames)];

  for (const [key, service] of Object.entries(model.services)) {
    const { workload, container } = containers.find((one) => one.container.name === dnsName(key));
    const theirs = composeFacts(key, service, model);
    const { published, ...ours } = designFacts(workload, container, resources);
    for (const fact of new Set([...Object.keys(theirs), ...Object.keys(ours)])) {
      const [left, right] = [theirs[fact], ours[fact]].map((value) => JSON.stringify(value));
      if (!matches(left, right, keys) && !isAddition(fact, theirs[fact], service)) found.push(difference(`${key}.${fact}`, left, right));
    }
    found.push(...publishingDifferences(key, service, published, report));
  }
  return found;
}
