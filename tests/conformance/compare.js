// Compares the record of a program's run with the record of its design's.

import { isDeepStrictEqual } from "node:util";

import { RESOURCE, SIGNATURE, holdsSecret, isMap, isSecret, mapValues, reveal } from "./engine/wire.js";

/**
 * The differences, one line each. None means that the program deploys the design. `isYaml` says
 * that the program too leaves conversions to the provider.
 */
export function compare(design, program, schemas, isYaml = false) {
  const found = [];
  const differ = (path, expected, actual) => found.push(`${path}: expected ${show(expected)}, found ${show(actual)}`);

  function values(path, expected, actual) {
    const bothLists = Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length;
    if (bothLists || (isMap(expected) && isMap(actual))) {
      for (const key of keysOf(expected, actual)) values(`${path}.${key}`, own(expected, key), own(actual, key));
    } else if ((expected ?? null) !== (actual ?? null)) {
      differ(path, expected, actual);
    }
  }

  // SDKs differ in how far out they mark a value that holds a secret. What must hold is that every
  // secret is inside a marked value, and that a property with no secret in it is not marked.
  function properties(path, expected, actual, types = {}) {
    const type = { properties: types };
    values(path, asSent(reveal(expected), type, schemas, true), asSent(reveal(actual), type, schemas, isYaml));
    for (const key of keysOf(expected, actual)) {
      if (exposes(expected[key], actual[key])) found.push(`${path}.${key}: a secret is sent in plain text`);
      if (holdsSecret(actual[key]) && !holdsSecret(expected[key])) found.push(`${path}.${key}: is secret, but not in the design`);
    }
  }

  for (const urn of keysOf(design.resources, program.resources)) {
    const [expected, actual] = [design.resources[urn], program.resources[urn]];
    if (!expected || !actual) {
      found.push(`${urn}: ${expected ? "is missing" : "is not in the design"}`);
      continue;
    }
    const name = urn.split("::").slice(3).join("::");
    const [, schema] = schemas.resource(expected.type);
    const isProvider = expected.type.startsWith("pulumi:providers:");
    const sent = ({ inputs }) => (isProvider ? providerInputs(inputs, schema.inputProperties) : inputs);
    values(`${name} (id of the existing resource)`, expected.id, actual.id);
    properties(name, sent(expected), sent(actual), schema.inputProperties);
    const wanted = settled(expected.options, expected.options, schema);
    values(`${name} (options)`, wanted, settled(actual.options, expected.options, schema));
  }

  // A lookup changes nothing, so how often it is made does not matter.
  const lookups = (record, converts) =>
    record.lookups.map(({ token, inputs, options }) => {
      const type = { properties: schemas.function(token)[1].inputs?.properties ?? {} };
      return { token, inputs: asSent(inputs, type, schemas, converts), options };
    });
  const [wanted, made] = [lookups(design, true), lookups(program, isYaml)];
  const same = (expected, actual) =>
    isDeepStrictEqual(
      { ...expected, options: settled(expected.options, expected.options) },
      { ...actual, options: settled(actual.options, expected.options) },
    );
  for (const lookup of wanted.filter((one) => !made.some((other) => same(one, other)))) differ("lookup", lookup, made);
  for (const lookup of made.filter((one) => !wanted.some((other) => same(other, one)))) differ("lookup", wanted, lookup);

  properties("outputs", design.outputs, program.outputs);
  return found;
}

const show = (value) => JSON.stringify(value)?.slice(0, 300) ?? "nothing";
const keysOf = (one, other) => new Set([...Object.keys(one), ...Object.keys(other)]);
const own = (whole, key) => (Object.hasOwn(whole, key) ? whole[key] : undefined);

function exposes(expected, actual) {
  if (isSecret(actual) || expected === null || typeof expected !== "object") return false;
  return isSecret(expected) || Object.keys(expected).some((key) => exposes(expected[key], actual?.[key]));
}

/**
 * A value as the provider takes it: without nulls, and without the constants and defaults that an
 * SDK fills in. With `converts`, a number, boolean or resource where text belongs becomes that
 * text: the YAML engine leaves this to the provider, and a program must do it itself.
 */
function asSent(value, written, schemas, converts) {
  const type = schemas.resolve(written);
  if (converts && type.type === "string" && !type.oneOf) {
    if (value?.[SIGNATURE] === RESOURCE) return value.id;
    if (typeof value === "number" || typeof value === "boolean") return String(value);
  }
  if (Array.isArray(value)) return value.map((item) => asSent(item, type.items, schemas, converts));
  if (!isMap(value)) return value;
  if (value[SIGNATURE] === RESOURCE) return { urn: value.urn };
  const typeOf = (key) => (type.properties ? own(type.properties, key) : type.additionalProperties);
  const isImplied = (key, item) =>
    item === null || item === (typeOf(key)?.const ?? typeOf(key)?.default) || (SIGNATURE in value && (item === "" || key.startsWith("__pulumi")));
  const entries = Object.entries(value).filter(([key, item]) => !isImplied(key, item));
  return mapValues(Object.fromEntries(entries), (item, key) => asSent(item, typeOf(key), schemas, converts));
}

/** Some SDKs send a provider's settings as JSON text, which the engine reads back. */
function providerInputs(inputs, types = {}) {
  const isEncoded = (value, key) => typeof value === "string" && types[key] && types[key].type !== "string";
  return mapValues(inputs, (value, key) => (isEncoded(value, key) ? JSON.parse(value) : value));
}

/** Options without the empty ones, and without what an SDK adds from the schema or of itself. */
function settled(options, design, schema = {}) {
  const isSchemaSecret = (key) => schema.properties?.[key]?.secret;
  const isFormerType = (alias) => isDeepStrictEqual(Object.keys(alias), ["type"]);
  const designed = compact(design.aliases) ?? [];
  const kept = {
    ...options,
    version: design.version && options.version,
    pluginDownloadURL: design.pluginDownloadURL && options.pluginDownloadURL,
    additionalSecretOutputs: options.additionalSecretOutputs?.filter((key) => !isSchemaSecret(key)),
    aliases: compact(options.aliases)?.filter((alias) => !isFormerType(alias) || designed.some((one) => one.type === alias.type)),
    customTimeouts: mapValues(options.customTimeouts ?? {}, (time) => time && nanoseconds(time)),
    replaceOnChanges: options.replaceOnChanges?.filter((path) => !schema.replacesOn?.includes(path)),
  };
  const asSet = (option) => (Array.isArray(option) ? [...new Set(option.map((item) => JSON.stringify(item, sortedKeys)))].sort() : option);
  return mapValues(compact(kept) ?? {}, asSet);
}

/** Some SDKs take a timeout as a duration, and send it in a unit of their own. */
function nanoseconds(time) {
  const units = { h: 3.6e12, m: 6e10, s: 1e9, ms: 1e6, ns: 1 };
  return [...time.matchAll(/([\d.]+)([a-z]+)/g)].reduce((sum, [, count, unit]) => sum + count * units[unit], 0);
}

const sortedKeys = (_, value) => (isMap(value) ? Object.fromEntries(Object.entries(value).sort()) : value);

function compact(value) {
  if (value === null || typeof value !== "object") return value || undefined;
  const entries = Object.entries(mapValues(value, compact)).filter(([, item]) => item !== undefined);
  if (entries.length === 0) return undefined;
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}
