// Serves the built site as a strict host would: under a sub-path, with a content security policy.

import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";

import sirv from "sirv";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:";
const SITE = "/static/stackform/";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The site is at `url`. Everything else on its origin comes from fixtures/. */
export async function serveSite(directory = process.env.STACKFORM_DIST ?? beside("../../dist")) {
  const site = sirv(directory, { dev: true });
  const fixtures = sirv(beside("fixtures"), { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", POLICY);
    if (!request.url.startsWith(SITE)) return fixtures(request, response);
    request.url = request.url.slice(SITE.length - 1);
    return site(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SITE}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
