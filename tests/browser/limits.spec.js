// The page at and past each limit. Its modules cannot grow past 1 GiB, so what works here fits in that.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

import { REFUSED_IN_THE_PAGE } from "../limits/cases.js";
import * as make from "../limits/inputs.js";
import { expect, fixture, test } from "./harness.js";
import { builtSite } from "./site.js";

const MIB = 1 << 20;
const shop = fixture("shop.yaml");

/** The most bytes that a module's own memory may have. */
function maximumMemory(module) {
  let at = 8;
  const number = () => {
    let value = 0;
    for (let scale = 1, more = true; more; scale *= 128, at += 1) {
      value += (module[at] % 128) * scale;
      more = module[at] >= 128;
    }
    return value;
  };
  const MEMORY_SECTION = 5;
  while (at < module.length) {
    const [section, size] = [number(), number()];
    if (section === MEMORY_SECTION) {
      const [, hasMaximum, , pages] = [number(), number(), number(), number()];
      return hasMaximum ? pages * 65536 : Infinity;
    }
    at += size;
  }
}

/** By way of the disk, which takes a file of any size. */
async function pickBig(app, text, name) {
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  await app.element.locator("input[type=file]").setInputFiles(path);
}

test("the module declares 1 GiB as its maximum memory", () => {
  expect(maximumMemory(readFileSync(join(builtSite(), "stackform-app_bg.wasm")))).toBe(1024 * MIB);
});

for (const [name, text, limit, file] of REFUSED_IN_THE_PAGE) {
  test(`${name}: the file is refused by its limit, and the open design stays`, async ({ app }) => {
    await app.open(shop);
    await pickBig(app, text(), file ?? "Pulumi.yaml");
    await expect(app.dialog.getByRole("alert")).toContainText(limit);
    expect(await app.text()).toBe(shop);
  });
}

test("a short link that stands for too much is refused, and the open design stays", async ({ app, page }) => {
  await app.open(shop);
  for (const [text, limit] of [[make.aliases(), "500,000 nodes"], [make.multipliedLists(40), "1,000,000 nodes"]]) {
    await page.goto(`./#design=1.${deflateSync(text).toString("base64url")}`);
    await expect(page.getByRole("alert")).toContainText(limit);
    await app.button("Dismiss").click();
    expect(await app.text()).toBe(shop);
  }
});

test("types that double are drawn only as deep as the design goes", async ({ app }) => {
  await app.visit();
  await app.pickMany({ "Pulumi.yaml": make.pen("{l: {}}"), "zoo.json": make.doublingSchema(false) });
  await expect.poll(() => app.codes()).toEqual(["pulumi/types-only", ...Array(3).fill("pulumi/required")]);
  await expect(await app.reveal("resources.pen.properties.a.l.r")).toBeVisible();
});

test.describe("large files", () => {
  test.skip(!process.env.STACKFORM_FULL, "They take a release build: cargo xtask test --full browser");
  test.describe.configure({ timeout: 300_000 });
  const patiently = expect.configure({ timeout: 120_000 });
  const length = (app) => app.element.evaluate((designer) => designer.value.length);

  for (const [name, text] of [
    ["8 MiB", () => make.ofBytes(8 * MIB)],
    ["128 levels", () => make.ofDepth(128)],
    ["500,000 nodes", () => make.ofNodes(500_000)],
    ["250,000 references", () => make.references(250_000)],
  ]) {
    test(`a design of ${name} opens, is checked and exports`, async ({ app }) => {
      await app.visit();
      await pickBig(app, text(), "Pulumi.yaml");
      await patiently.poll(() => length(app)).toBe(text().length);
      const outcome = await app.element.evaluate(async (designer) => ({
        errors: (await designer.validate()).filter(({ severity }) => severity === "error"),
        files: Object.keys(await designer.export("typescript")),
      }));
      expect(outcome).toEqual({ errors: [], files: expect.arrayContaining(["index.ts"]) });
    });
  }

  for (const [name, text] of [["8 MiB", () => make.manifestsOfBytes(8 * MIB)], ["nearly 500,000 nodes", () => make.manifestOfKeys(249_900)]]) {
    test(`manifests of ${name} are imported`, async ({ app }) => {
      await app.visit();
      await pickBig(app, text(), "in.yaml");
      await app.dialog.getByRole("button", { name: /^Import [\d,]+ resource/ }).click({ timeout: 120_000 });
      await patiently.poll(() => length(app)).toBeGreaterThan(2 * MIB);
    });
  }

  for (const [name, text] of [["128 MiB", () => make.schemaOfBytes(128 * MIB)], ["nearly 750,000 objects", () => make.schemaOfObjects(740_000)]]) {
    test(`a schema of ${name} loads`, async ({ app }) => {
      await app.open(make.pen("[]"));
      await pickBig(app, text(), "zoo.json");
      await patiently.poll(() => app.codes()).toEqual(["pulumi/type"]);
    });
  }

  for (const [text, limit] of [[make.schemaOfOneList, "500,000 values"], [() => make.schemaOfObjects(1_000_000), "750,000"]]) {
    test(`a schema past the limit of ${limit} is refused, and the open design stays`, async ({ app }) => {
      await app.open(shop);
      await pickBig(app, text(), "zoo.json");
      await patiently(app.dialog.getByRole("alert")).toContainText(limit);
      expect(await app.text()).toBe(shop);
    });
  }
});
