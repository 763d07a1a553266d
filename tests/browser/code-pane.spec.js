import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");

test("the form locks while the YAML does not parse, and points at the line", async ({ app, page }) => {
  await app.open(shop);
  await app.caretAfter("memory: 256Mi");
  await page.keyboard.type(": x");
  await expect(app.button("Rename")).toBeDisabled();
  expect(await app.diagnostics()).toMatchObject([{ line: 25, severity: "error" }]);
  await expect(app.yaml.locator(".cm-line:has(.cm-lintRange-error)")).toContainText("256Mi: x");
  await app.button("Go to line 25").click();
  await expect(app.yaml).toBeFocused();
  for (let key = 0; key < 3; key++) await page.keyboard.press("Backspace");
  await expect(app.button("Rename")).toBeEnabled();
  expect(await app.text()).toBe(shop);
});

test("a syntax error in one declaration leaves the problems of the others", async ({ app, page }) => {
  const text = shop.replace("cpu: 250m", "cpus: 250m");
  const lineOf = (words) => text.split("\n").findIndex((line) => line.includes(words)) + 1;
  await app.open(text);
  await app.caretAfter("type: cpln:Gvc");
  await page.keyboard.type(": x");
  await expect(app.button("Rename")).toBeDisabled();
  expect(await app.diagnostics()).toMatchObject([
    { line: lineOf("cpln:Gvc"), code: "pulumi/unreadable", path: "resources.shop" },
    { line: lineOf("cpus"), code: "pulumi/unknown-property" },
  ]);
  await expect(app.yaml.locator(".cm-lintRange-error")).toHaveText([": x", "cpus"]);

  await app.element.locator(".problems-bar > button", { hasText: "1 more problem" }).click();
  const rows = app.element.locator(".problems-list .problem:visible");
  await expect(rows).toContainText([`Line ${lineOf("cpln:Gvc")}`, `Line ${lineOf("cpus")}`]);
  await expect(app.button("Use cpu")).toHaveCount(0);
  await rows.last().locator(".problem-text").click();
  await expect(app.yaml).toBeFocused();

  await page.keyboard.press("Control+z");
  expect(await app.text()).toBe(text);
  await expect(app.button("Use cpu").first()).toBeEnabled();
});

test("a host's text that has never parsed is checked once its provider is there", async ({ app }) => {
  await app.open("name: empty\nruntime: yaml\n");
  const text = `name: a\nvariables:\n  a: [\nresources:\n  shop: {type: "cpln:Gvc", properties: {name: shop, locations: [aws-eu-central-1], colour: red}}\n`;
  await app.element.evaluate((designer, value) => (designer.value = value), text);
  expect(await app.codes()).toEqual(["pulumi/unreadable", "pulumi/unknown-property"]);
  expect(await app.text()).toBe(text);
});

test("a text that has never parsed shows no form for the declaration that its error cuts short", async ({ app }) => {
  await app.open("name: empty\nruntime: yaml\n");
  await app.element.evaluate((designer, value) => (designer.value = value), shop.replace("type: cpln:Workload", "type: cpln:Workload: x"));
  await expect(app.outline).toContainText("shop");
  await expect(app.outline).not.toContainText("No type");
});

test("one history covers the code pane and everything else", async ({ app, page }) => {
  await app.open(shop);
  await app.select("api");
  await app.button("Duplicate").click();
  const duplicated = await app.text();
  await app.caretAfter("api-copy:");
  await page.keyboard.type(" # two");
  const typed = await app.text();
  expect(typed).toBe(duplicated.replace("api-copy:", "api-copy: # two"));

  for (const [keys, text] of [["z", duplicated], ["z", shop], ["Shift+z", duplicated], ["y", typed]]) {
    await page.keyboard.press(`Control+${keys}`);
    expect(await app.text()).toBe(text);
  }
  await expect(app.yaml).toContainText("api-copy: # two");
});

test("a mistake is marked where it stands, after text of any width, and fixed from there", async ({ app }) => {
  const text = `# é 🙂\n${shop}`.replaceAll("\n", "\r\n");
  await app.open(text.replace("cpu: 250m", "cpus: 250m"));
  const mark = app.yaml.locator(".cm-lintRange-error");
  await expect(mark).toHaveText("cpus");
  await mark.hover();
  await app.element.locator(".cm-diagnosticAction", { hasText: "Use cpu" }).click();
  await expect(mark).toHaveCount(0);
  expect(await app.text()).toBe(text);
});

test("properties, choices and references are completed", async ({ app, page }) => {
  // The last list stays on screen, disabled, until the next is ready, and "true" is in its details.
  const list = app.element.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
  const accept = async (label) => {
    const before = await app.text();
    await list.locator(".cm-completionLabel", { hasText: new RegExp(`^${label}$`) }).click();
    await expect.poll(() => app.text()).not.toBe(before);
  };
  await app.open(shop);
  await app.caretAfter("memory: 256Mi");
  await page.keyboard.type("\ninher");
  await accept("inheritEnv");
  await accept("true");
  await app.caretAfter("outputs:");
  await page.keyboard.type("\nlink: ${ap");
  await accept("api");
  await page.keyboard.type(".selfL");
  await accept("selfLink");
  const { resources, outputs } = await app.design();
  expect([resources.api.properties.containers[0].inheritEnv, outputs.link]).toEqual([true, "${api.selfLink}"]);
});

test("the caret turns the form to its resource and keeps the focus", async ({ app }) => {
  await app.open(shop);
  await app.caretAfter("locations:");
  await expect(app.heading).toHaveText("shop");
  await app.caretAfter("minScale");
  await expect(app.heading).toHaveText("api");
  await expect(app.yaml).toBeFocused();
});

test("Tab passes through the editor, and indents once the user is at work in it", async ({ app, page }) => {
  await app.open(shop);
  await app.yaml.press("Tab");
  await expect(app.yaml).not.toBeFocused();
  expect(await app.text()).toBe(shop);
  await app.caretAfter("locations:");
  await page.keyboard.press("Tab");
  expect(await app.text()).toBe(shop.replace("locations:", "  locations:"));
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(app.yaml).not.toBeFocused();
});

test("the pane can be resized and put away", async ({ app, page }) => {
  await app.open(shop);
  const width = async () => (await app.element.locator(".code-pane").boundingBox()).width;
  const before = await width();
  const splitter = app.element.getByRole("separator", { name: "Width of the code pane" });
  await splitter.press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(before);
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(1040, 400);
  await page.mouse.up();
  await expect.poll(width).toBeCloseTo(400, 0);
  await splitter.dblclick();
  await expect.poll(width).toBeGreaterThan(500);
  await app.button("Code pane").click();
  await expect(app.yaml).toBeHidden();
});

test("at 400 px the panes take turns, and nothing overflows", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await app.open(shop);
  await expect(app.outline).toBeHidden();
  await app.button("Outline").click();
  await app.select("shop");
  await expect(app.outline).toBeHidden();
  await app.button("Code").click();
  await expect(app.yaml).toBeVisible();
  await expect(app.heading).toBeHidden();
  for (const name of ["New", "Save", "Undo", "Export"]) await expect(app.button(name)).toBeInViewport({ ratio: 1 });
});

test("the end of a long line can be scrolled to, while it is typed in the form and after", async ({ app, page }) => {
  const hiddenWidth = () =>
    app.yaml.evaluate((content) => {
      const range = document.createRange();
      range.selectNodeContents([...content.children].find((line) => line.textContent.includes("image:")));
      const scroller = content.parentElement;
      scroller.scrollLeft = scroller.scrollWidth;
      return range.getBoundingClientRect().right - scroller.getBoundingClientRect().right;
    });
  await app.open(shop.replace(":${tag} # pinned", ":1"));
  for (const text of ["x".repeat(120), "界".repeat(120)]) {
    await app.reveal("resources.api.properties.containers[0].image");
    await page.keyboard.insertText(text);
    await expect(app.yaml).toContainText(text);
    expect(await hiddenWidth()).toBeLessThan(0);
    await app.reveal("resources.api.properties.containers[0].cpu");
    expect(await hiddenWidth()).toBeLessThan(0);
  }
});

test("a long text that arrives while its pane is out of sight is not drawn whole", async ({ app, page }) => {
  const variables = Array.from({ length: 2000 }, (_, index) => `  name${index}: value\n`).join("");
  await app.open("name: short\nruntime: yaml\n");
  await expect(app.yaml).toBeVisible();
  await page.setViewportSize({ width: 400, height: 800 });
  await expect(app.yaml).toBeHidden();
  await app.element.evaluate(async (designer, value) => {
    // The editor learns that it is hidden a moment after the page does.
    await new Promise((resolve) => setTimeout(resolve, 300));
    designer.value = value;
  }, `name: long\nruntime: yaml\nvariables:\n${variables}`);
  const lines = app.element.locator(".cm-line");
  await expect(lines.first()).toHaveText("name: long");
  expect(await lines.count()).toBeLessThan(400);
  await page.setViewportSize({ width: 1440, height: 900 });
  await app.caretAfter("name3: value");
  await page.keyboard.type("s");
  expect((await app.design()).variables.name3).toBe("values");
});
