// Opens each form on the workload. Each leaves a `window.form` for keystroke.js.

import { CONTAINERS, design, envName, stackFiles } from "./workload.js";

export async function openStackform(page, url, workloads, stacks = 0) {
  await page.goto(url);
  const paths = Array.from(
    { length: CONTAINERS },
    (_, container) => `resources.api.properties.containers[${container}].env.${envName(0)}`,
  );
  await page.evaluate(
    async ([text, stacks, paths]) => {
      await customElements.whenDefined("stackform-designer");
      const designer = document.querySelector("stackform-designer");
      await designer.ready;
      Object.assign(designer, { stacks, value: text });
      for (const path of paths) await designer.reveal(path);

      window.verdicts = 0;
      designer.addEventListener("change", ({ detail }) => {
        if (detail.valid) window.verdicts += 1;
      });
      window.form = { root: designer.shadowRoot, yaml: ".cm-content" };
    },
    [design(workloads, stacks > 0), stackFiles(stacks), paths],
  );
  await page.locator(".cm-content").first().waitFor();
}

export async function openPeer(page, url) {
  await page.goto(url);
  await page.locator("pre").waitFor();
  await page.evaluate(() => void (window.form = { root: document, yaml: "pre" }));
}

/** It has no YAML and gives no verdict. */
export async function openFloor(page, url) {
  await page.goto(url);
  await page.evaluate(() => void (window.form = { root: document }));
}
