import { expect, test } from "./harness.js";

const secret = (name) => `  ${name}:\n    type: cpln:Secret\n    properties: {name: ${name}, dictionary: {a: "\${value}"}}\n`;
const store = `name: store
runtime: yaml
config:
  value: {type: string, secret: true}
resources:
${["vault", "spare", "extra"].map(secret).join("")}  api:
    type: cpln:Workload
    properties:
      name: api
      gvc: store
      type: standard
      containers:
        - name: main
          image: nginx:1.27
          args: [one, two, three]
          env:
            KEY: cpln://secret/vault.a
`;
const keys = async (app) => Object.keys((await app.design()).resources);
const link = async (app) => (await app.design()).resources.api.properties.containers[0].env.KEY;

test("a double click deletes, copies or removes one, and undoes two", async ({ app }) => {
  await app.open(store);
  await app.select("spare");
  await app.button("Delete").dblclick({ delay: 40 });
  expect(await keys(app)).toEqual(["vault", "extra", "api"]);
  await app.button("Duplicate").dblclick({ delay: 40 });
  expect(await keys(app)).toEqual(["vault", "extra", "extra-copy", "api"]);
  await app.button("Undo").dblclick({ delay: 40 });
  expect(await app.text()).toBe(store);

  await app.reveal("resources.api.properties.containers[0].args[0]");
  await app.button("Remove row 1").dblclick({ delay: 40 });
  expect((await app.design()).resources.api.properties.containers[0].args).toEqual(["two", "three"]);
});

test("a double click in Designs makes one copy, and answers no question", async ({ app, page }) => {
  await app.open(store);
  await app.button("Designs").click();
  const list = page.getByRole("dialog", { name: "Designs in this browser" });
  await app.button("Duplicate store", list).dblclick({ delay: 40 });
  await expect(list.getByRole("status")).toHaveText("The design is duplicated.");
  await app.button("Delete store (copy)", list).dblclick({ delay: 40 });
  await app.button("Cancel", list).click();
  await expect(list.getByRole("listitem")).toHaveCount(2);
});

test("deleting what a link names asks first, and leaves an error unless the link is to stay", async ({ app }) => {
  await app.open(store);
  await app.select("vault");
  await app.button("Delete").click();
  await expect(app.dialog.getByRole("listitem")).toHaveText([/api.*KEY/]);
  await app.expectAccessible();
  await app.button("Delete", app.dialog).click();
  expect(await app.codes()).toContain("pulumi/unknown-reference");

  await app.button("Undo").click();
  await app.select("vault");
  await app.button("Delete").click();
  await app.dialog.getByLabel("It exists outside this design").check();
  await app.button("Delete", app.dialog).click();
  expect(await link(app)).toBe("cpln://secret/vault.a");
  expect(await keys(app)).not.toContain("vault");
});

test("a link follows a name as it is typed, past the name of another", async ({ app, page }) => {
  await app.open(store);
  await app.reveal("resources.spare.properties.name");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("vault-two");
  expect(await link(app)).toBe("cpln://secret/vault.a");
  await app.reveal("resources.vault.properties.name");
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Delete");
  await page.keyboard.type("extra-safe");
  await page.keyboard.press("Tab");
  expect(await link(app)).toBe("cpln://secret/extra-safe.a");
});
