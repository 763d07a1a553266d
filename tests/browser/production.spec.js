// A production GKE project, from a blank design and with no YAML typed. The `production` suite
// deploys the Kubernetes part of the fixture that this must equal.

import { writeFileSync } from "node:fs";

import { parse } from "yaml";

import { expect, fixture, test } from "./harness.js";

const POD = "spec.template.spec";
const MAIN = `${POD}.containers[0]`;

/** The form of one resource. */
class Resource {
  constructor(app, key) {
    Object.assign(this, { app, key });
  }

  /** Adds the type that a search finds first, and names it. */
  static async add(app, query, key) {
    await app.add(query);
    if ((await app.heading.textContent()) !== key) {
      await app.button("Rename").click();
      await app.dialog.getByRole("textbox").fill(key);
      await app.page.keyboard.press("Enter");
      await expect(app.heading).toHaveText(key);
    }
    return new Resource(app, key);
  }

  path(path) {
    return `resources.${this.key}.properties.${path}`;
  }

  async field(path) {
    await this.app.reveal(this.path(path));
    return this.app.form.locator(`[data-path="${this.path(path)}"]`).first();
  }

  async type(values) {
    for (const [path, value] of Object.entries(values)) {
      await (await this.app.reveal(this.path(path))).fill(value);
      await this.app.page.keyboard.press("Tab");
    }
  }

  async select(path, value) {
    await (await this.app.reveal(this.path(path))).selectOption(value);
  }

  async turnOn(path) {
    await (await this.app.reveal(this.path(path))).click();
  }

  async #pick(choice) {
    await this.app.dialog.getByRole("combobox").fill(choice);
    await this.app.dialog.getByRole("option").first().click();
    await expect(this.app.dialog).toBeHidden();
  }

  /** Presses a guide's button on the tab of a path, and takes one of its offers. */
  async step(path, button, offer) {
    await this.app.reveal(this.path(path));
    await this.app.button(button, this.app.form).first().click();
    await this.#pick(offer);
  }

  async refer(path, reference) {
    await (await this.field(path)).getByRole("button", { name: /reference/i }).first().click();
    await this.#pick(reference);
  }

  /** Adds a row to a table, and types its cells. */
  async row(path, ...cells) {
    await (await this.field(path)).getByRole("button", { name: /^Add / }).last().click();
    for (const cell of cells) {
      // The focus is still on Add until the row is drawn.
      await this.app.form.locator(":focus:not(button)").fill(cell);
      await this.app.page.keyboard.press("Tab");
    }
  }

  async vary(path) {
    await (await this.field(path)).getByRole("button", { name: /vary/i }).first().click();
  }
}

async function network(app) {
  await Resource.add(app, "vpc network", "vpc");
  const subnet = await Resource.add(app, "subnet", "subnet");
  await subnet.step("ipCidrRange", "Add ranges for a cluster", "1024 nodes");
  await Resource.add(app, "google service account", "nodes");
  for (const [key, role] of [["node-role", "container.defaultNodeServiceAccount"], ["node-pull", "artifactregistry.reader"]]) {
    await (await Resource.add(app, "iam project", key)).type({ role: `roles/${role}` });
  }
}

async function cluster(app) {
  const cluster = await Resource.add(app, "gke cluster", "cluster");
  await cluster.step("network", "Pick a subnet", "subnet");
  await cluster.step("network", "Make the nodes private", "With Cloud NAT");
  await cluster.select("datapathProvider", "ADVANCED_DATAPATH");
  await cluster.type({ "privateClusterConfig.masterIpv4CidrBlock": "172.16.0.0/28" });
  await cluster.row("masterAuthorizedNetworksConfig.cidrBlocks", "203.0.113.0/24");
  await cluster.select("gatewayApiConfig.channel", "CHANNEL_STANDARD");

  const general = await Resource.add(app, "gke node pool", "general");
  await general.type({ name: "general", "autoscaling.minNodeCount": "1" });
  await general.refer("nodeConfig.serviceAccount", "nodes.email");
  const batch = await Resource.add(app, "gke node pool", "batch");
  await batch.type({ name: "batch", "nodeConfig.machineType": "n2-standard-8" });
  await batch.refer("nodeConfig.serviceAccount", "nodes.email");
  await batch.turnOn("nodeConfig.spot");
  await batch.row("nodeConfig.taints");
  await batch.type({ "nodeConfig.taints[0].key": "batch", "nodeConfig.taints[0].value": "true" });
}

async function workload(app) {
  await (await Resource.add(app, "kubernetes namespace", "shop")).type({ "metadata.name": "shop" });
  const secret = await Resource.add(app, "kubernetes secret", "db");
  await secret.refer("metadata.namespace", "shop");
  await secret.row("stringData", "password");
  await secret.refer("stringData.password", "dbPassword");

  const web = await Resource.add(app, "kubernetes deployment", "web");
  await web.refer("metadata.namespace", "shop");
  await web.type({
    "metadata.name": "web",
    "spec.template.metadata.labels.app": "web",
    [`${MAIN}.image`]: "us-docker.pkg.dev/acme/shop/web:1.4.0",
    [`${MAIN}.resources.requests.cpu`]: "500",
    [`${MAIN}.resources.requests.memory`]: "512",
    [`${MAIN}.resources.limits.memory`]: "512",
  });
  await web.row(`${MAIN}.env`, "DB_PASSWORD");
  await web.step(`${MAIN}.env`, "Use a secret", "db: password");
  await web.step("metadata.name", "Expose this workload", "an Ingress");
  for (const probe of ["readinessProbe", "livenessProbe"]) {
    await (await web.field(`${MAIN}.${probe}`)).getByRole("radio", { name: "HTTP" }).check();
    await web.type({ [`${MAIN}.${probe}.httpGet.path`]: "/healthz" });
  }
  await web.step(`${POD}.serviceAccountName`, "Give this workload a Google identity", "A new");
  await new Resource(app, "web-ingress").type({ "spec.rules[0].host": "shop.example.com" });

  const autoscaler = await Resource.add(app, "kubernetes autoscaler", "scaler");
  await autoscaler.step("spec.scaleTargetRef.name", "Pick a workload", "web");
  await (await Resource.add(app, "role", "reader")).refer("metadata.namespace", "shop");
  const binding = await Resource.add(app, "role binding", "binding");
  await binding.step("roleRef.name", "Pick a role", "reader");
  await binding.step("subjects", "Pick a service account", "web-account");

  const chart = await Resource.add(app, "helm", "addon");
  await chart.type({ name: "addon", chart: "./chart", namespace: "addon" });
  await chart.turnOn("createNamespace");
  await chart.row("values", "greeting", "{text: hello}");
  await chart.row("values", "debug", "false");
}

async function stacks(app) {
  await app.select("Config");
  for (const name of ["dev", "prod"]) {
    await app.button("Add a stack").click();
    await app.dialog.getByLabel("Name").fill(name);
    await app.button("Add", app.dialog).click();
  }
  await new Resource(app, "general").vary("autoscaling.maxNodeCount");
  await app.select("Config");
  await app.button("generalMaxNodeCount in prod: Default").click();
  await app.dialog.getByLabel("Value", { exact: true }).fill("10");
  await app.button("Set", app.dialog).click();
}

test("a production GKE project is built by forms alone", async ({ app }) => {
  test.setTimeout(300_000);
  await app.start("Blank design");
  await network(app);
  await cluster(app);
  await workload(app);
  expect((await app.diagnostics()).filter(({ severity }) => severity !== "info")).toEqual([]);

  await stacks(app);
  expect((await app.element.evaluate((designer) => designer.stacks)).prod).toMatch(/generalMaxNodeCount: "?10/);
  // A secret is set by Pulumi's own command, and by no form.
  const left = (await app.diagnostics()).filter(({ severity }) => severity === "error");
  expect(left.map(({ stack, message }) => [stack, message.includes("dbPassword")])).toEqual([["dev", true], ["prod", true]]);
  if (process.env.UPDATE_EXPECT) writeFileSync(new URL("fixtures/production.yaml", import.meta.url), await app.text());
  expect(await app.design()).toEqual(parse(fixture("production.yaml")));
});

test("each guided step is one step of undo", async ({ app }) => {
  await app.open(fixture("production.yaml"));
  const [web, before] = [new Resource(app, "web"), await app.text()];
  await web.step("metadata.name", "Expose this workload", "a new Gateway");
  expect((await app.design()).resources["web-gateway"].properties.objs[0].spec.gatewayClassName).toMatch(/^gke-l7/);
  await app.button("Undo").click();
  expect(await app.text()).toBe(before);
});

test("a dropped definition gives a custom resource its form and checks", async ({ app }) => {
  await app.start("Blank design");
  const group = await Resource.add(app, "custom resources", "queues");
  await app.button("Add a resource").click();
  await app.button("More providers…").click();
  await app.drop({ "queue.yaml": fixture("queue-definition.yaml") }, app.dialog);
  await expect(app.dialog).toBeHidden();
  await group.step("objs", "Add one of a known kind", "Queue");
  await group.select("objs[0].spec.tier", "fast");
  await group.type({ "objs[0].spec.workers": "0" });
  await expect(app.form).toContainText("Workers must be 1 or more.");
  await app.expectAccessible();
});
