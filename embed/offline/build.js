// Trunk's hook: writes the service worker, once every other file of the site is there.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

import { build } from "esbuild";

import { isPiece } from "./pieces.js";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const OWN = "offline.js";

const names = readdirSync(site, { recursive: true, encoding: "utf8" });
const files = names.filter((name) => name !== OWN && statSync(join(site, name)).isFile()).sort();
const hash = createHash("sha256");
for (const name of files) hash.update(name).update(readFileSync(join(site, name)));

await build({
  entryPoints: ["embed/offline/worker.ts"],
  outfile: join(site, OWN),
  define: {
    RELEASE: JSON.stringify(hash.digest("hex").slice(0, 16)),
    FILES: JSON.stringify(files.map((name) => name.replaceAll(sep, "/")).filter((name) => !isPiece(name))),
  },
  bundle: true,
  minify: true,
});
