import { App, expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");
const draftOf = (app) => app.element.evaluate((designer) => designer.draft);
const expectSaved = (page) => expect(page.getByText("Draft saved")).toBeVisible();

/** Writes a record as an earlier or later release would have, and reloads. */
async function plant(app, record) {
  await app.visit();
  await app.page.evaluate(async (record) => {
    const opening = indexedDB.open("stackform");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("drafts", "readwrite");
    transaction.objectStore("drafts").put(record, "current");
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, record);
  await app.visit();
}

async function duplicate(app, name) {
  await app.select(name);
  await app.button("Duplicate").click();
  await expect(app.heading).toHaveText(`${name}-copy`);
}

test("the design, its baseline and its file name survive a reload", async ({ app, page }) => {
  await app.open(shop, "Main.yaml");
  await duplicate(app, "api");
  const text = await app.text();
  await expectSaved(page);
  await page.reload();
  await expect(page).toHaveTitle("shop · Stackform");
  expect(await draftOf(app)).toEqual({ text, baseline: shop, fileName: "Main.yaml" });
});

test("text that does not parse survives a page that ends without warning", async ({ app, page, context }) => {
  await app.open(shop);
  await app.caretAfter("memory: 256Mi");
  await page.keyboard.type(": x");
  await expectSaved(page);
  await page.close({ runBeforeUnload: false });
  const next = new App(await context.newPage());
  await next.visit();
  await expect(next.button("Go to line 25")).toBeVisible();
  expect(await next.text()).toBe(shop.replace("256Mi", "256Mi: x"));
});

test("a draft in the first stored format is still read", async ({ app, page }) => {
  const record = JSON.parse(fixture("draft-v1.json"));
  await plant(app, record);
  await expectSaved(page);
  expect(await draftOf(app)).toEqual({ text: record.text, baseline: record.baseline, fileName: "Main.yaml" });
});

test("a draft in an unknown format is not overwritten unasked", async ({ app, page }) => {
  await plant(app, { version: 99 });
  await app.pick(shop);
  await expect(page.getByRole("alert")).toContainText("cannot read");
  await app.button("Keep this one").click();
  await expectSaved(page);
});

test("an older tab never overwrites a newer draft silently", async ({ app, page, context }) => {
  await app.open(shop);
  await expectSaved(page);
  const newer = new App(await context.newPage());
  await newer.visit();
  await duplicate(newer, "api");
  await expectSaved(newer.page);
  const newerText = await newer.text();

  await duplicate(app, "shop");
  const olderText = await app.text();
  await expect(page.getByRole("alert")).toContainText("Another tab has saved a newer draft");
  await expect(page.getByText("Draft not saved")).toBeVisible();
  await newer.visit();
  await expect.poll(() => newer.text()).toBe(newerText);

  expect(String((await app.download(app.button("Download this one"))).bytes)).toBe(olderText);
  await app.button("Load the newer draft").click();
  await expect.poll(() => app.text()).toBe(newerText);
  await app.button("Undo").click();
  expect(await app.text()).toBe(olderText);
});

test("a failed save is said at once with a download, and the last draft is intact", async ({ app, page, context }) => {
  await app.open(shop);
  await expectSaved(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await duplicate(app, "api");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(String((await app.download(app.button("Download"))).bytes)).toBe(await app.text());
  const other = new App(await context.newPage());
  await other.visit();
  await expect.poll(() => other.text()).toBe(shop);
});

test("a secret in plain text is stored only with the user's consent", async ({ app, page, context }) => {
  const secret = shop.replace("config:\n", "config:\n  password: {type: string, secret: true, default: hunter2}\n");
  await app.open(secret);
  await expect(page.getByRole("alert")).toContainText("secret in plain text");
  const other = new App(await context.newPage());
  await other.visit();
  await expect(other.page.getByText("Blank design")).toBeVisible();
  await app.button("Store it anyway").click();
  await expectSaved(page);
  await other.visit();
  await expect.poll(() => other.text()).toBe(secret);
});
