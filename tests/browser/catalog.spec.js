import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");

test("a design loads its own provider's catalog, and no exporter", async ({ app, page }) => {
  const paths = [];
  page.on("request", (request) => paths.push(request.url().split("/stackform/")[1]));
  await app.open(shop);
  await expect(app.problems).toContainText("No problems");
  expect(paths.filter((path) => /bundle|engine|worker/.test(path))).toEqual(["catalog/cpln/bundle.json"]);
});

test("there is no verdict until the catalog has loaded", async ({ app, page }) => {
  const held = new Promise((resolve) => page.route("**/bundle.json", resolve));
  await app.visit();
  await app.pick(shop.replace("cpu: 250m", "cpus: 250m"));
  await expect(app.problems).toHaveText(/Checking…/);
  const codes = app.codes();
  await (await held).continue();
  expect(await codes).toEqual(["pulumi/unknown-property"]);
});

test("a failed load is said, is never valid, and can be tried again", async ({ app, page, tolerated }) => {
  tolerated.push(/status of 503/);
  await page.route("**/bundle.json", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await app.open(shop);
  await expect(page.getByText("The cpln catalog could not be loaded: the server answered 503.")).toBeVisible();
  await expect(app.problems).toContainText("Not checked");
  expect(await app.diagnostics()).toMatchObject([{ code: "catalog/not-loaded", severity: "error" }]);
  await expect(app.element.evaluate((designer) => designer.export("yaml"))).rejects.toThrow("could not be loaded");
  await app.button("Try again").click();
  await expect(app.problems).toContainText("No problems");
});
