import { expect, fixture, isFullRun, test } from "./harness.js";
import { RandomUser, compare } from "./random-user.js";

const STARTERS = ["private-api", "kubernetes-service", "gke-gpu", "vmware-cluster", "stateful-database"];
const STEPS = Number(process.env.STACKFORM_RANDOM_STEPS ?? (isFullRun ? 5000 : 300)) / STARTERS.length;
const SEED = Number(process.env.STACKFORM_RANDOM_SEED ?? 1);
/** By then little is left of a starter, so it is opened again. */
const STINT = 125;

for (const [position, starter] of STARTERS.entries()) {
  test(`a random user cannot break ${starter}, set the form against the YAML, or leave half a value in it`, async ({ app, page }) => {
    test.setTimeout(60_000 + STEPS * 1_000);
    page.on("filechooser", () => undefined);
    const text = fixture(`../../../catalog/starters/${starter}.yaml`);
    await app.open(text);
    const designer = await app.element.elementHandle();
    const user = new RandomUser(app, designer, SEED * 1_000_003 + position * 7_919);
    const [trail, texts, places] = [[], new Set(), new Set()];
    let [boxes, refused] = [0, 0];
    page.on("pageerror", (error) => console.log(`${error.message} after:\n${trail.slice(-12).join("\n")}`));
    for (let step = 0; step < STEPS; step += 1) {
      if (step > 0 && step % STINT === 0) await app.pick(text);
      trail.push(await user.step());
      let seen = await compare(designer, user.textBeforeSlip);
      // The screen may be a moment behind, but no longer.
      for (let waits = 0; seen.faults.length > 0 && waits < 10; waits += 1) {
        await page.waitForTimeout(200);
        seen = await compare(designer, user.textBeforeSlip);
      }
      if (seen.faults.length > 0) expect(seen.faults, `step ${step}, after:\n${trail.slice(-12).join("\n")}\n\n${seen.text}`).toEqual([]);
      texts.add(seen.text);
      for (const place of seen.places) places.add(place);
      boxes += seen.compared;
      refused += seen.refused;
    }
    expect(texts.size, "texts that the user made").toBeGreaterThan(STEPS / 50);
    expect(boxes, "boxes compared").toBeGreaterThan(STEPS / 10);
    if (STEPS >= 200) expect(refused, "slips that a box refused").toBeGreaterThan(0);
    if (STEPS >= 1000) expect([...places], "views and dialogs visited").toEqual(expect.arrayContaining(["Overview", "Changes", "Import"]));
  });
}
