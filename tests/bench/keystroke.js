// Times real key presses, in the same way whichever form is in the page.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { CONTAINERS, VARIABLES, envValue } from "./workload.js";

/** A quick typist's gap between keys, in which work that was put off gets done. */
const GAP_MS = 120;

/** Puts the caret at the end of an env value in the middle of the form. */
export async function startTyping(page) {
  let text = envValue(CONTAINERS / 2, VARIABLES / 2);
  const { values, controls } = await page.evaluate((text) => {
    const all = [...window.form.root.querySelectorAll("input, select, textarea")];
    const shown = all.filter((control) => control.checkVisibility());
    const field = (window.form.field = shown.find(({ value }) => value === text));
    field?.focus();
    field?.setSelectionRange(text.length, text.length);
    return { values: shown.filter(({ value }) => value.startsWith("value-")).length, controls: shown.length };
  }, text);
  assert.equal(values, CONTAINERS * VARIABLES, "every env value is drawn");

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busyMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };

  let busyAfterKey;
  return {
    controls,
    async press(key) {
      text += key;
      await page.evaluate(watchNextKey, text);
      // Asked before the count begins, since the question costs the page time too.
      const timing = devtools.send("Runtime.evaluate", { expression: "window.form.timing", awaitPromise: true });
      const before = await busyMs();
      await page.keyboard.press(key);
      const { result, exceptionDetails } = await timing;
      if (exceptionDetails) throw new Error(result.description);
      await pause(GAP_MS);
      busyAfterKey = await busyMs();
      return { latency: result.value, busy: busyAfterKey - before };
    },
    /** What the page has done since that key's gap ended, such as work that waited for a pause. */
    busySinceLastKey: async () => (await busyMs()) - busyAfterKey,
  };
}

/** In the page: from keydown until the field, the verdict and the YAML hold `text` and are laid out. */
function watchNextKey(text) {
  const { root, yaml, field } = window.form;
  const [verdicts, pane] = [window.verdicts, yaml && root.querySelector(yaml)];
  const missing = () =>
    (!(field.isConnected && field.value === text) && "the field") ||
    (yaml && window.verdicts === verdicts && "the diagnostics") ||
    (yaml && !pane.textContent.includes(text) && "the YAML");

  window.form.timing = new Promise((resolve, reject) => {
    let start;
    const deadline = setTimeout(() => reject(new Error(`${text} never reached ${missing()}`)), 20_000);
    const check = () => {
      if (missing()) return void setTimeout(check);
      pane?.getBoundingClientRect();
      field.getBoundingClientRect();
      resolve(performance.now() - start);
      clearTimeout(deadline);
    };
    addEventListener("keydown", () => (start = performance.now()), { capture: true, once: true });
    // The window hears the event last: the form's listeners and their microtasks have all run.
    addEventListener("input", check, { once: true });
  });
}
