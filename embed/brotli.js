// Trunk's last hook: puts a Brotli copy beside each of a release's larger files, for a server to send.

import { readdirSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";

import { isBuilt, isPiece } from "./offline/pieces.js";

const MIN_BYTES = 4096;

const site = process.env.TRUNK_STAGING_DIR ?? "dist";

/** @param {string} name */
async function compress(name) {
  const bytes = await readFile(join(site, name));
  if (bytes.length < MIN_BYTES) return;
  // There are thousands of pieces, and the best quality takes twenty times as long.
  const quality = isPiece(name.replaceAll(sep, "/")) ? 9 : constants.BROTLI_MAX_QUALITY;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
  await writeFile(join(site, `${name}.br`), await promisify(brotliCompress)(bytes, { params }));
}

if (process.env.TRUNK_PROFILE === "release") {
  // The copy of a file that a deployment edits would go stale.
  const names = readdirSync(site, { recursive: true, encoding: "utf8" }).filter(isBuilt);
  const next = async () => {
    for (let name = names.pop(); name; name = names.pop()) await compress(name);
  };
  await Promise.all([next(), next(), next(), next()]);
}
