// Whether memory levels off: over many edits, and over many mounts of the element.

import assert from "node:assert/strict";

import { missedOf, row } from "./report.js";
import { design, envName } from "./workload.js";

const EDITS = 10_000;
const MOUNTS = 200;
const STAGES = 4;
/**
 * Over the second half of a run, when the undo history is full and the caches are warm. That allows two bytes
 * an edit of script objects, and one page of wasm memory.
 */
const ALLOWED_GROWTH = { "script KB": 10, "wasm KB": 66, nodes: 0, listeners: 0 };
/** What scripts hold. The rest of the heap is the browser's, such as compiled code, which grows as functions get hot. */
const SCRIPT_OBJECTS = ["object", "closure", "array", "string", "concatenated string", "sliced string", "regexp", "number", "symbol", "bigint"];

const TEXT = design(3);
const pathOf = (service, variable) => `resources.service-${service}.properties.containers[0].env.${envName(variable)}`;
const PATHS = [0, 1].flatMap((service) => [0, 4, 9].map((variable) => pathOf(service, variable)));

/** In the page: five keys in each field by turns, so that undo steps pile up and forms are redrawn. */
async function edit([paths, from, to]) {
  const designer = document.querySelector("stackform-designer");
  for (let count = from; count < to; count += 1) {
    if (count % 5 === 0) await designer.reveal(paths[(count / 5) % paths.length]);
    const box = designer.shadowRoot.activeElement;
    const changed = new Promise((resolve) => designer.addEventListener("change", resolve, { once: true }));
    box.value = `edit-${count}`;
    box.dispatchEvent(new InputEvent("input", { bubbles: true, composed: true }));
    await changed;
  }
  return designer.value.includes(`edit-${to - 1}`);
}

/** In the page: each element draws its form and its editor before it goes. */
async function mount([paths, from, to, text]) {
  let drawn = 0;
  for (let count = from; count < to; count += 1) {
    const designer = Object.assign(document.createElement("stackform-designer"), { value: text });
    document.body.append(designer);
    await designer.reveal(paths[0]);
    while (!designer.shadowRoot.querySelector(".cm-line")) await new Promise(requestAnimationFrame);
    drawn += 1;
    designer.remove();
  }
  return drawn === to - from;
}

async function scriptBytes(devtools) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", keep);
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = [fields.indexOf("type"), fields.indexOf("self_size")];
  let bytes = 0;
  for (let node = 0; node < nodes.length; node += fields.length) {
    if (SCRIPT_OBJECTS.includes(types[type][nodes[node + type]])) bytes += nodes[node + size];
  }
  return bytes;
}

async function held(page, devtools) {
  // Timers hold what they were set for, and wasm objects are freed a collection after their wrappers.
  await page.waitForTimeout(1500);
  for (let pass = 0; pass < 3; pass += 1) await devtools.send("HeapProfiler.collectGarbage");
  const script = await scriptBytes(devtools);
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const wasm = await page.evaluate(async () => {
    const glue = await import(new URL("stackform-app.js", location.href));
    return (await glue.default()).memory.buffer.byteLength;
  });
  return { "script KB": Math.round(script / 1000), "wasm KB": Math.round(wasm / 1000), nodes, listeners: jsEventListeners };
}

async function levelsOff(browser, url, noun, total, step) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  await page.evaluate(async (text) => {
    await customElements.whenDefined("stackform-designer");
    document.querySelector("stackform-designer").value = text;
  }, TEXT);
  const devtools = await page.context().newCDPSession(page);
  const stages = [];
  for (let done = 0; done < total; done += total / STAGES) {
    assert(await page.evaluate(step, [PATHS, done, done + total / STAGES, TEXT]), `the ${noun} took effect`);
    stages.push(await held(page, devtools));
    if (done === 0) row(`After so many ${noun}`, ...Object.keys(stages[0]));
    row(`  ${done + total / STAGES}`, ...Object.values(stages.at(-1)));
  }
  await page.close();
  assert.deepEqual(errors, []);
  const [middle, end] = [stages[STAGES / 2 - 1], stages.at(-1)];
  const bounds = Object.entries(ALLOWED_GROWTH).map(([measure, allowed]) => {
    const growth = end[measure] - middle[measure];
    return [`level memory over ${total} ${noun}: ${measure} grew by ${growth}`, growth <= allowed];
  });
  return missedOf(Object.fromEntries(bounds));
}

export async function memory(browser, url) {
  console.log("\nMemory held");
  return [...(await levelsOff(browser, url, "edits", EDITS, edit)), ...(await levelsOff(browser, url, "mounts", MOUNTS, mount))];
}
