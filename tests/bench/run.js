// `cargo xtask bench`: prints every figure, and fails on one that is out of bounds. docs/performance.md gives the method.

import { cpus } from "node:os";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/launch.js";
import { actions } from "./actions.js";
import { commandLine, preview } from "./cli.js";
import { comparison } from "./comparison.js";
import { connection } from "./connection.js";
import { limits } from "./limits.js";
import { load } from "./load.js";
import { memory } from "./memory.js";
import { refusals } from "./refusals.js";
import { scale } from "./scale.js";
import { serve } from "./sites.js";

// The command line's parts are run without a site.
const site = process.env.STACKFORM_DIST ? await serve(process.env.STACKFORM_DIST) : undefined;
const browser = site && (await chromium.launch(launchOptions));
const PARTS = {
  load: () => load(browser, process.env.STACKFORM_DIST),
  connection: () => connection(browser, process.env.STACKFORM_DIST),
  comparison: () => comparison(browser, site),
  actions: () => actions(browser, site.url),
  memory: () => memory(browser, site.url),
  cli: () => commandLine(process.env.STACKFORM_CLI, process.env.STACKFORM_BASELINE),
  preview: () => preview(process.env.STACKFORM_CLI),
  scale: () => scale(process.env.STACKFORM_CLI, process.env.STACKFORM_VIEWER),
  limits: () => limits(process.env.STACKFORM_CLI),
  refusals: () => refusals(browser, site.url),
};

const named = process.argv.slice(2);
const missed = [];
try {
  console.log(`${browser ? `Chromium ${browser.version()}, ` : ""}${cpus().length} x ${cpus()[0]?.model}`);
  for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
    if (!Object.hasOwn(PARTS, name)) throw new Error(`There is no ${name}. The parts are ${Object.keys(PARTS).join(", ")}.`);
    missed.push(...(await PARTS[name]()));
  }
} finally {
  await browser?.close();
  site?.close();
}
if (missed.length > 0) {
  console.error(`\nMissed:\n${missed.map((target) => `  ${target}`).join("\n")}`);
  process.exitCode = 1;
}
