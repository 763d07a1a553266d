// The time of a keystroke, beside react-jsonschema-form and a page with no script.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { openFloor, openPeer, openStackform } from "./forms.js";
import { startTyping } from "./keystroke.js";
import { missedOf, row } from "./report.js";
import { buildFloor, buildPeer, serve } from "./sites.js";
import { CONTAINERS, VARIABLES } from "./workload.js";

const MANY = 200;
const STACKS = 10;
/** Each is a ratio of medians. The stacks should add nothing, but runs differ by about a tenth. */
const TARGETS = { lead: 6, cpuLead: 3, many: 1.2, stacks: 1.15 };
const WARM_UP = "abcdefghij";
const ROUNDS = 8;
const ROUND = "klmnopqrstuvwxy";
/** Longer than any form waits for a pause in typing. */
const REST_MS = 1500;

const quantile = (samples, measure, share) =>
  samples.map((sample) => sample[measure]).sort((a, b) => a - b)[Math.ceil(samples.length * share) - 1];

async function open(browser, name, openForm) {
  // The service worker would fetch the whole site behind the page.
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await openForm(page);
  const typist = await startTyping(page);
  for (const key of WARM_UP) await typist.press(key);
  return { name, page, typist, errors, samples: [], busyAtRest: 0 };
}

/** Taking turns spreads the machine's other load over all of them. */
async function takeTurns(forms) {
  await pause(REST_MS);
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const form of forms) {
      if (round > 0) form.busyAtRest += await form.typist.busySinceLastKey();
      for (const key of ROUND) form.samples.push(await form.typist.press(key));
    }
  }
  await pause(REST_MS);
  for (const form of forms) form.busyAtRest += await form.typist.busySinceLastKey();
}

function figures({ samples, busyAtRest }) {
  return {
    median: quantile(samples, "latency", 0.5),
    p95: quantile(samples, "latency", 0.95),
    CPU: quantile(samples, "busy", 0.5),
    "mean CPU": samples.reduce((sum, { busy }) => sum + busy, busyAtRest) / samples.length,
  };
}

/** Prints each of one form's figures over another's, and returns them. */
function compare(label, slow, fast) {
  const ratios = Object.entries(figures(slow)).map(([name, figure]) => [name, figure / figures(fast)[name]]);
  row(label, ...ratios.map(([, ratio]) => `${ratio.toFixed(2)}x`));
  return Object.fromEntries(ratios);
}

function report(forms) {
  const [ours, many, stacked, peer, floor] = forms;
  console.log(`\nKeystroke, ${CONTAINERS} containers of ${VARIABLES} env vars, ${ours.samples.length} keys, ms`);
  row("", ...Object.keys(figures(ours)), "controls");
  for (const form of forms) row(form.name, ...Object.values(figures(form)).map((figure) => figure.toFixed(1)), form.typist.controls);
  const lead = compare(`${peer.name} / Stackform`, peer, ours);
  compare(`${peer.name} / no script`, peer, floor);
  const growth = compare(`${MANY} workloads / 1 workload`, many, ours);
  const inStacks = compare(`${STACKS} stacks / none`, stacked, ours);
  return missedOf({
    [`a median keystroke ${TARGETS.lead} times as fast as the peer's`]: lead.median >= TARGETS.lead,
    [`a keystroke for which the peer takes ${TARGETS.cpuLead} times the CPU`]: lead.CPU >= TARGETS.cpuLead,
    [`a keystroke among ${MANY} workloads in at most ${TARGETS.many} times the time`]: growth.median <= TARGETS.many,
    [`a keystroke no slower with ${STACKS} stacks`]: inStacks.median <= TARGETS.stacks,
  });
}

export async function comparison(browser, site) {
  const [peerSite, floorSite] = [await serve(await buildPeer()), await serve(buildFloor())];
  try {
    const forms = [
      await open(browser, "Stackform", (page) => openStackform(page, site.url, 1)),
      await open(browser, `Stackform, ${MANY} workloads`, (page) => openStackform(page, site.url, MANY)),
      await open(browser, `Stackform, ${STACKS} stacks`, (page) => openStackform(page, site.url, 1, STACKS)),
      await open(browser, "react-jsonschema-form", (page) => openPeer(page, peerSite.url)),
      await open(browser, "The same boxes with no script", (page) => openFloor(page, floorSite.url)),
    ];
    await takeTurns(forms);
    for (const { name, page, errors } of forms) {
      assert.deepEqual(errors, [], `${name} threw`);
      await page.close();
    }
    return report(forms);
  } finally {
    peerSite.close();
    floorSite.close();
  }
}
