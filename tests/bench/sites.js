// Builds the sites that Stackform is compared with, and serves a site.

import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";
import sirv from "sirv";

import { jsonSchema, workload } from "./workload.js";

export async function buildPeer() {
  const outdir = fileURLToPath(new URL("../../build/bench-peer", import.meta.url));
  await build({
    entryPoints: [fileURLToPath(new URL("peer-app.js", import.meta.url))],
    bundle: true,
    minify: true,
    format: "esm",
    outdir,
    define: {
      "process.env.NODE_ENV": '"production"',
      SCHEMA: JSON.stringify(jsonSchema()),
      WORKLOAD: JSON.stringify(workload()),
    },
  });
  const page = '<!doctype html><div id="root"></div><script type="module" src="peer-app.js"></script>';
  writeFileSync(join(outdir, "index.html"), page);
  return outdir;
}

/** The floor: the workload's boxes in plain HTML, where a key costs only what the browser takes. */
export function buildFloor() {
  const outdir = fileURLToPath(new URL("../../build/bench-floor", import.meta.url));
  const boxes = (...values) => `<div>${values.map((value) => `<input autocomplete="off" spellcheck="false" value="${value}">`).join(" ")}</div>`;
  const containers = workload().containers.map(({ name, image, cpu, memory, ports, env }) => {
    const rows = [[name, image], [cpu, memory], ...ports.map(Object.values), ...Object.entries(env)];
    return `<fieldset>${rows.map((values) => boxes(...values)).join("")}</fieldset>`;
  });
  mkdirSync(outdir, { recursive: true });
  writeFileSync(join(outdir, "index.html"), `<!doctype html><form>${containers.join("")}</form>`);
  return outdir;
}

export async function serve(directory) {
  const server = createServer(sirv(directory));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}
