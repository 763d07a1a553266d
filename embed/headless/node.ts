/** The headless entry for Node.js, which reads the package's own dist/. */

import { readFile, realpath, stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";

import { fetchPolicyFile, type PolicyFile } from "../policy-files";
import { headless } from "./api";
import type { Headless } from "./types";

/** By its real path, as on the command line, so that a file is known again through any link. */
async function readPolicy(url: URL): Promise<PolicyFile> {
  if (url.protocol !== "file:") return fetchPolicyFile(url);
  const path = await realpath(url);
  if (!(await stat(path)).isFile()) throw new Error("it is not a file");
  return { url: pathToFileURL(path), text: await readFile(path, "utf8") };
}

const api = headless({
  locate(assets) {
    if (!assets) return new URL("../../dist/", import.meta.url);
    return new URL(`${assets instanceof URL ? assets : pathToFileURL(assets)}`.replace(/\/?$/, "/"));
  },
  readText: (url) => readFile(url, "utf8"),
  readWasm: (url) => readFile(url),
  locatePolicy: (location) => (/^(https?|file):\/\//.test(location) ? new URL(location) : pathToFileURL(location)),
  readPolicy,
});

export const loadPolicy: Headless["loadPolicy"] = api.loadPolicy;
export const check: Headless["check"] = api.check;
export const set: Headless["set"] = api.set;
export const unset: Headless["unset"] = api.unset;
const exportDesign: Headless["export"] = api.export;
const importFiles: Headless["import"] = api.import;
export { exportDesign as export, importFiles as import };
export type * from "../types";
export type * from "./types";
