import { duplicate, expectSaved, expectText, newTab, storedTexts } from "./drafts.js";
import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");

/** Makes the module trap as a panic does, or fail in another way, whenever it is given a text that has these words. */
async function trapOn(page, words, fault = 'throw new WebAssembly.RuntimeError("unreachable");') {
  await page.route("**/stackform-app.js", async (route) => {
    const response = await route.fetch();
    const trap = `import { App as Own } from "./stackform-app.js";
      const { load } = Own.prototype;
      Own.prototype.load = function (text, ...rest) {
        if (text.includes(${JSON.stringify(words)})) ${fault}
        return load.call(this, text, ...rest);
      };`;
    await route.fulfill({ response, body: `${await response.text()}\n${trap}` });
  });
}

test.beforeEach(({ tolerated }) => void tolerated.push(/unreachable/));

test("after a panic the text is shown, can be downloaded, and survives the reload", async ({ app, page }) => {
  const text = `${shop}variables:\n  dbPassword: hunter2\n`;
  await app.open(text);
  await duplicate(app, "api");
  const unsaved = await app.text();
  await page.evaluate(() => void setTimeout(() => reportError(new WebAssembly.RuntimeError("unreachable"))));
  await expect(page.getByRole("heading", { name: "Stackform has stopped" })).toBeFocused();
  expect(String((await app.download(app.button("Download", page))).bytes)).toBe(unsaved);
  await app.button("Reload with this text", page).click();
  await expect(app.outline).toContainText("api-copy");
  await expectText(app, unsaved);
});

test("a design that panics on opening can be mended or left", async ({ app, page }) => {
  await app.open(`${shop}# poison\n`);
  await expectSaved(page);
  await trapOn(page, "poison");
  await page.reload();
  await app.button("Start without it", page).click();
  await expect(page.getByText("Blank design")).toBeVisible();

  await app.button("Designs").click();
  await page.getByRole("button", { name: /^shop/ }).click();
  await page.locator(".rescue textarea").fill(shop);
  await app.button("Reload with this text", page).click();
  await expectSaved(page);
  expect(await storedTexts(page)).toEqual([shop]);
});

test("a draft that freezes the page on opening is shown as text at the next visit", async ({ app, page, context }) => {
  await app.open(`${shop}# poison\n`);
  await expectSaved(page);
  await page.close();
  const frozen = await context.newPage();
  await trapOn(frozen, "poison", 'for (console.log("frozen"); ; );');
  await Promise.all([frozen.waitForEvent("console", (message) => message.text() === "frozen"), frozen.goto("./", { waitUntil: "commit" })]);
  await frozen.close();

  const next = await newTab(context);
  await expect(next.page.getByRole("heading", { name: "shop did not finish opening" })).toBeFocused();
  await next.page.locator(".rescue textarea").fill(shop);
  await next.button("Reload with this text", next.page).click();
  await expectSaved(next.page);
  await next.page.reload();
  await expectText(next, shop);
});

test("leaving while a draft is still opening is not taken for a freeze", async ({ app, page }) => {
  await app.open(shop);
  await expectSaved(page);
  await page.route("**/bundle.json", () => undefined, { times: 1 });
  await page.reload();
  await expect(app.problems).toContainText("Checking");
  await page.reload();
  await expect(app.problems).toContainText("No problems");
});
