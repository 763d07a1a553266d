// Look-ups in Pulumi package schemas.

import { readFileSync } from "node:fs";

const STACK_REFERENCE = { inputProperties: { name: { type: "string" } }, properties: {} };

export class Schemas {
  /** Of two files for one package, the later counts. */
  constructor(files) {
    this.files = files;
    const packages = files.map((file) => JSON.parse(readFileSync(file, "utf8")));
    this.packages = new Map(packages.map((schema) => [schema.name, schema]));
  }

  /** `[token, resource]` for a type as a design may write it. */
  resource(written) {
    if (written === "pulumi:pulumi:StackReference") return [written, STACK_REFERENCE];
    if (written.startsWith("pulumi:providers:")) return [written, this.packages.get(written.split(":")[2])?.provider];
    return this.#find("resources", written);
  }

  /** `[token, function]`. */
  function(written) {
    return this.#find("functions", written);
  }

  /** The type with its `$ref` followed. An untyped value is `{}`. */
  resolve(type) {
    const reference = type?.$ref;
    if (!reference) return type ?? {};
    if (!reference.startsWith("#/types/")) return {};
    const token = decodeURIComponent(reference.slice("#/types/".length));
    const found = this.packages.get(token.split(":")[0]).types[token];
    return { token, ...(found.enum ? {} : { properties: {} }), ...found };
  }

  #find(kind, written) {
    const parts = written.split(":");
    const [name, module, member] = parts.length === 2 ? [parts[0], "index", parts[1]] : parts;
    const wanted = [`${name}:${module}:${member}`, `${name}:${module}/${member}:${member}`].map((t) => t.toLowerCase());
    const entries = Object.entries(this.packages.get(name)?.[kind] ?? {});
    return entries.find(([token]) => wanted.includes(token.toLowerCase())) ?? [written, undefined];
  }
}
