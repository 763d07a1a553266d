// Boxes hold what was typed, and the file holds only what was finished.

import { expect, test } from "./harness.js";

const design = `name: shop
runtime: yaml
config:
  host: {type: string, default: db.internal}
  replicas: {type: integer, default: 2}
resources:
  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: shop
      type: standard
      containers:
        - name: main
          image: redis:7.4
          ports:
            - number: 8080
            - number: 8081
          env:
            TRACE: "on"
            MODE: fast
          readinessProbe:
            httpGet: {path: /ready}
            periodSeconds: 5
  k8s:
    type: pulumi:providers:kubernetes
    properties:
      namespace: shop
  files:
    type: acme:Bucket
    properties:
      size: 1
`;

const API = "resources.api.properties";
const MAIN = `${API}.containers[0]`;
const PEM = "-----BEGIN CERTIFICATE-----\nQUJD\nREVG\n-----END CERTIFICATE-----\n";
const main = async (app) => (await app.design()).resources.api.properties.containers[0];
const unfinished = async (app) => (await app.diagnostics()).filter(({ code }) => code === "form/unfinished").map(({ path }) => path);

async function paste(app, text) {
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.page.keyboard.press("ControlOrMeta+V");
}

async function typeOver(app, path, text) {
  await (await app.reveal(path)).selectText();
  await app.page.keyboard.type(text);
}

test.beforeEach(({ app }) => app.open(design));

test("a name that is taken leaves none of its beginnings in the file", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Add variable").click();
  await expect(app.form.getByLabel("Name, row 3")).toBeFocused();
  await page.keyboard.type("TRACE");
  expect(await app.text()).toBe(design);
  await expect(app.problems).toContainText('"TRACE" is already there');

  await app.select("Config");
  await app.problems.getByText("is already there").click();
  await expect(app.form.getByLabel("Name, row 3")).toBeFocused();
  await page.keyboard.press("End");
  await page.keyboard.type("_ID ");
  await page.keyboard.press("Tab");
  expect((await main(app)).env).toEqual({ TRACE: "on", MODE: "fast", TRACE_ID: "" });
  expect(await unfinished(app)).toEqual([]);

  await app.form.getByLabel("Name, row 2").click();
  await page.keyboard.press("End");
  for (let letters = 4; letters > 0; letters -= 1) await page.keyboard.press("Backspace");
  expect(Object.keys((await main(app)).env)).toEqual(["TRACE", "MODE", "TRACE_ID"]);
  await app.button("Discard what I typed", app.form).click();
  await expect(app.form.getByLabel("Name, row 2")).toHaveValue("MODE");
});

test("a value waits with its row for a name that is free", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Add variable").click();
  await app.form.getByLabel("Name, row 3").pressSequentially("TRACE");
  await page.keyboard.press("Tab");
  await page.keyboard.type("all of it");
  expect(await app.text()).toBe(design);
  await app.form.getByLabel("Name, row 3").click();
  await page.keyboard.press("End");
  await page.keyboard.type("_SQL");
  await expect(app.form.getByLabel("Value of TRACE_SQL")).toHaveValue("all of it");

  await app.button("Add variable").click();
  await app.form.getByLabel("Value of row 4").click();
  await paste(app, "first\nsecond");
  await expect(app.form.locator("textarea:focus")).toHaveValue("first\nsecond");
  // On its way, this name is one that is taken.
  await app.form.getByLabel("Name, row 4").pressSequentially("MODES");
  expect((await main(app)).env).toEqual({ TRACE: "on", MODE: "fast", TRACE_SQL: "all of it", MODES: "first\nsecond" });
  expect(await unfinished(app)).toEqual([]);
});

test("a name that was taken is written once it is free, in the same undo step", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Add variable").click();
  await app.form.getByLabel("Name, row 3").pressSequentially("TRACE");
  await page.keyboard.press("Tab");
  await page.keyboard.type("new");
  await app.button("Remove TRACE").click();
  expect((await main(app)).env).toEqual({ MODE: "fast", TRACE: "new" });
  expect(await unfinished(app)).toEqual([]);
  await expect(app.form.getByLabel("Name, row 2")).toHaveValue("TRACE");
  await expect(app.form.getByLabel("Name, row 3")).toBeHidden();
  await app.button("Undo").click();
  expect(await app.text()).toBe(design);
  await expect(app.form.getByLabel("Value of row 3")).toHaveValue("new");
});

test("a script that is pasted into an argument stays one", async ({ app }) => {
  const script = "set -e\n\n# migrate\n./migrate\n";
  await app.reveal(`${MAIN}.args`);
  await app.button("Add argument").click();
  await expect(app.form.getByLabel("Arguments, row 1")).toBeFocused();
  await paste(app, script);
  await expect.poll(async () => (await main(app)).args).toEqual([script]);
});

test("a paste that replaces a variable says so", async ({ app }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Add variable").click();
  await expect(app.form.getByLabel("Name, row 3")).toBeFocused();
  await paste(app, "MODE=slow\nNEW=1");
  await expect(app.toast).toHaveText("The paste replaced MODE. Undo takes it back.");
});

test("a slip in an amount is refused, and Tab goes on from any amount", async ({ app, page }) => {
  await typeOver(app, `${MAIN}.cpu`, "2O");
  expect(await app.text()).toBe(design);
  await typeOver(app, `${MAIN}.cpu`, "2 cores");
  await page.keyboard.press("Tab");
  await expect(app.form.getByRole("textbox", { name: "Memory", exact: true })).toBeFocused();
});

test("Select All works in the box that a clicked dialog gives the focus back to", async ({ app, page }) => {
  await typeOver(app, `${MAIN}.env.MODE`, "a");
  await page.keyboard.press("ControlOrMeta+S");
  await app.button("Cancel", app.dialog).click();
  await expect(app.form.getByLabel("Value of MODE")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.type("slow");
  expect((await main(app)).env.MODE).toBe("slow");
});

test("a refused number is a problem wherever the design could leave", async ({ app, page }) => {
  await app.element.evaluate((designer) => designer.setAttribute("name", "design"));
  const isValid = () => app.element.evaluate((designer) => designer.checkValidity());
  expect(await isValid()).toBe(true);
  await typeOver(app, `${API}.options.autoscaling.maxScale`, "3O");
  expect(await app.text()).toBe(design);
  await expect(app.problems).toContainText("1 error");
  expect(await isValid()).toBe(false);
  await expect(app.element.evaluate((designer) => designer.export("yaml"))).rejects.toThrow(/not finished/);
  await expect(app.form.locator(":focus")).toHaveAttribute("aria-invalid", "true");
  await app.expectAccessible();

  await app.select("Config");
  for (const name of ["Export", "Save", "Share"]) {
    await app.button(name).click();
    await expect(page.getByRole("dialog")).toContainText(/typed in api.*is not finished/);
    await page.keyboard.press("Escape");
  }
  await expect(await app.reveal(`${API}.options.autoscaling.maxScale`)).toHaveValue("3O");
  await app.button("Discard what I typed", app.problems).click();
  await expect.poll(isValid).toBe(true);
});

test("the page asks before it closes on text that no draft has", async ({ app, page }) => {
  const wouldAsk = () => page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await expect.poll(wouldAsk).toBe(false);
  await typeOver(app, `${MAIN}.ports[0].number`, "x");
  await expect(app.element.getByText("Draft saved")).toBeVisible();
  expect(await wouldAsk()).toBe(true);
  await app.button("Discard what I typed", app.problems).click();
  await expect.poll(wouldAsk).toBe(false);
});

test("refused text stays with its row, and Undo takes it first", async ({ app, page }) => {
  await typeOver(app, `${MAIN}.ports[1].number`, "9x");
  await app.button("Remove row 1", app.form.getByRole("group", { name: "Ports" })).click();
  await expect(app.form.getByLabel("Port, row 1")).toHaveValue("9x");
  await typeOver(app, `${MAIN}.readinessProbe.periodSeconds`, "1s");
  await page.keyboard.press("ControlOrMeta+Z");
  await expect(app.form.locator(":focus")).toHaveValue("5");
  expect((await main(app)).ports).toEqual([{ number: 8081 }]);
  expect(await unfinished(app)).toEqual([`${MAIN}.ports[0].number`]);
});

test("a config name that is taken is a problem too", async ({ app }) => {
  await app.select("Config");
  await app.form.getByLabel("Name of host").fill("replicas");
  await app.select("api");
  expect(await unfinished(app)).toEqual(["config.host"]);
  await app.select("Config");
  await expect(app.form.getByLabel("Name of host")).toHaveValue("replicas");
  await app.form.getByLabel("Name of host").fill("server");
  await app.select("api");
  expect(await unfinished(app)).toEqual([]);
});

test("a number beside a probe's picture leaves no beginning either", async ({ app, page }) => {
  await app.select("api");
  await app.element.locator(".view-list").getByText("Probes").click();
  const box = app.element.getByRole("group", { name: "Stopping" }).getByRole("textbox");
  await box.pressSequentially("3O");
  await page.keyboard.press("Tab");
  await expect(box).toHaveValue("3O");
  expect(await app.text()).toBe(design);
  expect(await unfinished(app)).toHaveLength(1);
});

test("lines that are pasted into a row's value are kept", async ({ app, page }) => {
  await (await app.reveal(`${MAIN}.env.MODE`)).selectText();
  await paste(app, PEM.replaceAll("\n", "\r\n"));
  await expect(app.form.locator("textarea:focus")).toHaveValue(PEM);
  await page.keyboard.type("x");
  expect((await main(app)).env.MODE).toBe(`${PEM}x`);

  await app.reveal(`${MAIN}.args`);
  await app.button("Add argument").click();
  await expect(app.form.getByLabel("Arguments, row 1")).toBeFocused();
  await paste(app, PEM);
  await expect.poll(async () => (await main(app)).args).toEqual([PEM]);
});

test("lines that are pasted into a Secret's row or a Deployment's variable are kept", async ({ app }) => {
  const text = `name: shop
runtime: yaml
resources:
  tls: {type: "kubernetes:core/v1:Secret", properties: {stringData: {cert: old}}}
  keys: {type: "cpln:Secret", properties: {name: keys, dictionary: {cert: old}}}
  web: {type: "kubernetes:apps/v1:Deployment", properties: {spec: {template: {spec: {containers: [{env: [{name: CERT, value: old}]}]}}}}}
`;
  await app.element.evaluate((designer, text) => (designer.value = text), text);
  for (const path of ["tls.properties.stringData.cert", "keys.properties.dictionary.cert", "web.properties.spec.template.spec.containers[0].env[0].value"]) {
    await (await app.reveal(`resources.${path}`)).selectText();
    await paste(app, PEM);
    await expect(app.form.locator("textarea:focus")).toHaveValue(PEM);
  }
  expect(await app.text()).toBe(text.replaceAll("old", JSON.stringify(PEM)));
});

test("long text keeps its lines and takes references", async ({ app, page }) => {
  const kubeconfig = async () => (await app.design()).resources.k8s.properties.kubeconfig;
  await (await app.reveal("resources.k8s.properties.kubeconfig")).fill("server: ${host}\nhome: ${HOME}\nuser: ");
  await app.button("Make it a reference").click();
  await expect(app.form.locator("textarea:focus")).toHaveValue("server: ${host}\nhome: $${HOME}\nuser: ");
  await page.keyboard.press("Control+Space");
  await app.dialog.getByRole("combobox").fill("api.name");
  await page.keyboard.press("Enter");
  expect(await kubeconfig()).toBe("server: ${host}\nhome: $${HOME}\nuser: ${api.name}");
});

test("a reference typed in a number's box is offered", async ({ app }) => {
  await typeOver(app, `${API}.options.autoscaling.minScale`, "${replicas}");
  await app.button("Make it a reference").click();
  expect((await app.design()).resources.api.properties.options.autoscaling.minScale).toBe("${replicas}");
  expect(await unfinished(app)).toEqual([]);
});

test("leaving a field ends its undo step, and Undo shows what it undid", async ({ app, page }) => {
  await typeOver(app, `${API}.description`, "Shop");
  await typeOver(app, `${MAIN}.image`, "BAD");
  await page.keyboard.press("Tab");
  await typeOver(app, `${MAIN}.image`, "redis:7.4");
  await app.select("Config");
  await app.button("Undo").click();
  await expect(app.form.getByLabel("Image", { exact: true })).toHaveValue("BAD");
  await app.button("Undo").click();
  await app.button("Undo").click();
  await expect(app.form.locator(".marked")).toContainText("Description");
  await expect(app.toast).toContainText(/Undid the change to api.*Description/);
  expect(await app.text()).toBe(design);
});

test("the box of a type with no form keeps comments and unfinished lines", async ({ app, page }) => {
  const box = async () => await app.reveal("resources.files.properties");
  await (await box()).press("ControlOrMeta+End");
  await page.keyboard.type(" # GiB\n# later\nzone: a");
  const commented = design.replace("size: 1", "size: 1 # GiB\n      # later\n      zone: a");
  expect(await app.text()).toBe(commented);
  await app.select("Config");
  await (await box()).press("ControlOrMeta+End");
  await page.keyboard.type("\ntags: [a,");
  await app.select("Config");
  await expect(await box()).toHaveValue("size: 1 # GiB\n# later\nzone: a\ntags: [a,");
  expect(await app.text()).toBe(commented);
  expect(await unfinished(app)).toEqual(["resources.files.properties"]);
});

test("a new secret says that the value is gone, and how to set it", async ({ app }) => {
  await app.reveal(`${MAIN}.env.MODE`);
  await app.button("Use a secret").last().click();
  await app.dialog.getByRole("option", { name: "A new secret" }).click();
  const notice = app.element.locator(".secret-notice");
  await expect(notice).toContainText(/MODE is no longer in the design.*pulumi config set --secret apiMode/);
  await app.expectAccessible();
  await app.button("Undo").click();
  await expect(notice).toBeEmpty();
});

test("half a core is half a core, and a blank after an image is not written", async ({ app, page }) => {
  await typeOver(app, `${MAIN}.cpu`, ".5");
  await expect(app.form.getByLabel("Unit of CPU")).toHaveValue("");
  await typeOver(app, `${MAIN}.memory`, "1.5");
  await typeOver(app, `${MAIN}.image`, "redis:8 ");
  await typeOver(app, `${MAIN}.env.MODE`, "slow ");
  await page.keyboard.press("Tab");
  expect(await main(app)).toMatchObject({ cpu: "0.5", memory: "1.5Gi", image: "redis:8", env: { MODE: "slow " } });
  await app.button("Trim it").click();
  expect((await main(app)).env.MODE).toBe("slow");
});

test("search finds the open resource's field first", async ({ app, page }) => {
  await app.select("k8s");
  await app.element.getByLabel("Search fields").fill("name");
  await expect(app.element.getByRole("option").first()).toContainText("k8s");
  await page.keyboard.press("Enter");
  await expect(app.heading).toHaveText("k8s");
});

test("the box that is typed in has a form to itself, which Enter does not submit", async ({ app, page }) => {
  await app.add("cpln:Workload");
  await app.element.evaluate((designer) => designer.shadowRoot.addEventListener("submit", () => (window.isSubmitted = true)));
  const key = Object.keys((await app.design()).resources).at(-1);
  for (const field of ["name", "description"]) {
    const box = await app.reveal(`resources.${key}.properties.${field}`);
    await page.keyboard.type("a");
    expect(await box.evaluate((own) => [...own.form.elements].filter((one) => one !== own && !one.disabled).length)).toBe(0);
    await page.keyboard.press("Enter");
  }
  expect(await page.evaluate(() => window.isSubmitted)).toBeUndefined();
});
