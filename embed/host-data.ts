/** Reads what a host hands over, which no compiler has checked. Each reader throws what is wrong. */

import { fetchText } from "./transfer";
import type { Choice, Stacks, Starter, Suggest, SuggestionSource } from "./types";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function list(value: unknown, name: string): unknown[] {
  if (!Array.isArray(value)) throw new Error(`${name} must be a list`);
  return value;
}

export function text(value: unknown, name: string): string {
  if (typeof value !== "string" || !value) throw new Error(`${name} must be text`);
  return value;
}

/** A misspelt key must not pass for one that was left out. */
export function record(value: unknown, name: string, keys: string[]): Record<string, unknown> {
  if (!isRecord(value)) throw new Error(`${name} must be an object`);
  const unknown = Object.keys(value).find((key) => !keys.includes(key));
  if (unknown) throw new Error(`${name} has the key "${unknown}", which is none of ${keys.join(", ")}`);
  return value;
}

/** JSON is YAML, but leaves out what it cannot hold, and a limit that is left out allows everything. */
export function policyText(policy: unknown): string {
  if (typeof policy === "string") return policy;
  if (ArrayBuffer.isView(policy)) throw new Error('it is bytes. Read the file as "utf8"');
  if (!isRecord(policy)) throw new Error("it must be YAML text or an object");
  const exact = (key: string, value: unknown) => {
    const isPlain =
      typeof value === "object"
        ? value === null || ["[object Object]", "[object Array]"].includes(Object.prototype.toString.call(value))
        : typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
    if (!isPlain) throw new Error(`${key ? `"${key}"` : "it"} is ${String(value)}, which JSON cannot hold`);
    return value;
  };
  return JSON.stringify(policy, exact, 2);
}

/** With today's date in UTC, without which no waiver holds. crates/policy/src/files.rs reads it. */
export function datedPolicy(policy: unknown): string {
  return JSON.stringify({ today: new Date().toISOString().slice(0, 10), policy: policyText(policy) });
}

export function schemaBlob(schema: unknown): Blob {
  if (schema instanceof Blob) return schema;
  if (typeof schema === "string") return new Blob([schema]);
  if (!isRecord(schema)) throw new Error("it must be JSON text, an object or a Blob");
  return new Blob([JSON.stringify(schema)]);
}

/** In the order of the names, so that equal ones have one JSON. A name becomes part of a path. */
export function stacks(value: unknown, name = "stacks"): Stacks {
  if (!isRecord(value)) throw new Error(`${name} must be an object`);
  const entries = Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1));
  for (const [stack, file] of entries) {
    if (!/^[^/\\\0]+$/.test(stack)) throw new Error(`no stack can be named "${stack}"`);
    if (typeof file !== "string") throw new Error(`${name}.${stack} must be the text of the stack's file`);
  }
  return Object.fromEntries(entries) as Stacks;
}

export function starters(value: unknown): (Required<Starter> | "bundled")[] {
  return list(value, "starters").map((starter, index) => {
    const name = `starters[${index}]`;
    if (starter === "bundled") return starter;
    if (!isRecord(starter)) throw new Error(`${name} must be an object`);
    return {
      title: text(starter.title, `${name}.title`),
      description: starter.description ? text(starter.description, `${name}.description`) : "",
      group: starter.group ? text(starter.group, `${name}.group`) : "Starters",
      value: text(starter.value, `${name}.value`),
      stacks: stacks(starter.stacks ?? {}, `${name}.stacks`),
    };
  });
}

export function choices(value: unknown, name = "the answer"): Exclude<Choice, string>[] {
  return list(value ?? [], name).map((choice, index) => {
    if (!isRecord(choice)) return { value: text(choice, `${name}[${index}]`) };
    const label = choice.label ? text(choice.label, `${name}[${index}].label`) : undefined;
    return { value: text(choice.value, `${name}[${index}].value`), label };
  });
}

/** `pkg:module/file:Name` and `pkg:index:Name` are `pkg:module:Name` and `pkg:Name`. A version there, as in `apps/v1`, stays. */
export function shortType(token: string): string {
  const [provider, module, name] = token.split(":");
  if (module === undefined || name === undefined) return token;
  const folder = module.replace(/\/([^/]*)$/, (last, file: string) => (file.toLowerCase() === name.toLowerCase() ? "" : last));
  return folder === "index" ? `${provider}:${name}` : `${provider}:${folder}:${name}`;
}

export const anyIndex = (property: string) => property.replace(/\[\d*\]/g, "[*]");

/** A source's `url` is relative to `base`. */
export function suggester(value: unknown, base: string | URL): Suggest {
  if (typeof value === "function") return value as Suggest;
  if (!Array.isArray(value)) throw new Error("suggestions must be a function or a list");
  const sources = value.map((given, index): SuggestionSource => {
    const name = `suggestions[${index}]`;
    const source = record(given, name, ["type", "path", "choices", "url"]);
    const field = { type: shortType(text(source.type, `${name}.type`)), path: anyIndex(text(source.path, `${name}.path`)) };
    if ((source.url == null) === (source.choices == null)) throw new Error(`${name} needs either choices or a url`);
    if (source.url == null) return { ...field, choices: choices(source.choices, `${name}.choices`) };
    return { ...field, url: text(source.url, `${name}.url`) };
  });
  return async (_, { type, property, query }) => {
    const source = sources.find((one) => one.type === type && one.path === property);
    if (!source?.url) return source?.choices;
    return choices(JSON.parse(await fetchText(new URL(source.url.replaceAll("{query}", encodeURIComponent(query)), base))));
  };
}
