// The providers' own schemas, from which SDKs that no registry serves are generated. They are
// never made from the catalog, whose mistakes they would share.

import { Schemas } from "./engine/schemas.js";
import { isMap, reveal } from "./engine/wire.js";
import { shared } from "./places.js";

/** Schema files by package. A file is undefined where the corpus is absent. */
export const UPSTREAM = Object.fromEntries(["cpln", "docker", "random"].map((name) => [name, shared(`corpus/schemas/${name}.json`)]));

export const upstream = new Schemas(Object.values(UPSTREAM).filter(Boolean));

export const packageOf = (token) => token.split(":")[token.startsWith("pulumi:providers:") ? 2 : 0];

/** Why stand-ins made from these schemas cannot check the case, if they cannot. */
export function beyondStandIns({ expected }) {
  const used = [
    ...Object.values(expected.resources).map(({ type, inputs }) => [type, inputs, upstream.resource(type)[1]?.inputProperties]),
    ...expected.lookups.map(({ token, inputs }) => [token, inputs, upstream.function(token)[1]?.inputs?.properties]),
  ];
  for (const [token, inputs, properties = {}] of used) {
    const name = packageOf(token);
    if (!(name in UPSTREAM)) continue;
    if (!UPSTREAM[name]) return `the stand-in for ${name} is made from ../shared, which is absent`;
    const newer = unknownFields(reveal(inputs), { properties }, "");
    if (newer.length > 0) return `newer than the schema of the stand-in: ${[...new Set(newer)].join(", ")}`;
  }
  return undefined;
}

function unknownFields(value, written, path) {
  const type = upstream.resolve(written);
  if (Array.isArray(value)) return value.flatMap((item) => unknownFields(item, type.items, path));
  if (!isMap(value) || !type.properties) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    type.properties[key] ? unknownFields(item, type.properties[key], `${path}${key}.`) : [`${path}${key}`],
  );
}
