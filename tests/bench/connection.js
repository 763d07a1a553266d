// The time until a form takes a key on a slow connection, on a first visit and a second.

import assert from "node:assert/strict";
import { on } from "node:events";

import { visitAndType } from "../browser/loads.js";
import { serveMetered } from "../browser/metered-site.js";
import { openPeer } from "./forms.js";
import { row } from "./report.js";
import { buildPeer } from "./sites.js";
import { design, envValue } from "./workload.js";

/** The "Slow 4G" preset of Chromium's developer tools. Rates are in bytes a second. */
const SLOW_4G = { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 };

async function slowPage(context) {
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW_4G);
  return page;
}

/** A page's limits do not hold for its service worker, for which Playwright has no session. */
async function slowServiceWorker(browser, url) {
  const devtools = await browser.newBrowserCDPSession();
  const { targetInfos } = await devtools.send("Target.getTargets");
  const { targetId } = targetInfos.find((target) => target.type === "service_worker" && target.url.startsWith(url));
  const { sessionId } = await devtools.send("Target.attachToTarget", { targetId, flatten: false });
  const send = async (id, method, params) => {
    const messages = on(devtools, "Target.receivedMessageFromTarget");
    await devtools.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method, params }) });
    for await (const [{ message }] of messages) {
      const reply = JSON.parse(message);
      if (reply.id === id) return assert.equal(reply.error, undefined, `${method} in the service worker`);
    }
  };
  await send(1, "Network.enable");
  await send(2, "Network.emulateNetworkConditions", SLOW_4G);
}

/** Stays on the page, at full speed, until its service worker has a copy of the site. */
async function installServiceWorker(browser, context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await page.waitForLoadState("networkidle");
  await page.close();
  await slowServiceWorker(browser, url);
}

async function typeInPeer(page, site) {
  await openPeer(page, site.url);
  const typed = `${envValue(0, 0)}k`;
  const box = page.locator("#root_containers_0_env_SETTING_0");
  await box.press("End");
  await box.press("k");
  await page.waitForFunction((typed) => document.querySelector("pre").textContent.includes(typed), typed);
}

/** The seconds from the start of each navigation. */
async function visitTwice(browser, directory, type, between) {
  const site = await serveMetered(directory);
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const visit = async () => {
    const page = await slowPage(context);
    await type(page, site);
    const seconds = await page.evaluate(() => performance.now() / 1000);
    await page.close();
    return seconds.toFixed(1);
  };
  try {
    const first = await visit();
    await between?.(browser, context, site.url);
    return [first, await visit()];
  } finally {
    await context.close();
    site.close();
  }
}

export async function connection(browser, directory) {
  console.log("\nUntil a form takes a key on Slow 4G, s");
  row("", "first", "second");
  const typeInOurs = (page, site) => visitAndType(page, site, design(1));
  row("Stackform", ...(await visitTwice(browser, directory, typeInOurs, installServiceWorker)));
  row("react-jsonschema-form", ...(await visitTwice(browser, await buildPeer(), typeInPeer)));
  return [];
}
