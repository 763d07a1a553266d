import { existsSync, readdirSync, readFileSync } from "node:fs";

import { expect, fixture, test } from "./harness.js";

const shop = fixture("shop.yaml");
const changed = (text) => text.replace("maxScale: 6", "maxScale: 7");

async function edit(app) {
  await (await app.reveal("resources.api.properties.options.autoscaling.maxScale")).fill("7");
  await app.button("Save").click();
}

/** A real file handle, in the origin's private file system: no test can answer the system's picker. */
async function onDisk(page, text) {
  const handle = await page.evaluateHandle(async () => (await navigator.storage.getDirectory()).getFileHandle("Pulumi.yaml", { create: true }));
  const file = {
    handle,
    // A read that overlaps a write fails, and a poll gives up on a failure.
    read: () => handle.evaluate(async (handle) => (await handle.getFile()).text()).catch(String),
    write: (text) =>
      handle.evaluate(async (handle, text) => {
        const stream = await handle.createWritable();
        await stream.write(text);
        await stream.close();
      }, text),
  };
  await file.write(text);
  return file;
}

async function openFromDisk(app, page) {
  await app.visit();
  const file = await onDisk(page, shop);
  await file.handle.evaluate((handle) => (window.showOpenFilePicker = async () => [handle]));
  await page.getByText("Open a file").click();
  await expect(app.heading).toBeVisible();
  return file;
}

test("Save writes back to a picked file, and asks before it overwrites another program's change", async ({ app, page }) => {
  const file = await openFromDisk(app, page);
  await edit(app);
  await app.button("Save to the file").click();
  await expect(app.toast).toHaveText("Saved Pulumi.yaml.");
  expect(await file.read()).toBe(changed(shop));

  await file.write("# Somebody else's.\n");
  await app.button("Save").click();
  await app.button("Save to the file").click();
  await expect(app.dialog.getByRole("alert")).toContainText("Another program has changed Pulumi.yaml");
  expect(await file.read()).toBe("# Somebody else's.\n");
  await app.button("Overwrite").click();
  await expect.poll(file.read).toBe(changed(shop));
});

test("Save compares with what the file holds now, and overwrites only what it has shown", async ({ app, page }) => {
  const file = await openFromDisk(app, page);
  await edit(app);
  await app.button("Save to the file").click();
  await expect.poll(file.read).toBe(changed(shop));
  await app.button("Undo").click();
  await app.button("Save").click();
  const changes = app.dialog.getByRole("group", { name: "Changes" });
  await expect(changes).toContainText(/- *maxScale: 7.*\+ *maxScale: 6/);

  for (const [note, button] of [["# First", "Save to the file"], ["# Second", "Overwrite"]]) {
    await file.write(`${shop}${note}\n`);
    await app.button(button).click();
    await expect(changes).toContainText(note);
    expect(await file.read()).toContain(note);
  }
  await app.button("Overwrite").click();
  await expect.poll(file.read).toBe(shop);
});

test("where a download is the only way to save, Save compares with the last one", async ({ app }) => {
  await app.open(shop);
  await edit(app);
  await app.download(app.button("Download", app.dialog));
  await app.button("Undo").click();
  await app.button("Save").click();
  await expect(app.dialog).toContainText("1 line added and 1 removed since it was last saved.");
});

test("Save writes back to a dropped file, and offers the download when it may not", async ({ app, page }) => {
  await app.visit();
  const file = await onDisk(page, shop);
  const dataTransfer = await file.handle.evaluateHandle(async (handle) => {
    DataTransferItem.prototype.getAsFileSystemHandle = async () => handle;
    const transfer = new DataTransfer();
    transfer.items.add(await handle.getFile());
    return transfer;
  });
  await app.element.locator(".designer").dispatchEvent("drop", { dataTransfer });
  await expect(app.heading).toBeVisible();
  await edit(app);
  await file.handle.evaluate((handle) => (handle.createWritable = () => Promise.reject(new DOMException("Permission denied", "NotAllowedError"))));
  await app.button("Save to the file").click();
  await expect(app.dialog.getByRole("alert")).toHaveText("Pulumi.yaml was not written: Permission denied. You can download it instead.");
  await file.handle.evaluate((handle) => delete handle.createWritable);
  await app.button("Save to the file").click();
  await expect.poll(file.read).toBe(changed(shop));
});

test("a file in UTF-16 is saved in UTF-16, with its line ends", async ({ app }) => {
  const saved = (text) => Buffer.from(`\ufeff# é 🙂\n${text}`.replaceAll("\n", "\r\n"), "utf16le").swap16();
  await app.open(saved(shop));
  await edit(app);
  await expect(app.button("Save to the file")).toBeHidden();
  expect((await app.download(app.button("Download", app.dialog))).bytes).toEqual(saved(changed(shop)));
});

test("of several programs in a file, the first is edited and the rest are kept", async ({ app }) => {
  await app.open(`${shop}---\n${shop}`);
  expect(await app.codes()).toContain("pulumi/second-document");
  await edit(app);
  expect(String((await app.download(app.button("Download", app.dialog))).bytes)).toBe(`${changed(shop)}---\n${shop}`);
});

test("real templates and broken files are refused with their cause", async ({ app }) => {
  const corpus = new URL("../../../shared/corpus/", import.meta.url);
  test.skip(!existsSync(corpus), "../shared/corpus is not there");
  await app.visit();
  for (const [folder, cause] of [["templated/", "This is a template"], ["invalid/", "three dashes"]]) {
    const names = readdirSync(new URL(folder, corpus));
    expect(names, `the files in ${folder}`).not.toHaveLength(0);
    for (const name of names) {
      await app.pick(readFileSync(new URL(folder + name, corpus)), name);
      await expect(app.dialog.getByRole("alert")).toHaveText(new RegExp(`^Line \\d+: .*${cause}`));
      await app.button("OK").click();
    }
  }
});
