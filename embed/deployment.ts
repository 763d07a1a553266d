/** Reads stackform.json, with which a team sets up its own copy of the site. */

import { assetsUrl } from "./assets";
import { Core } from "./engine/core";
import { isRecord, list, policyText, record, starters, suggester, text } from "./host-data";
import { fetchPolicyFile, mayExtend, resolvePolicy } from "./policy-files";
import { reasonOf } from "./settling";
import { fetchText, getFresh } from "./transfer";
import type { Policy, Settings } from "./types";

export interface Deployment extends Settings {
  /** Besides its own, the origins that may drive frame.html. */
  allowedOrigins: string[];
}

const KEYS = ["version", "policy", "starters", "suggestions", "schemas", "allowedOrigins"];

/**
 * Rejects unless all of it can be had: to go on with a part would be to go on without its policy.
 * Only the file in the `site`'s own folder may be missing, as any other address could be mistyped.
 * `assets` is the folder with the engine, which a policy that extends another needs.
 */
export async function loadDeployment(url: URL, site?: URL | string, assets = site): Promise<Deployment> {
  try {
    const file = await readFile(url, site !== undefined && url.href === new URL("stackform.json", site).href);
    const named = async (value: unknown, name: string) => {
      const path = text(value, name);
      return getFresh(new URL(path, url)).catch((cause) => {
        throw new Error(`${path} did not load, as ${reasonOf(cause)}`);
      });
    };
    const starter = async (entry: unknown, index: number) => {
      if (entry === "bundled") return entry;
      const name = `starters[${index}]`;
      const { file, ...rest } = record(entry, name, ["title", "description", "group", "file", "value", "stacks"]);
      return file === undefined ? rest : { ...rest, value: await (await named(file, `${name}.file`)).text() };
    };
    const schema = async (path: unknown, index: number) => (await named(path, `schemas[${index}]`)).blob();
    const [policy, ownStarters, schemas] = await Promise.all([
      file.policy === undefined ? undefined : loadPolicy(file.policy, url, assets),
      file.starters === undefined ? undefined : Promise.all(list(file.starters, "starters").map(starter)).then(starters),
      Promise.all(list(file.schemas ?? [], "schemas").map(schema)),
    ]);
    const suggestions = file.suggestions === undefined ? undefined : suggester(file.suggestions, url);
    const allowedOrigins = list(file.allowedOrigins ?? [], "allowedOrigins").map(origin);
    return { policy, starters: ownStarters, suggestions, schemas, allowedOrigins };
  } catch (cause) {
    throw new Error(`${url.pathname} cannot be used: ${reasonOf(cause).replace(/[^.?]$/, "$&.")}`, { cause });
  }
}

/** `given` is a path from stackform.json, or the policy itself. */
async function loadPolicy(given: unknown, base: URL, assets: URL | string | undefined): Promise<Policy> {
  if (isRecord(given) && given.extends === undefined) return given;
  const named = async (path: string) =>
    fetchPolicyFile(new URL(path, base)).catch((cause) => {
      throw new Error(`${path} did not load, as ${reasonOf(cause)}`);
    });
  const first = isRecord(given) ? { url: base, text: policyText(given) } : await named(text(given, "policy"));
  if (!mayExtend(first.text)) return first.text;
  const core = await Core.start(new URL(".", assets ?? assetsUrl(undefined, undefined)), { readText: fetchText });
  return resolvePolicy(core, first, fetchPolicyFile);
}

async function readFile(url: URL, isOptional: boolean): Promise<Record<string, unknown>> {
  const response = await getFresh(url, isOptional ? 404 : undefined);
  if (!response.ok) return {};
  const file: unknown = await response.json().catch((cause) => {
    throw new Error(`it is not JSON (${reasonOf(cause)})`);
  });
  if (isRecord(file) && file.version !== 1) throw new Error('this release of Stackform reads "version": 1');
  return record(file, "it", KEYS);
}

function origin(value: unknown, index: number): string {
  const name = `allowedOrigins[${index}]`;
  const given = text(value, name);
  const url = /^https?:\/\/[^*]+$/.test(given) && URL.canParse(given) ? new URL(given) : undefined;
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new Error(`${name} must be one origin, such as https://portal.example.com, with no path or wildcard`);
}
