// What a first visit loads, against the targets and beside react-jsonschema-form.

import { kibibytes, LOAD_TARGETS, measureLoads, missedLoads } from "../browser/loads.js";
import { serveMetered } from "../browser/metered-site.js";
import { openPeer } from "./forms.js";
import { row } from "./report.js";
import { buildPeer } from "./sites.js";

const LISTED = 5;

async function peerLoad(browser) {
  const [site, page] = [await serveMetered(await buildPeer()), await browser.newPage()];
  try {
    await openPeer(page, site.url);
    return site.served();
  } finally {
    await page.close();
    site.close();
  }
}

export async function load(browser, directory) {
  const [loads, peer] = [await measureLoads(browser, directory), await peerLoad(browser)];
  console.log("\nLoad, gzipped");
  row("", "KiB", "target", "requests", "target");
  for (const [stage, target] of Object.entries(LOAD_TARGETS)) {
    row(`Stackform, ${target.name}`, kibibytes(loads[stage]), target.kibibytes, loads[stage].length, target.requests ?? "");
    const added = stage === "verdict" ? loads.verdict.slice(loads.key.length) : loads[stage];
    for (const one of added.toSorted((a, b) => b.bytes - a.bytes).slice(0, LISTED)) row(`  ${one.file}`, kibibytes([one]));
  }
  row("Stackform at rest, with the editor", kibibytes(loads.atRest), "", loads.atRest.length);
  row("react-jsonschema-form", kibibytes(peer), "", peer.length);
  return missedLoads(loads);
}
