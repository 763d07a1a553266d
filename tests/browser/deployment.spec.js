import { App, expect, foreignImage, IMAGE, inCheckout, policy, queue, read, schema, service, test } from "./hosting.js";

const FILES = {
  "/stackform/stackform.json": read("tests/hosts/plain/stackform.json"),
  "/stackform/policy.yaml": policy,
  "/stackform/web-service.yaml": service,
  "/stackform/images.json": read("public/demo/images.json"),
  "/stackform/acme.json": JSON.stringify(schema),
};
const status = (code) => (response) => response.writeHead(code).end();

test("stackform.json gives the app a team's starters, policy, suggestions and schemas", async ({ page, app, host }) => {
  await page.goto((await host({ answers: FILES })).url);
  await app.element.getByRole("button", { name: "Our web service" }).click();
  const image = await app.reveal(IMAGE);
  await image.fill("reports");
  expect(await app.codes()).toContain("policy/pattern");
  await app.form.getByRole("listbox").getByRole("option", { name: /reports:1\.9\.3/ }).click();
  expect(await app.codes()).toEqual([]);
  await app.element.evaluate((designer, value) => Object.assign(designer, { policy: "version: 1", value }), queue("deep"));
  expect(await app.diagnostics()).toMatchObject([{ code: "pulumi/types-only" }, { severity: "error", path: "resources.inbox.properties.depth" }]);
});

test("a site with no stackform.json has no policy", async ({ page, app, host, tolerated }) => {
  tolerated.push(/404/);
  await page.goto((await host({ answers: { "/stackform/stackform.json": status(404) } })).url);
  await expect(app.element.getByRole("button", { name: "Public web service" })).toBeVisible();
});

const json = (file) => ({ "/stackform/stackform.json": JSON.stringify(file) });
const BROKEN = [
  [{ "/stackform/stackform.json": "<!doctype html>" }, "it is not JSON"],
  [{ "/stackform/stackform.json": status(503) }, "the server answered 503"],
  [{ "/stackform/policy.yaml": status(404) }, "policy.yaml did not load"],
  [{ "/stackform/policy.yaml": "version: 1\nextends: org.yaml", "/stackform/org.yaml": status(404) }, 'policy.yaml, line 2: It extends "org.yaml", which cannot be read'],
  [{ "/stackform/policy.yaml": "version: 1\nextends: org.yaml", "/stackform/org.yaml": "version: 1\nextends: ./policy.yaml" }, "org.yaml, line 2: The files go round in a circle"],
  [{ "/stackform/policy.yaml": "version: 1\nextends: org.yaml", "/stackform/org.yaml": "<!doctype html>" }, "org.yaml, line 1: A policy starts with"],
  [json({ version: 2 }), 'reads "version": 1'],
  [json({ version: 1, polcy: "policy.yaml" }), 'has the key "polcy"'],
  [json({ version: 1, policy: "" }), "policy must be text"],
  [json({ version: 1, allowedOrigins: ["*"] }), "no path or wildcard"],
];

test("a stackform.json that cannot be used is said, and there is no designer", async ({ page, app, host, tolerated }) => {
  tolerated.push(/404|503/);
  for (const [answers, message] of BROKEN) {
    await page.goto((await host({ answers: { ...FILES, ...answers } })).url);
    await expect(app.element.getByRole("alert").filter({ hasText: message })).toBeVisible();
    await expect(app.element.locator(".designer")).toHaveCount(0);
    expect(await app.element.evaluate((designer) => designer.export("yaml").catch(String))).toContain(message);
  }
});

const show = (app, value) => app.element.evaluate((designer, value) => Object.assign(designer, { value }).validate(), value);

test("a policy in stackform.json holds with all that it extends, each found from the file that names it", async ({ page, app, host }) => {
  const parents = {
    "/stackform/moved.yaml": (response) => response.writeHead(302, { location: "/policies/teams/all.yaml" }).end(),
    "/policies/teams/all.yaml": "version: 1\nextends: ../org.yaml",
    "/policies/org.yaml": policy,
  };
  for (const own of [{ "/stackform/policy.yaml": "version: 1\nextends: moved.yaml" }, json({ version: 1, policy: { version: 1, extends: "moved.yaml" } })]) {
    await page.goto((await host({ answers: { ...FILES, ...parents, ...own } })).url);
    expect(await show(app, service)).toEqual([]);
    expect(await show(app, foreignImage)).toMatchObject([{ code: "policy/pattern", message: expect.stringContaining("This comes from org.yaml.") }]);
  }
});

test("a fault in a parent names that file, and a policy that is set with its extends unresolved is refused", async ({ page, app, host }) => {
  const answers = { ...FILES, "/stackform/policy.yaml": "version: 1\nextends: org.yaml", "/stackform/org.yaml": "version: 1\n\ntypes: [cpln:Gcv]" };
  await page.goto((await host({ answers })).url);
  expect(await show(app, service)).toMatchObject([{ code: "policy/unreadable", message: expect.stringContaining("/stackform/org.yaml, line 3") }]);
  await app.element.evaluate((designer) => (designer.policy = { version: 1, extends: "org.yaml" }));
  expect(await show(app, service)).toMatchObject([{ code: "policy/unreadable", message: expect.stringContaining("has not been resolved") }]);
});

test("the element judges a waiver by today's date", async ({ page, app, host }) => {
  await page.goto((await host({ answers: FILES })).url);
  const fields = [{ id: "keep", type: "cpln:*", option: "protect", equals: true }];
  const project = /^name: (.*)/m.exec(service)[1];
  const until = async (day) => {
    const waivers = [{ entry: "keep", project, until: day, reason: "Trial." }];
    await app.element.evaluate((designer, policy) => (designer.policy = policy), { version: 1, fields, waivers });
    return (await show(app, service)).map(({ severity }) => severity);
  };
  expect(await until("9999-12-31")).toEqual(["info"]);
  expect(await until("2001-01-01")).toEqual(["error"]);
});

test("the guide's plain page posts a design that meets its policy", async ({ page, host }) => {
  const answers = { "/api/images": '["registry.example.com/shop/web:7"]', "/services": "Created" };
  await page.goto((await host({ pages: inCheckout("tests/hosts/plain"), answers })).origin);
  const app = new App(page);
  await app.element.getByRole("button", { name: "Public web service" }).click();
  const image = await app.reveal(IMAGE);
  await expect(page.getByRole("button", { name: "Create" })).toBeDisabled();
  await expect(app.button("Export")).toHaveCSS("background-color", "rgb(11, 107, 92)");
  await image.fill("web");
  await app.form.getByRole("listbox").getByRole("option").click();
  const [posted] = await Promise.all([page.waitForRequest("**/services"), page.getByRole("button", { name: "Create" }).click()]);
  expect(posted.postDataJSON().design).toContain("image: registry.example.com/shop/web:7");
});

test("the demonstration portal creates a service from each starter", async ({ page, app }) => {
  await page.goto("demo/");
  for (const starter of ["Web service", "Nightly job"]) {
    await app.element.getByRole("button", { name: starter }).click();
    await expect(page.getByLabel("Verdict")).toContainText("Meets the policy");
    expect(await app.diagnostics()).toEqual([]);
    await page.locator("#language").selectOption("python");
    await page.getByRole("button", { name: "Create the service" }).click();
    await expect(page.getByRole("region", { name: "What a portal would commit" })).toContainText("cpln.Workload(");
    if (starter === "Web service") await app.expectAccessible();
    await page.getByRole("button", { name: "Start again" }).click();
  }
});
