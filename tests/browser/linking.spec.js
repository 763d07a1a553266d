// The ways to a field: search, the problems list, the code pane and reveal().

import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");
const focused = (app) => app.form.locator(":focus");

test("search finds a field from the keyboard, and typing there is one undo step", async ({ app, page }) => {
  await app.open(shop);
  await app.select("Outputs");
  await page.keyboard.press("Control+k");
  await expect(page.getByLabel("Search fields")).toBeFocused();
  await page.keyboard.type("maxScale");
  await expect(page.getByRole("option", { selected: true }).first()).toContainText(/api › .*6/);
  await page.keyboard.press("Enter");
  await expect(focused(app)).toHaveValue("6");
  await focused(app).selectText();
  await page.keyboard.type("120");
  expect(await app.text()).toBe(shop.replace("maxScale: 6", "maxScale: 120"));
  await page.keyboard.press("Control+z");
  expect(await app.text()).toBe(shop);
  await expect(focused(app)).toHaveValue("6");
});

test("a search with no match says so, and Escape clears it", async ({ app, page }) => {
  await app.open(shop);
  await page.getByLabel("Search fields").fill("zzzz");
  await expect(page.getByText("No field has that name or value.")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByLabel("Search fields")).toHaveValue("");
});

test("a problem leads to its field", async ({ app }) => {
  await app.open(shop.replace("number: 8080", "number: 99999"));
  await app.select("Config");
  await app.problems.getByRole("button", { name: /^api › Containers/ }).click();
  await expect(focused(app)).toHaveValue("99999");
});

test("the focused field's lines are tinted, and follow what is typed", async ({ app, page }) => {
  await app.open(shop.replaceAll("\n", "\r\n"));
  await expect(await app.reveal("resources.api.properties.options.autoscaling.minScale")).toHaveValue("2");
  const linked = app.yaml.locator(".code-linked");
  await expect(linked).toHaveText(["minScale: 2"]);
  await focused(app).selectText();
  await page.keyboard.type("3");
  await expect(linked).toHaveText(["minScale: 3"]);
  await expect(app.reveal("resources..api")).rejects.toThrow("is not a path");
});

test("the form follows what is typed in the YAML pane", async ({ app, page }) => {
  await app.open(shop);
  await app.caretAfter("maxScale: 6");
  await page.keyboard.type("0");
  await expect(app.form.getByLabel("Maximum replicas", { exact: true })).toHaveValue("60");
});

test("the caret opens its field's section in the form", async ({ app }) => {
  await app.open(shop);
  await app.caretAfter("minScale");
  await expect(app.form.getByRole("tab", { selected: true })).toContainText("Scaling");
  await expect(app.yaml).toBeFocused();
});

test("reveal() brings the form forward in a narrow element", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await app.open(shop);
  await app.button("Code").click();
  await expect(await app.reveal("resources.shop.properties.name")).toHaveValue("shop");
});
