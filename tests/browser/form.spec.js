// The controls, key by key.

import { expect, test } from "./harness.js";

const design = `name: shop
runtime: yaml
config:
  tag: {type: string, default: "1.4"}
resources:
  shop:
    type: cpln:Gvc
    properties: {name: shop, locations: [aws-eu-central-1]}
  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: \${shop.name}
      type: standard
      containers:
        - name: main
          image: nginx:1.27
          args: [-c, "sleep 5"]
          ports:
            - number: 8080
            - number: 8081
            - number: 8082
          env:
            A: one
            B: two
          readinessProbe:
            httpGet: {path: /ready}
            periodSeconds: 5
      firewallSpec:
        external:
          inboundAllowCidrs: [0.0.0.0/0]
`;

const API = "resources.api.properties";
const MAIN = `${API}.containers[0]`;
const inputs = async (app) => (await app.design()).resources.api.properties;
const main = async (app) => (await inputs(app)).containers[0];

/** Pastes as the browser does, over whatever is selected. */
async function paste(app, text) {
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await app.page.keyboard.press("ControlOrMeta+V");
}

test.beforeEach(({ app }) => app.open(design));

test("a box shows exactly what is typed, and a bare number takes the unit beside it", async ({ app, page }) => {
  const cpu = await app.reveal(`${MAIN}.cpu`);
  await app.form.getByLabel("Unit of CPU").selectOption({ label: "cores" });
  await app.reveal(`${MAIN}.cpu`);
  let typed = "";
  for (const key of "0.05") {
    await page.keyboard.type(key);
    await expect(cpu).toHaveValue((typed += key));
  }
  await (await app.reveal(`${MAIN}.memory`)).pressSequentially("256");
  expect(await main(app)).toMatchObject({ cpu: "0.05", memory: "256Mi" });
  await app.button("Undo").click();
  await expect(app.form.getByLabel("Memory", { exact: true })).toHaveValue("");
});

test("what is no number stays in its box, with a message, and out of the design", async ({ app, page }) => {
  const port = await app.reveal(`${MAIN}.ports[0].number`);
  await page.keyboard.press("End");
  await page.keyboard.type("x");
  await expect(port).toHaveAccessibleDescription(/whole number/);
  await expect(port).toHaveValue("8080x");
  expect(await app.text()).toBe(design);
  await port.selectText();
  await page.keyboard.type("9,000");
  await page.keyboard.press("Tab");
  await expect(app.form.getByLabel("Port, row 1")).toHaveValue("9,000");
  expect(await app.text()).toBe(design);
});

test("a problem shows at its field, and its fix mends it", async ({ app }) => {
  const port = await app.reveal(`${MAIN}.ports[0].number`);
  await port.fill("70000");
  await expect(port).toHaveAttribute("aria-invalid", "true");
  await expect(app.form.getByRole("tab", { name: "Containers 1 error" })).toBeVisible();
  await app.expectAccessible();
  await app.button("Use 65535", app.form).click();
  await expect(port).toHaveValue("65535");
});

test("switching a probe keeps its timings, and one undo restores it", async ({ app }) => {
  await app.reveal(`${MAIN}.readinessProbe`);
  const kinds = app.form.getByRole("radiogroup", { name: "Readiness probe" });
  await kinds.getByRole("radio", { name: "TCP" }).check();
  expect((await main(app)).readinessProbe).toEqual({ tcpSocket: {}, periodSeconds: 5 });
  await app.button("Undo").click();
  expect(await app.text()).toBe(design);
  await expect(kinds.getByRole("radio", { name: "HTTP" })).toBeChecked();
  await kinds.getByRole("radio", { name: "TCP" }).check();
  await kinds.getByRole("radio", { name: "HTTP" }).check();
  expect((await main(app)).readinessProbe).toEqual({ httpGet: { path: "/ready" }, periodSeconds: 5 });
});

test("rows are removed, added and moved where they are pointed at", async ({ app, page }) => {
  await app.reveal(`${MAIN}.ports`);
  const ports = app.form.getByRole("group", { name: "Ports" });
  await app.button("Remove row 1", ports).click();
  await expect(ports.getByLabel("Port, row 1")).toHaveValue("8081");
  await ports.getByLabel("Port, row 1").fill("9001");
  await app.button("Add port").click();
  await expect(ports.getByLabel("Port, row 3")).toBeFocused();
  await page.keyboard.type("9003");
  await page.keyboard.press("Alt+ArrowUp");
  await expect(ports.getByLabel("Port, row 2")).toBeFocused();
  expect((await main(app)).ports.map(({ number }) => number)).toEqual([9001, 9003, 8082]);
});

test("a renamed key keeps its row and the focus, and a taken one is refused", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env`);
  await app.form.getByLabel("Name, row 1").fill("B");
  await expect(app.form.getByText('"B" is already there')).toBeVisible();
  expect(await app.text()).toBe(design);
  await page.keyboard.type("ASE");
  await page.keyboard.press("Tab");
  await expect(app.form.getByLabel("Value of BASE")).toBeFocused();
  expect(await app.text()).toBe(design.replace("A: one", "BASE: one"));
});

test("any text typed as a value reads back as that text", async ({ app }) => {
  const value = await app.reveal(`${MAIN}.env.A`);
  for (const text of ["true", "007", "1.10", "a: b", "<img src=x onerror=alert(1)>", ""]) {
    await value.fill(text);
    expect((await main(app)).env.A).toBe(text);
  }
  await value.pressSequentially("${HOME}");
  await expect(value).toHaveValue("${HOME}");
  expect((await main(app)).env.A).toBe("$${HOME}");
  await (await app.reveal(`${MAIN}.args[1]`)).fill("sleep 9");
  expect(await app.text()).toContain('args: [-c, "sleep 9"]');
});

test("clearing the one field of a block removes the block, on leaving", async ({ app, page }) => {
  const user = await app.reveal(`${API}.securityOptions.runAsUser`);
  await user.fill("5");
  await user.fill("");
  expect((await inputs(app)).securityOptions).toEqual({ runAsUser: 5 });
  await page.keyboard.press("Tab");
  expect(await app.text()).toBe(design);
});

test("pasted .env text and address lists become rows, each in one undo step", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Add variable").click();
  await expect(app.form.getByLabel("Name, row 3")).toBeFocused();
  await paste(app, "URL=http://h:81/?a=b\n# note\nB='new value'\n");
  await expect(app.form.getByLabel("Value of URL")).toHaveValue("http://h:81/?a=b");
  expect((await main(app)).env).toEqual({ A: "one", B: "new value", URL: "http://h:81/?a=b" });

  await app.reveal(`${API}.firewallSpec.external.inboundAllowCidrs[0]`);
  await page.keyboard.press("ControlOrMeta+A");
  await paste(app, "203.0.113.0/24, 198.51.100.300\n2001:db8::/32");
  await expect(app.form.getByLabel("Allowed sources, row 2")).toHaveAttribute("aria-invalid", "true");
  expect((await inputs(app)).firewallSpec.external.inboundAllowCidrs).toEqual(["203.0.113.0/24", "198.51.100.300", "2001:db8::/32"]);
  await app.button("Undo").click();
  await app.button("Undo").click();
  expect(await app.text()).toBe(design);
});

test("the paste dialog names a bad line and keeps the text", async ({ app }) => {
  await app.reveal(`${MAIN}.env`);
  await app.button("Paste KEY=value").first().click();
  await app.dialog.getByRole("textbox").fill("C=3\njust words");
  await expect(app.dialog).toContainText("Line 2 is not of the form KEY=value");
  await app.dialog.getByRole("textbox").fill("C=3");
  await app.expectAccessible();
  await app.button("Replace all").click();
  expect((await main(app)).env).toEqual({ C: "3" });
});

test("the picker writes a reference, or new config, from the keyboard", async ({ app, page }) => {
  await app.reveal(`${MAIN}.env.A`);
  await page.keyboard.press("Control+Space");
  await app.dialog.getByRole("combobox").fill("tag");
  await app.expectAccessible();
  await page.keyboard.press("Enter");
  await expect(app.form.locator(":focus")).toHaveValue("${tag}");

  await app.reveal(`${MAIN}.ports[0].number`);
  await page.keyboard.press("Control+Space");
  await app.dialog.getByRole("combobox").fill("web port");
  await page.keyboard.press("Enter");
  expect((await app.design()).config.webPort).toEqual({ type: "integer", default: 8080 });
  expect((await main(app)).ports[0].number).toBe("${webPort}");
});

test("config is added and renamed, and references follow", async ({ app, page }) => {
  await (await app.reveal(`${MAIN}.image`)).press("Control+Space");
  await app.dialog.getByRole("combobox").fill("nginx:${tag}");
  await page.keyboard.press("Enter");
  await app.select("Config");
  await app.form.getByLabel("Name of tag").fill("version");
  await app.button("Add secret").click();
  await expect(app.form.getByLabel("Name of newSecret")).toBeFocused();
  await page.keyboard.type("token\n");
  await expect(app.form).toContainText("pulumi config set --secret token");
  await app.expectAccessible();
  expect(Object.keys((await app.design()).config)).toEqual(["version", "token"]);
  expect((await main(app)).image).toBe("nginx:${version}");
});

test("a new card's missing value is calm until the user has been there", async ({ app, page }) => {
  await app.reveal(`${API}.containers`);
  await app.button("Add container").click();
  const image = app.form.getByLabel("Image", { exact: true }).nth(1);
  await expect(app.problems).toContainText("1 to fill in");
  await expect(image).not.toHaveAttribute("aria-invalid");
  await image.focus();
  await page.keyboard.press("Tab");
  await expect(image).toHaveAttribute("aria-invalid", "true");
});

test("a copied card has a name of its own", async ({ app }) => {
  await app.reveal(`${API}.containers`);
  await app.button("Duplicate main").click();
  await expect(app.form.locator(":focus")).toHaveValue("main-copy");
  await app.button("Move main-copy up").click();
  expect((await inputs(app)).containers.map(({ name }) => name)).toEqual(["main-copy", "main"]);
});

test("a schedule is read back in words", async ({ app }) => {
  await app.reveal(`${API}.type`);
  await app.form.getByRole("radio", { name: /^Cron job/ }).check();
  const schedule = await app.reveal(`${API}.jobs[0].schedule`);
  await schedule.fill("30 6 * * 1-5");
  await expect(schedule).toHaveAccessibleDescription(/At 06:30, on Monday to Friday\./);
});

test("visiting every tab and field writes nothing, and each tab is accessible", async ({ app, page }) => {
  test.slow();
  await app.element.evaluate((designer) => designer.addEventListener("change", () => (window.hasChanged = true)));
  await app.select("api");
  for (const tab of await app.form.getByRole("tab").all()) {
    await tab.click();
    const stops = await app.form.locator(".form-body :is(input, select, textarea)").count();
    for (let stop = 0; stop < stops + 5; stop += 1) await page.keyboard.press("Tab");
    await app.expectAccessible();
  }
  expect(await app.text()).toBe(design);
  expect(await page.evaluate(() => window.hasChanged)).toBeUndefined();
  await expect(app.button("Undo")).toBeDisabled();
});

test("a key that the form lacks is shown, and survives an edit beside it", async ({ app }) => {
  const odd = design.replace("image: nginx:1.27", "image: nginx:1.27\n          colour: red");
  await app.element.evaluate((designer, text) => (designer.value = text), odd);
  await (await app.reveal(`${MAIN}.image`)).fill("nginx:1.28");
  await expect(app.form.getByLabel("colour", { exact: true })).toHaveValue("red");
  expect(await app.text()).toBe(odd.replace("1.27", "1.28"));
});

test("changing a workload's type and changing it back leaves nothing behind", async ({ app }) => {
  await app.reveal(`${API}.type`);
  const choose = (name) => app.form.getByRole("radio", { name }).check();
  await choose(/^Serverless/);
  await (await app.reveal(`${API}.options.autoscaling.maxScale`)).fill("9");
  const before = await app.text();
  await app.reveal(`${API}.type`);
  await choose(/^Standard/);
  expect(await app.text()).toContain("metric: rps");
  await choose(/^Stateful/);
  await choose(/^Serverless/);
  expect(await app.text()).toBe(before);
});

test("zero, false and empty text differ from unset, and each kind of control has a way back to that", async ({ app, page }) => {
  const set = design.replace("A: one", 'A: ""').replace("      containers:", "      options: {capacityAi: false, autoscaling: {minScale: 0, metric: cpu}}\n      containers:");
  await app.element.evaluate((designer, text) => (designer.value = text), set);
  await expect(await app.reveal(`${MAIN}.env.A`)).toHaveValue("");
  await page.keyboard.press("Tab");
  await expect(await app.reveal(`${API}.options.capacityAi`)).not.toBeChecked();
  await expect(app.form.locator(".switch:focus-within")).toHaveText("Off");
  expect(await app.text()).toBe(set);
  await app.button("Clear Capacity AI").click();
  await expect(app.form.locator(".switch:focus-within")).toContainText("by default");
  await (await app.reveal(`${API}.options.autoscaling.metric`)).selectOption({ index: 0 });
  const minimum = await app.reveal(`${API}.options.autoscaling.minScale`);
  await expect(minimum).toHaveValue("0");
  await minimum.fill("");
  await app.reveal(`${MAIN}.env.A`);
  await app.button("Remove A").click();
  expect(await app.text()).toBe(design.replace(/ +A: one\n/, ""));
});

test("scrolling over a focused number leaves it alone", async ({ app, page }) => {
  const port = await app.reveal(`${MAIN}.ports[0].number`);
  await port.hover();
  const scrolled = await app.form.evaluate(({ scrollTop }) => scrollTop);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => app.form.evaluate(({ scrollTop }) => scrollTop)).toBeGreaterThan(scrolled);
  await expect(port).toHaveValue("8080");
  expect(await app.text()).toBe(design);
});

test("a form that has been left is let go, radio buttons and all", async ({ app, page }) => {
  const devtools = await page.context().newCDPSession(page);
  const nodesAfterVisits = async () => {
    for (let visit = 0; visit < 3; visit += 1) {
      await app.reveal("resources.api.properties.type");
      await app.reveal("name");
    }
    await page.requestGC();
    await page.requestGC();
    return (await devtools.send("Memory.getDOMCounters")).nodes;
  };
  await expect(app.yaml).toBeVisible();
  const first = await nodesAfterVisits();
  // Three kept forms would have many more nodes than this.
  expect(await nodesAfterVisits()).toBeLessThan(first + 200);
});

test("quotes that a half-typed value needed do not stay", async ({ app, page }) => {
  await (await app.reveal("resources.api.properties.containers[0].image")).selectText();
  await page.keyboard.type("acme/web:2");
  await expect.poll(() => app.text()).toContain("image: acme/web:2\n");
});

test("F8 goes round the problems, and Ctrl+Shift+M lists them", async ({ app, page }) => {
  await (await app.reveal("resources.api.properties.containers[0].name")).fill("Bad Name");
  await (await app.reveal("resources.api.properties.name")).fill("Worse Name");
  for (const value of ["Worse Name", "Bad Name", "Worse Name"]) {
    await page.keyboard.press("F8");
    await expect(app.form.locator(":focus")).toHaveValue(value);
  }
  await page.keyboard.press("Control+Shift+M");
  await expect(app.problems.locator(".problems-list :focus")).toContainText("Name");
});

test("config that keeps its text follows the project's name as that is typed", async ({ app }) => {
  const design = (name) => `name: ${name}\nruntime: yaml\nconfig:\n  ${name}:tag: {type: string, default: "16.10"}\noutputs:\n  image: db:\${${name}:tag}\n`;
  await app.open(design("mill"));
  const box = await app.reveal("name");
  await box.fill("");
  await box.pressSequentially("bakery");
  await box.blur();
  await expect.poll(() => app.text()).toBe(design("bakery"));
  expect(await app.diagnostics()).toEqual([]);
});
