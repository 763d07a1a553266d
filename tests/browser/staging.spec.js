// The form is drawn before the rules have arrived.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliDecompressSync } from "node:zlib";

import { App, expect, test } from "./harness.js";
import { DESIGN as design, LOAD_TARGETS, measureLoads, missedLoads } from "./loads.js";
import { builtSite } from "./site.js";

const CHECKER = "**/parts/checker.wasm";

test.skip(!existsSync(join(builtSite(), "parts")), "only a release site has parts");

/** Holds the files back until the function that it gives is called. */
async function hold(page, files) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

/** Gives the element these properties, and keeps what its events say in `window.heard`. */
async function give(app, properties) {
  await app.visit();
  await app.element.evaluate((designer, properties) => {
    window.heard = { change: [], validity: [], error: [] };
    for (const type of Object.keys(window.heard)) designer.addEventListener(type, ({ detail }) => window.heard[type].push(detail));
    Object.assign(designer, properties);
  }, properties);
}

const heard = (page) => page.evaluate(() => window.heard);
const box = (app, field) => app.form.locator(`[data-path="resources.api.properties.${field}"] input`).first();

test("keys before the rules are kept, are never called valid, and are judged once the rules arrive", async ({ app, page }) => {
  const release = await hold(page, CHECKER);
  await give(app, { value: design });
  await box(app, "name").press("End");
  await page.keyboard.type("_X");
  expect(await app.text()).toContain("name: api_X");
  await expect(app.problems).toHaveText("Checking…");
  const early = await heard(page);
  expect(early.change.map(({ valid }) => valid)).toEqual([false, false]);
  expect(early.validity.filter(({ valid }) => valid)).toEqual([]);

  release();
  await expect(app.problems).toContainText("1 error");
  expect((await heard(page)).change.at(-1).diagnostics).toContainEqual(expect.objectContaining({ path: "resources.api.properties.name", severity: "error" }));
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Backspace");
  await expect.poll(async () => (await heard(page)).change.at(-1)).toMatchObject({ value: design, valid: true });
});

for (const [what, files] of [["checker", CHECKER], ["policy's reader", "**/parts/policy*.wasm"]]) {
  test(`under a policy, no field is drawn before the ${what} can say which are locked`, async ({ app, page }) => {
    const release = await hold(page, files);
    const policy = { version: 1, fields: [{ type: "cpln:Workload", path: "name", equals: "api" }] };
    const asked = page.waitForRequest(files);
    await give(app, { policy, value: design });
    await asked;
    await expect(app.outline).toContainText("Workload");
    await expect(app.form.locator("input")).toHaveCount(0);
    await expect(app.element.locator(".policy-fault")).toHaveCount(0);
    release();
    await expect(box(app, "name")).not.toBeEditable();
    await expect(box(app, "gvc")).toBeEditable();
    expect((await heard(page)).error).toEqual([]);
  });
}

test("rules that do not load give an error and no verdict, and the edits made meanwhile are judged at the next try", async ({ app, page, tolerated }) => {
  tolerated.push(/503|WebAssembly/);
  await page.route(CHECKER, (route) => route.fulfill({ status: 503 }));
  await give(app, { value: design });
  await expect(app.problems).toHaveText("Not checked");
  await box(app, "name").fill("api_X");
  expect((await app.diagnostics()).map(({ code }) => code)).toEqual(["catalog/not-loaded"]);
  await expect(app.element.evaluate((designer) => designer.export("typescript"))).rejects.toThrow("did not load");
  await page.unroute(CHECKER);
  await app.button("Try again", app.element.locator(".subject")).click();
  await expect(app.problems).toContainText("1 error");
});

test("a text or a stack's file that does not parse gets its cause, though it came before the checker", async ({ app, page }) => {
  const broken = 'name: shop\nruntime: yaml\ndescription: "open\n';
  const release = await hold(page, CHECKER);
  await give(app, { value: broken });
  await expect(app.problems).toHaveText("Checking…");
  release();
  const [{ message }] = await app.diagnostics();
  expect(message).toMatch(/quote/);
  await expect.poll(async () => (await heard(page)).error).toEqual([{ message: `Line 3: ${message}` }]);

  await give(app, { stacks: { dev: 'config:\n  shop:tag: "open\n' }, value: design });
  expect((await app.diagnostics()).find(({ file }) => file === "Pulumi.dev.yaml").message).toMatch(/quote/);
});

test("a dialog that is slow to come takes no keys from a field, and can be called off", async ({ app, page }) => {
  const release = await hold(page, CHECKER);
  await give(app, { value: design });
  await app.button("Save").click();
  const waiting = app.element.getByRole("alertdialog", { name: "Loading…" });
  await expect(waiting).toBeVisible();
  await page.keyboard.press("Escape");
  await box(app, "name").press("End");
  await page.keyboard.type("-a");
  release();
  await expect(app.problems).not.toContainText("Checking");
  await page.keyboard.type("b");
  await expect(box(app, "name")).toHaveValue("api-ab");
  await expect(app.dialog).toHaveCount(0);
  await app.button("Save").click();
  await expect(app.dialog).toBeVisible();
  await expect(waiting).toHaveCount(0);
});

test("a share link stays in the address bar until it has been opened", async ({ app, page, browser }) => {
  await app.open(design);
  await app.element.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("dialog").getByRole("textbox").inputValue();
  const reader = await browser.newPage({ serviceWorkers: "block" });
  await reader.route(CHECKER, (route) => route.fulfill({ status: 503 }));
  await reader.goto(link);
  await expect(reader.getByText("Reload to try again")).toBeVisible();
  await reader.unroute(CHECKER);
  await reader.reload();
  await expect.poll(() => new App(reader).text()).toBe(design);
  expect(reader.url()).not.toContain("#");
  await reader.close();
});

test("the page says that it is loading before any script has come", async ({ page }) => {
  const release = await hold(page, "**/*.js");
  await page.goto("./", { waitUntil: "commit" });
  const loading = page.getByText("Loading the designer…").first();
  await expect(loading).toBeVisible();
  release();
  await expect(page.getByRole("button", { name: "Blank design" })).toBeVisible();
  await expect(loading).toBeHidden();
});

test("each Brotli copy holds its file, and no file that a deployment edits has one", () => {
  const copies = readdirSync(builtSite(), { recursive: true }).filter((name) => name.endsWith(".br"));
  expect(copies).toEqual(expect.arrayContaining(["stackform-app_bg.wasm.br", "element.js.br", "catalog/cpln/bundle.json.br"]));
  expect(copies.filter((name) => /stackform\.json|\.ya?ml|\.html/.test(name))).toEqual([]);
  const read = (name) => readFileSync(join(builtSite(), name));
  expect(copies.filter((name) => !brotliDecompressSync(read(name)).equals(read(name.slice(0, -3))))).toEqual([]);
});

/** These two targets are not met yet, and the benchmark fails on them. Here they may only not grow. */
const CEILINGS = { key: 670, verdict: 965 };

test("no load has grown past its limit", async ({ browser }) => {
  const limit = ([stage, target]) => [stage, { ...target, kibibytes: CEILINGS[stage] ?? target.kibibytes }];
  const limits = Object.fromEntries(Object.entries(LOAD_TARGETS).map(limit));
  expect(missedLoads(await measureLoads(browser, builtSite()), limits)).toEqual([]);
});
