// Serves a site gzipped, as a static host would, and notes each file that it gives. It can hold requests back.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

export async function serveMetered(directory) {
  const packed = new Map();
  const pack = (file) => {
    if (!packed.has(file)) packed.set(file, gzipSync(readFileSync(join(directory, file)), { level: 9 }));
    return packed.get(file);
  };
  const [served, held] = [new Set(), []];
  let isHolding = false;

  function answer(file, request, response) {
    if (!statSync(join(directory, file), { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    const body = pack(file);
    const etag = `"${createHash("sha256").update(body).digest("hex")}"`;
    const headers = { etag, "cache-control": "no-cache", "content-type": TYPES[extname(file)] ?? "text/plain" };
    served.add(file);
    if (request.headers["if-none-match"] === etag) return response.writeHead(304, headers).end();
    return response.writeHead(200, { ...headers, "content-encoding": "gzip" }).end(body);
  }

  const server = createServer((request, response) => {
    const file = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    if (isHolding && file !== "index.html") held.push(() => answer(file, request, response));
    else answer(file, request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const release = () => held.splice(0).forEach((send) => send());
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Each file given since `forget`, once, with its gzipped size. */
    served: () => [...served].map((file) => ({ file, bytes: pack(file).length })),
    forget: () => served.clear(),
    /** While it holds, every request but the page's own waits for `release`. */
    hold(holds) {
      isHolding = holds;
      release();
    },
    isAwaited: () => held.length > 0,
    release,
    close: () => server.close().closeAllConnections(),
  };
}
