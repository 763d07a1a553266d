// `cargo xtask bench`: Stackform beside react-jsonschema-form. docs/performance.md gives the method.

import assert from "node:assert/strict";
import { cpus } from "node:os";

import { chromium } from "@playwright/test";

import { openPeer, openStackform } from "./forms.js";
import { startTyping } from "./keystroke.js";
import { buildPeer, serve } from "./sites.js";
import { CONTAINERS, VARIABLES } from "./workload.js";

const REQUIRED_RATIO = 3;
const MANY = 200;
const WARM_UP = "abcdefghij";
const ROUNDS = 4;
const ROUND = "klmnopqrstuvwxy";

const quantile = (samples, measure, share) =>
  samples.map((sample) => sample[measure]).sort((a, b) => a - b)[Math.ceil(samples.length * share) - 1];
const row = (label, ...cells) => console.log(`  ${label.padEnd(44)}${cells.map((c) => `${c}`.padStart(10)).join("")}`);
const kilobytes = (files) => (files.reduce((sum, { bytes }) => sum + bytes, 0) / 1000).toFixed(1);

async function open(browser, name, site, openForm) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const firstLoad = site.loadedBy(await openForm(page, site.url));
  const typist = await startTyping(page);
  for (const key of WARM_UP) await typist.press(key);
  return { name, firstLoad, allLoaded: site.loadedBy(Date.now()), typist, errors, samples: [] };
}

function reportLoad(ours, peer) {
  console.log("\nFirst load until the form is usable, KB gzipped");
  for (const file of ours.firstLoad.toSorted((a, b) => b.bytes - a.bytes)) row(`  ${file.file}`, kilobytes([file]));
  row("Stackform", kilobytes(ours.firstLoad));
  row("Stackform, with all that it loads later", kilobytes(ours.allLoaded));
  row(peer.name, kilobytes(peer.firstLoad));
}

/** Returns how many times faster our median is. */
function reportKeystroke(ours, many, peer) {
  const figures = ({ samples }) => [
    quantile(samples, "latency", 0.5),
    quantile(samples, "latency", 0.95),
    quantile(samples, "busy", 0.5),
  ];
  const ratios = (slow, fast) => figures(slow).map((figure, index) => figure / figures(fast)[index]);
  console.log(`\nKeystroke, ${CONTAINERS} containers of ${VARIABLES} env vars, ${ours.samples.length} keys, ms`);
  row("", "median", "p95", "CPU", "controls");
  for (const form of [ours, many, peer]) {
    row(form.name, ...figures(form).map((figure) => figure.toFixed(1)), form.typist.controls);
  }
  row(`${peer.name} / Stackform`, ...ratios(peer, ours).map((ratio) => `${ratio.toFixed(1)}x`));
  row(`${MANY} workloads / 1 workload`, ...ratios(many, ours).map((ratio) => `${ratio.toFixed(1)}x`));
  return ratios(peer, ours)[0];
}

const [ourSite, peerSite] = [await serve(process.env.STACKFORM_DIST), await serve(await buildPeer())];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
try {
  const forms = [
    await open(browser, "Stackform", ourSite, (page, url) => openStackform(page, url, 1)),
    await open(browser, `Stackform, ${MANY} workloads`, ourSite, (page, url) => openStackform(page, url, MANY)),
    await open(browser, "react-jsonschema-form", peerSite, openPeer),
  ];
  // Taking turns spreads the machine's other load over all three.
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { typist, samples } of forms) {
      for (const key of ROUND) samples.push(await typist.press(key));
    }
  }
  for (const { name, errors } of forms) assert.deepEqual(errors, [], `${name} threw`);

  const [ours, many, peer] = forms;
  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0]?.model}`);
  reportLoad(ours, peer);
  if (!(reportKeystroke(ours, many, peer) >= REQUIRED_RATIO)) {
    console.error(`\nStackform must be at least ${REQUIRED_RATIO} times as fast at the median.`);
    process.exitCode = 1;
  }
} finally {
  await browser.close();
  ourSite.close();
  peerSite.close();
}
