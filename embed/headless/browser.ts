/** The headless entry for browsers and workers, which fetch the site's files. */

import { assetsUrl } from "../assets";
import { fetchPolicyFile } from "../policy-files";
import { fetchText } from "../transfer";
import { headless } from "./api";
import type { Headless } from "./types";

const api = headless({
  locate: (assets) => assetsUrl(assets, import.meta.url),
  readText: fetchText,
  locatePolicy: (location) => new URL(location, globalThis.document?.baseURI ?? globalThis.location.href),
  readPolicy: fetchPolicyFile,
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
