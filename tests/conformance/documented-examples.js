// The two examples of the provider's documentation for VMwareNodePool, from a copy of that page in
// ../shared. The page's own TypeScript runs beside our export of its YAML, and must register the same.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { parse, stringify } from "yaml";

import { shared } from "./places.js";

export function documentedExamples(schemas) {
  const folder = shared("seeds");
  if (!folder) return [{ name: "documented-examples", design: "name: absent", unavailable: "../shared is absent" }];
  const page = readFileSync(join(folder, readdirSync(folder).find((file) => file.startsWith("003_"))), "utf8");
  const programs = [...page.matchAll(/^import \* as pulumi[^]*?(?=^import pulumi$)/gm)];
  const designs = [...page.matchAll(/^resources:\n((?:(?:- .*|[\w-]+:.*)\n)+)/gm)];
  if (programs.length !== 2 || designs.length !== 2) throw new Error("the page should have two examples");
  return designs.map(([, lines], index) => ({
    name: `documented-example-${index + 1}`,
    design: stringify({ name: "example", runtime: "yaml", resources: mended(lines.trim().split("\n"), schemas) }),
    byHand: { typescript: programs[index][0] },
  }));
}

/**
 * The copy has lost its indentation, which the schema gives back: a key belongs to the innermost
 * open object that has room for it. The page also quotes some booleans, which Pulumi refuses.
 */
function mended(lines, schemas) {
  const resources = {};
  let open = [];
  for (const [index, line] of lines.entries()) {
    const [, dash, key, text] = /^(- )?(?:([\w-]+):(?: |$))?(.*)$/.exec(line);
    if (lines[index + 1]?.startsWith("type: gcp:")) {
      const type = lines[index + 1].slice("type: ".length);
      resources[key] = { type, properties: {} };
      open = [{ value: resources[key].properties, type: { properties: schemas.resource(type)[1].inputProperties } }];
    } else if (!line.startsWith("type: gcp:") && line !== "properties:") {
      if (dash) {
        const holds = ({ type }) => type.items && (key ? schemas.resolve(type.items).properties?.[key] : true);
        open = open.slice(0, open.findLastIndex(holds) + 1);
        const list = open.at(-1);
        list.value.push(key ? {} : parse(text));
        if (!key) continue;
        open.push({ value: list.value.at(-1), type: schemas.resolve(list.type.items) });
      }
      open = open.slice(0, open.findLastIndex(({ value, type }) => type.properties?.[key] && !(key in value)) + 1);
      const parent = open.at(-1);
      const type = schemas.resolve(parent.type.properties[key]);
      parent.value[key] = text ? parse(type.type === "boolean" ? text.replaceAll("'", "") : text) : type.items ? [] : {};
      if (!text) open.push({ value: parent.value[key], type });
    }
  }
  return resources;
}
