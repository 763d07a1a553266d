import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { parse } from "yaml";

import { App, expect, foreignImage, IMAGE, inCheckout, NAME, policy, read, service, test } from "../browser/hosting.js";
import { checkTypes, installPackage, node } from "./package.js";

const template = parse(read("embed/backstage/template.yaml"));
const { starter } = template.spec.parameters[0].properties.design["ui:options"];
const apps = inCheckout("build/hosts/backstage");
/** Backstage's default, less what it allows from other origins. */
const CSP = "default-src 'self'; script-src 'self' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";

let project;
test.beforeAll(async () => {
  test.setTimeout(600_000);
  project = await installPackage("tests/hosts/backstage");
  node(project, "bundle.js", apps);
});

const json = (body) => (response) => response.setHeader("Content-Type", "application/json").end(JSON.stringify(body));

/** Opens the sample template in the scaffolder's own page. */
async function openTemplate(page, host, system, { options, answers, field } = {}) {
  const { name, title } = template.metadata;
  const steps = structuredClone(template.spec.parameters).map((schema) => ({ title: schema.title, schema }));
  Object.assign(steps[0].schema.properties.design["ui:options"], options);
  Object.assign(steps[0].schema.properties.design, field);
  const { origin } = await host({
    pages: join(apps, system),
    single: true,
    policy: CSP,
    answers: {
      [`/api/scaffolder/v2/templates/default/template/${name}/parameter-schema`]: json({ title, steps }),
      [`/api/catalog/entities/by-name/template/default/${name}`]: json(template),
      "/api/scaffolder/v2/tasks": () => undefined,
      "/stackform/stackform.json": json({ version: 1, policy: parse(policy) }),
      ...answers,
    },
  });
  await page.goto(`${origin}/create/templates/default/${name}`);
  return new App(page);
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const secondStep = (page) => page.getByRole("button", { name: "Review", exact: true });
const fieldError = (page, text) => page.getByText(text).first();

for (const system of ["classic", "new"]) {
  test(`in the ${system} frontend system, an invalid design blocks the step and a valid one is submitted`, async ({ page, host }) => {
    const app = await openTemplate(page, host, system);
    await expect(app.heading).toHaveText("web");
    const [address, stored] = [page.url(), await page.evaluate(() => ({ ...localStorage }))];
    await (await app.reveal(IMAGE)).fill("nginx:1.27");
    await press(page, "Next");
    await expect(fieldError(page, /^Line 12: .*registry\.example\.com/)).toBeVisible();
    await expect(secondStep(page)).toBeHidden();

    await (await app.reveal(IMAGE)).fill("registry.example.com/shop/web:3");
    await page.keyboard.press("Enter");
    await app.reveal(NAME);
    await page.keyboard.press("Home");
    await page.keyboard.type("our-own-");
    await press(page, "Next");
    await press(page, "Back");
    const design = starter.replace("2.4.1", "3").replace("name: web\n", "name: our-own-web\n");
    await expect.poll(() => app.text()).toBe(design);
    expect([page.url(), await page.evaluate(() => ({ ...localStorage }))]).toEqual([address, stored]);

    await press(page, "Next");
    await press(page, "Review");
    await expect(page.getByText("our-own-web")).toHaveCount(0);
    const [task] = await Promise.all([page.waitForRequest("**/v2/tasks"), press(page, "Create")]);
    expect(task.postDataJSON().values).toEqual({ design, language: "typescript" });
  });
}

test("Next waits for the WebAssembly, and judges a starter that nobody has touched", async ({ page, host }) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", async (route) => route.continue(await held));
  await openTemplate(page, host, "classic", { options: { starter: foreignImage } });
  await press(page, "Next");
  await expect(page.getByRole("button", { name: "Next", exact: true })).toBeDisabled();
  release();
  await expect(fieldError(page, /^Line \d+: .*registry\.example\.com/)).toBeVisible();
  await expect(secondStep(page)).toBeHidden();
});

const withPassword = service.replace("cpu: 100m", "env: {DB_PASSWORD: correct-horse-battery}");
for (const [what, options, message] of [
  ["no design", { starter: undefined }, /Choose a starter/],
  ["a secret in plain text", { starter: withPassword }, /^Line \d+: .*secret/i],
  ["a broken policy", { policy: { version: 1, feilds: [] } }, /could not be checked.*feilds/],
  ["a misspelt option", { polcy: {} }, /could not be checked.*polcy/],
  ["a wrong place for the files", { assets: "/nowhere/" }, /could not be checked.*nowhere/],
]) {
  test(`${what} blocks the step, and the field says so`, async ({ page, host, tolerated }) => {
    tolerated.push(/404|MIME type/);
    await openTemplate(page, host, "classic", { options });
    await press(page, "Next");
    await expect(fieldError(page, message)).toBeVisible();
    await expect(secondStep(page)).toBeHidden();
  });
}

test("the field follows Backstage's dark theme", async ({ page, host }) => {
  await page.addInitScript(() => localStorage.setItem("theme", "dark"));
  const app = await openTemplate(page, host, "classic");
  await expect(app.element).toHaveAttribute("theme", "dark");
});

for (const lock of ["ui:readonly", "ui:disabled"]) {
  test(`${lock} makes the designer read-only`, async ({ page, host }) => {
    const app = await openTemplate(page, host, "classic", { field: { [lock]: true } });
    await expect(app.element.getByText("Read-only", { exact: true }).filter({ visible: true })).toBeVisible();
  });
}

test("the back end's action checks again with the server's policy, and writes only inside its workspace", () => {
  const workspace = test.info().outputPath("workspace");
  mkdirSync(workspace, { recursive: true });
  const [step] = template.spec.steps;
  const team = test.info().outputPath("team.yaml");
  writeFileSync(team, `version: 1\nextends: ${pathToFileURL(inCheckout("public/demo/policy.yaml"))}`);
  const act = (input) => {
    const given = JSON.stringify({ ...step.input, design: starter, language: "typescript", ...input });
    return JSON.parse(node(project, "run-action.js", team, workspace, given));
  };
  expect(act({ design: foreignImage }).error).toContain("registry.example.com");
  expect(act({ design: withPassword }).error).toContain("secret in plain text");
  expect(act({ targetPath: "../outside" }).error).toBeDefined();
  expect([readdirSync(workspace), existsSync(join(workspace, "../outside"))]).toEqual([[], false]);
  expect(act({})).toEqual({ id: step.action, files: expect.arrayContaining(["Pulumi.yaml", "index.ts"]) });
  expect(readFileSync(join(workspace, "infra/index.ts"), "utf8")).toContain("new cpln.Workload(");
});

test("the field and the action fit Backstage's types", () => {
  expect(checkTypes(project, "--project", ".")).toBe("");
});
