// What a release site makes a new visitor load, and the targets for that. docs/performance.md gives the method.

import { setTimeout as pause } from "node:timers/promises";

import { App } from "./harness.js";
import { serveMetered } from "./metered-site.js";

export const LOAD_TARGETS = {
  key: { name: "until a form takes a key", kibibytes: 450, requests: 15 },
  verdict: { name: "until the first verdict", kibibytes: 750 },
  export: { name: "more for the first export", kibibytes: 500 },
  import: { name: "more for the first import", kibibytes: 500 },
};

export const DESIGN = `name: shop
runtime: yaml
resources:
  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: shop
      type: standard
      containers:
        - name: app
          image: registry.example.com/app:1.4.2
          env:
            SETTING_0: value
`;
const COMPOSE = 'services:\n  web:\n    image: ghcr.io/acme/web:1.4\n    ports: ["8080:8080"]\n    environment: {MODE: live}\n';

const POLL_MS = 25;
/** Counted in answers from the page, not in time, so that a busy page is not taken for a waiting one. */
const POLLS_BEFORE_RELEASE = 16;
const QUIET_MS = 600;
const DEADLINE_MS = 60_000;

export const kibibytes = (files) => Math.ceil(files.reduce((sum, { bytes }) => sum + bytes, 0) / 1024);

/** Waits for `isDone`. The site gives what it holds back only when the page has stopped short of that. */
async function until(site, goal, isDone) {
  const deadline = performance.now() + DEADLINE_MS;
  let stalls = 0;
  while (!(await isDone())) {
    if (performance.now() > deadline) throw new Error(`The page never got to ${goal}.`);
    stalls = site.isAwaited() && stalls < POLLS_BEFORE_RELEASE ? stalls + 1 : 0;
    if (stalls === POLLS_BEFORE_RELEASE) site.release();
    await pause(POLL_MS);
  }
}

async function untilQuiet(site) {
  for (let count; count !== site.served().length; await pause(QUIET_MS)) count = site.served().length;
}

/**
 * Visits the site with a design, goes to the first env value of its first workload as a user would, and presses a key.
 * Resolves once that is in the element's `value`.
 */
export async function visitAndType(page, site, design = DESIGN) {
  await page.addInitScript(async (text) => {
    await customElements.whenDefined("stackform-designer");
    const designer = document.querySelector("stackform-designer");
    designer.addEventListener("change", ({ detail }) => (window.isValid = detail.valid));
    designer.value = text;
  }, design);
  await page.goto(site.url, { waitUntil: "commit" });
  const app = new App(page);
  const tab = app.form.locator("[role=tab]", { hasText: "Containers" });
  await until(site, "the form", () => tab.isVisible());
  await tab.click();
  const box = app.form.locator('input[aria-label="Value of SETTING_0"]:read-write').first();
  await until(site, "an env value that can be typed in", () => box.isVisible());
  const typed = `${await box.inputValue()}k`;
  await box.press("End");
  await box.press("k");
  await until(site, "a value that holds the key", async () => (await app.text()).includes(typed));
  return app;
}

async function exportProject(app) {
  await app.button("Export").click();
  await app.dialog.getByRole("radio", { name: "TypeScript" }).check();
  await app.download(app.button("Download project (.zip)"));
}

async function importCompose(app, site) {
  await app.drop({ "compose.yaml": COMPOSE });
  await app.dialog.getByRole("button", { name: /^(Import|Add) \d+ resource/ }).click();
  await until(site, "the imported design", async () => (await app.text()).includes("acme/web"));
  await app.diagnostics();
}

/** A first visit, and then `job`. Gives the files of each stage. */
async function visit(browser, site, holdsBack, job) {
  // The service worker would fetch the whole site behind the page.
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  try {
    site.forget();
    site.hold(holdsBack);
    const app = await visitAndType(page, site);
    const key = site.served();
    await until(site, "a verdict", () => page.evaluate(() => window.isValid));
    const verdict = site.served();
    site.hold(false);
    await app.yaml.waitFor();
    await untilQuiet(site);
    const atRest = site.served();
    await job(app, site);
    await untilQuiet(site);
    return { key, verdict, atRest, job: site.served().slice(atRest.length) };
  } finally {
    await page.close();
  }
}

/** The files behind each of `LOAD_TARGETS`, and as `atRest` all that a visit loads unasked. */
export async function measureLoads(browser, directory) {
  const site = await serveMetered(directory);
  try {
    const { job, ...stages } = await visit(browser, site, true, exportProject);
    // Another visit, so that the import gains nothing from what the export fetched.
    return { ...stages, export: job, import: (await visit(browser, site, false, importCompose)).job };
  } finally {
    site.close();
  }
}

/** A sentence for each target that `loads` misses. */
export function missedLoads(loads, targets = LOAD_TARGETS) {
  const missed = [];
  for (const [stage, target] of Object.entries(targets)) {
    const [size, count] = [kibibytes(loads[stage]), loads[stage].length];
    if (size > target.kibibytes) missed.push(`at most ${target.kibibytes} KiB ${target.name}, not ${size}`);
    if (count > (target.requests ?? Infinity)) missed.push(`at most ${target.requests} requests ${target.name}, not ${count}`);
  }
  return missed;
}
