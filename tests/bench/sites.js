// Builds the peer's site, and serves either site while noting what is asked for.

import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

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

export async function serve(directory) {
  const files = sirv(directory);
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push({ file: pathname.slice(1) || "index.html", time: Date.now(), response });
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Each file asked for up to a moment, with its gzipped size. */
    loadedBy(moment) {
      const served = requests.filter(({ time, response }) => time <= moment && response.statusCode === 200);
      return [...new Set(served.map(({ file }) => file))].map((file) => ({
        file,
        bytes: gzipSync(readFileSync(join(directory, file)), { level: 9 }).length,
      }));
    },
    close: () => server.close().closeAllConnections(),
  };
}
