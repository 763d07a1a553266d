// How the time of what users do in the page grows with a design.

import assert from "node:assert/strict";

import { addresses, appsOnGke, subnets, workloads } from "./designs.js";
import { missedOf, row } from "./report.js";

const MAX_RATIO = 12;
/** The first run also fetches the action's code. */
const RUNS = 3;

/** `subject` is a resource that each size has, `field` a text in it, and `tab` another of its tabs. */
const CASES = [
  {
    name: "Control Plane workloads",
    make: workloads,
    few: 100,
    subject: "service-7",
    field: "containers[0].env.SETTING_0",
    tab: "Firewall",
    views: ["Overview", "Reach", "Probes", "Capacity", "Changes"],
  },
  {
    name: "apps of six objects on GKE",
    make: appsOnGke,
    few: 20,
    subject: "app-7-deployment",
    field: "spec.template.spec.containers[0].name",
    tab: "Options",
    views: ["Overview", "Reach", "Probes", "Capacity", "Changes"],
  },
  { name: "subnets", make: subnets, few: 50, subject: "subnet-7", field: "region", tab: "Options", views: ["Overview"] },
  { name: "VMware addresses", make: addresses, few: 100, subject: "pool-7", field: "name", tab: "Options", views: ["IP plan"] },
];

/** In the page: gives `window.time` the milliseconds that an action takes, until its result has been painted. */
async function install() {
  await customElements.whenDefined("stackform-designer");
  const designer = document.querySelector("stackform-designer");
  await designer.ready;
  const find = (selector, text) => [...designer.shadowRoot.querySelectorAll(selector)].find((one) => !text || one.textContent === text);
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const until = async (isDone) => {
    const deadline = performance.now() + 60_000;
    for (await frame(); !isDone(); await frame()) {
      if (performance.now() > deadline) throw new Error(`The page never got to ${isDone}`);
    }
  };
  const timed = async (act, isDone) => {
    await frame();
    const start = performance.now();
    await act();
    await until(isDone);
    // A view may draw its frame first, and its answer a few frames later.
    const count = () => designer.shadowRoot.querySelectorAll(".form-pane *").length;
    let [end, drawn] = [performance.now(), count()];
    for (let quietFrames = 0; quietFrames < 4; quietFrames += 1) {
      await frame();
      if (count() !== drawn) [end, drawn, quietFrames] = [performance.now(), count(), 0];
    }
    return end - start;
  };
  const go = (name) => (find(".outline-entry", name) ?? find(".outline .truncate", name)).click();
  const isAt = (name) => find(".heading h2", name) && find(".form-body > *, .view > *");
  const leave = () => timed(() => go("Project"), () => isAt("Project"));
  const edit = async (act) => {
    let isJudged = false;
    designer.addEventListener("change", () => (isJudged = true), { once: true });
    return timed(act, () => isJudged);
  };
  const showCode = (value) => Object.assign(find(".code-formats select"), { value }).dispatchEvent(new Event("change", { bubbles: true }));
  const typeKey = () => document.execCommand("insertText", false, "k");

  window.time = {
    async open(text) {
      await timed(() => (designer.value = "name: empty\nruntime: yaml\n"), () => find(".cm-line", "name: empty"));
      return timed(() => Object.assign(designer, { value: text }).validate(), () => find(".cm-line", "name: scale"));
    },
    async select(name) {
      await leave();
      return timed(() => go(name), () => isAt(name));
    },
    async tab([path, title]) {
      await designer.reveal(path);
      return timed(() => find("[role=tab]", title).click(), () => find("[role=tab][aria-selected=true]", title));
    },
    async typeInForm(path) {
      await designer.reveal(path);
      return edit(typeKey);
    },
    typeInYaml: () => edit(typeKey),
    async undo(path) {
      await this.typeInForm(path);
      return edit(() => find("button[aria-label^=Undo]").click());
    },
    async preview() {
      const before = find('[aria-label="Generated code"]')?.textContent;
      window.language = window.language === "typescript" ? "python" : "typescript";
      const isNew = (code) => code?.includes("pulumi") && code !== before;
      return timed(() => showCode(window.language), () => isNew(find('[aria-label="Generated code"]')?.textContent));
    },
  };
}

/** The least time of each action, by its name. */
async function timeActions(browser, url, { make, subject, field, tab, views }, count) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  await page.evaluate(install);
  const times = {};
  const time = async (name, action, argument) => {
    for (let run = 0; run < RUNS; run += 1) {
      const taken = await page.evaluate(([action, argument]) => window.time[action](argument), [action, argument]);
      times[name] = Math.min(times[name] ?? Infinity, taken);
    }
  };
  const path = `resources.${subject}.properties.${field}`;
  await time("open", "open", make(count));
  await time("go to a resource", "select", subject);
  await time("go to a tab", "tab", [path, tab]);
  await time("a key in the form", "typeInForm", path);
  await page.locator(".code-linked").first().click({ position: { x: 12, y: 8 } });
  await page.keyboard.press("End");
  if ((await page.locator(".code-linked").first().textContent()).endsWith("}")) await page.keyboard.press("ArrowLeft");
  await time("a key in the YAML pane", "typeInYaml");
  await time("undo", "undo", path);
  for (const view of views) await time(view, "select", view);
  await page.evaluate((subject) => window.time.select(subject), subject);
  await time("export preview", "preview");
  await page.close();
  assert.deepEqual(errors, []);
  return times;
}

export async function actions(browser, url) {
  const bounds = {};
  for (const design of CASES) {
    const sizes = [design.few, design.few * 10];
    const [few, many] = [await timeActions(browser, url, design, sizes[0]), await timeActions(browser, url, design, sizes[1])];
    console.log(`\nIn the page with so many ${design.name}, ms`);
    row("", ...sizes, "ratio");
    for (const action of Object.keys(few)) {
      const ratio = many[action] / few[action];
      row(action, few[action].toFixed(0), many[action].toFixed(0), `${ratio.toFixed(1)}x`);
      bounds[`${action}, with ten times the ${design.name}, in at most ${MAX_RATIO} times the time`] = ratio <= MAX_RATIO;
    }
  }
  return missedOf(bounds);
}
