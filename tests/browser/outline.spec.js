import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");

async function rename(app, name) {
  await app.button("Rename").click();
  await expect(app.dialog.getByLabel("New name")).toBeFocused();
  await app.page.keyboard.type(`${name}\n`);
}

test("a resource is added from the keyboard, and its gaps do not shout", async ({ app, page }) => {
  await app.start("Blank design");
  await app.button("Add a resource").click();
  await page.keyboard.type("cpln:workload");
  await expect(app.dialog.getByRole("option").first()).toContainText("cpln:Workload");
  await page.keyboard.press("Enter");
  await expect(app.heading).toBeFocused();
  expect((await app.design()).resources.workload.type).toBe("cpln:Workload");
  await expect(app.problems).toContainText("to fill in");
  await expect(app.outline.locator("[data-tone=pending]")).toBeVisible();
  await app.button("Export").click();
  await expect(app.dialog.getByRole("alert")).toContainText("error");
});

test("a lookup is added as a variable", async ({ app }) => {
  await app.start("Blank design");
  await app.add("cpln:getGvc");
  expect((await app.design()).variables["existing-gvc"]["fn::invoke"].function).toBe("cpln:getGvc");
  await expect(app.outline.getByRole("heading", { name: "Lookups" })).toBeVisible();
});

test("renaming an opened resource moves its references and offers an alias", async ({ app }) => {
  await app.open(shop);
  await app.select("shop");
  await rename(app, "api");
  await expect(app.dialog.getByRole("alert")).toContainText("already in use");
  await expect(app.dialog).toContainText("Pulumi would delete it");
  await app.dialog.getByLabel("New name").fill("store");
  await app.button("Rename", app.dialog).click();
  await expect(app.heading).toHaveText("store");
  const { resources, outputs } = await app.design();
  expect([resources.api.properties.gvc, outputs.gvc]).toEqual(["${store.name}", "${store.name}"]);
  expect(resources.store.options).toEqual({ aliases: [{ name: "shop" }] });

  await app.page.keyboard.press("Control+z");
  await expect(app.heading).toHaveText("shop");
  expect(await app.text()).toBe(shop);
});

test("a resource made here is renamed with no alias", async ({ app }) => {
  await app.open(shop);
  await app.select("api");
  await app.button("Duplicate").click();
  await expect(app.heading).toHaveText("api-copy");
  await rename(app, "worker");
  await expect(app.heading).toHaveText("worker");
  const { api, worker } = (await app.design()).resources;
  expect(worker.properties.containers).toEqual(api.properties.containers);
  expect(worker.options).toBeUndefined();
});

test("deleting asks only when something refers to the resource", async ({ app }) => {
  await app.open(shop);
  await app.select("api");
  await app.button("Delete").first().click();
  await expect(app.heading).toHaveText("shop");
  await expect(app.toast).toContainText("Deleted api");
  await app.button("Undo").click();
  expect(await app.text()).toBe(shop);

  await app.select("shop");
  await app.button("Delete").first().click();
  await expect(app.dialog.getByRole("listitem")).toHaveCount(2);
  await app.button("Delete", app.dialog).click();
  expect(Object.keys((await app.design()).resources)).toEqual(["api"]);
  await expect(app.problems).toContainText("2 errors");
});

test("problems are counted in the outline, explained and fixed from the list", async ({ app }) => {
  await app.open(shop.replace("cpu: 250m", "cpus: 250m").replace("gvc: ${shop", "gvc: ${shpo"));
  await expect(app.outline.getByRole("button", { name: /^api .*2 errors/ })).toBeVisible();
  await app.problems.getByRole("button", { name: "2 errors" }).click();
  const mistyped = app.problems.getByRole("listitem").filter({ hasText: '"cpus"' });
  await app.button("Why?", mistyped).click();
  await expect(mistyped).toContainText("pulumi/unknown-property");
  await app.button("Use cpu").first().click();
  await app.button("Use shop", app.problems).click();
  await expect(app.problems).toContainText("No problems");
  expect(await app.text()).toBe(shop);
});

test("names are shown as text", async ({ app }) => {
  const name = "<img src=x onerror=alert(1)>";
  await app.open(`name: x\nruntime: yaml\nresources:\n  ${name}:\n    type: <b>odd</b>\n`);
  await app.select(name);
  await expect(app.element.locator("img[src=x], b")).toHaveCount(0);
});
