// What a design means, without Go: a direct evaluation of Pulumi YAML that shares no code with
// Stackform. The full suite holds it equal to Pulumi's real engine on every case.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";

import { parse } from "yaml";

import { ORGANIZATION, STACK } from "./deployment.js";
import { ARCHIVE, ASSET, RESOURCE, SIGNATURE, holdsSecret, isMap, isSecret, mapValues, reveal, secret } from "./wire.js";

const lowerKeys = (map) => Object.fromEntries(Object.entries(map ?? {}).map(([key, value]) => [key.toLowerCase(), value]));
const digest = (algorithm, data, encoding) => createHash(algorithm).update(data).digest(encoding);

/** Runs the design against the deployment. `stack` has its config as `{config, secretKeys}`. */
export function evaluate(text, deployment, stack, directory) {
  const document = lowerKeys(parse(text));
  const config = { ...document.configuration, ...document.config };
  const variables = document.variables ?? {};
  const resources = mapValues(document.resources ?? {}, lowerKeys);
  const { project, schemas } = deployment;
  const declared = new Map();
  const outputsOf = new Map();
  const registered = new Map();
  let dependencies = new Set();

  /** The value of `compute`, and the resources whose outputs it read. */
  function tracking(compute) {
    const outer = dependencies;
    dependencies = new Set();
    const result = { value: compute(), reads: dependencies };
    dependencies = outer;
    return result;
  }

  function named(name) {
    if (!declared.has(name)) declared.set(name, tracking(() => declare(name)));
    const { value, reads } = declared.get(name);
    for (const urn of reads) dependencies.add(urn);
    return value;
  }

  function declare(name) {
    if (name === "pulumi") return { project, stack: STACK, organization: ORGANIZATION, cwd: directory, rootDirectory: directory };
    if (Object.hasOwn(resources, name)) return tracking(() => register(name, resources[name])).value;
    if (Object.hasOwn(variables, name)) return value(variables[name], true);
    if (!name.startsWith(`${project}:`)) return setting(name);
    return setting(name.slice(project.length + 1), config[name]?.type === "string");
  }

  /** A stack's value is typed by its look, unless it is declared and referred to as `project:key`. */
  function setting(name, keepsText = false) {
    const key = name.includes(":") ? name : `${project}:${name}`;
    const written = config[name] ?? config[key];
    const entry = isMap(written) ? lowerKeys(written) : { default: written };
    let found = stack.config[key];
    if (found === undefined) found = entry.type === "integer" && "default" in entry ? Number(entry.default) : value(entry.default ?? entry.value);
    else if (!keepsText && /^(true|false|-?[1-9][\d.]*|0|0\.\d+|[[{].*)$/.test(found)) found = JSON.parse(found);
    if (found === undefined) throw new Error(`the stack lacks ${key}`);
    return entry.secret || stack.secretKeys.includes(key) ? secret(found) : found;
  }

  function defaultProvider(token) {
    const wanted = `pulumi:providers:${token.split(":")[0]}`;
    const name = Object.keys(resources).find((key) => resources[key].defaultprovider && resources[key].type === wanted);
    return name && { provider: named(name).urn, version: resources[name].options?.version };
  }

  function register(key, { type: written, name = key, properties, get, options: given = {} }) {
    const [type, schema] = schemas.resource(written);
    const inputs = mapValues(value(properties ?? get?.state ?? {}), (input, property) =>
      schema.inputProperties?.[property]?.secret ? secret(input) : input,
    );
    for (const [property, { const: constant }] of Object.entries(schema.inputProperties ?? {})) {
      if (constant !== undefined) inputs[property] = constant;
    }
    const { dependsOn = [], providers = [], ...rest } = given;
    const options = urns(value(rest));
    options.aliases = options.aliases?.map((alias) => (typeof alias === "string" ? { urn: alias } : alias));
    if (!options.provider) Object.assign(options, defaultProvider(written));
    const isOwn = (provider) => provider?.includes(`pulumi:providers:${type.split(":")[0]}::`);
    options.provider ??= urns(value(providers)).find(isOwn);
    // A child takes its parent's provider, if that is for the same package.
    const inherited = deployment.record.resources[options.parent]?.options.provider;
    if (!options.provider && isOwn(inherited)) options.provider = inherited;
    if (type === "pulumi:pulumi:StackReference") inputs.name ??= key;
    const id = type === "pulumi:pulumi:StackReference" ? inputs.name : get && tracking(() => value(get.id)).value;
    options.dependencies = [...dependencies, ...urns(value(dependsOn))];
    const created = deployment.register({ type, name, id, inputs, options });
    outputsOf.set(created.urn, { ...created.outputs, id: created.id, urn: created.urn });
    registered.set(created.urn, { name, type });
    return { [SIGNATURE]: RESOURCE, urn: created.urn, id: created.id };
  }

  function urns(option) {
    if (option?.[SIGNATURE] === RESOURCE) return option.urn;
    if (Array.isArray(option)) return option.map(urns);
    return isMap(option) ? mapValues(option, urns) : option;
  }

  function lookup({ function: written, arguments: given = {}, return: property, options: chosen = {} }, isVariable) {
    const { dependsOn = [], parent, ...options } = urns(value(chosen));
    if (!options.provider && isVariable) Object.assign(options, defaultProvider(written));
    options.provider ??= deployment.record.resources[parent]?.options.provider;
    for (const urn of dependsOn) dependencies.add(urn);
    const [token] = schemas.function(written);
    const result = keepingSecrecy(value(given), (inputs) => deployment.lookup({ token, inputs, options }));
    return property ? step(result, property) : result;
  }

  function keepingSecrecy(argument, compute) {
    const result = compute(reveal(argument));
    return holdsSecret(argument) ? secret(result) : result;
  }

  function step(receiver, key) {
    if (isSecret(receiver)) return secret(step(receiver.value, key));
    if (receiver[SIGNATURE] !== RESOURCE) return receiver[key];
    dependencies.add(receiver.urn);
    return outputsOf.get(receiver.urn)[key];
  }

  function reference(path) {
    const steps = [...path.matchAll(/\["((?:\\"|[^"])*)"\]|\[(\d+)\]|([^.[]+)/g)];
    const [root, ...keys] = steps.map(([, quoted, index, name]) => quoted?.replaceAll('\\"', '"') ?? index ?? name);
    return keys.reduce(step, named(root));
  }

  function interpolate(text) {
    const pieces = text.split(/(\$\$|\$\{(?:\["(?:\\"|[^"])*"\]|[^}])*\})/).filter(Boolean);
    const parts = pieces.map((piece) => (piece === "$$" ? "$" : piece.startsWith("${") ? reference(piece.slice(2, -1)) : piece));
    return parts.length === 1 ? parts[0] : keepingSecrecy(parts, (all) => all.map(goText).join(""));
  }

  const file = (path) => readFileSync(resolve(directory, path));
  const builtins = {
    join: ([delimiter, items]) => items.join(delimiter),
    split: ([delimiter, source]) => source.split(delimiter),
    select: ([index, items]) => items[index],
    tojson: goJson,
    tobase64: (source) => Buffer.from(source).toString("base64"),
    frombase64: (source) => Buffer.from(source, "base64").toString(),
    sha1: (source) => digest("sha1", source, "hex"),
    readfile: (path) => file(path).toString(),
    filebase64: (path) => file(path).toString("base64"),
    filebase64sha256: (path) => digest("sha256", file(path), "base64"),
    length: (whole) => (typeof whole === "string" ? [...new Intl.Segmenter().segment(whole)] : Object.keys(whole)).length,
    singleornone: (items) => items[0] ?? null,
    pulumiresourcename: ({ urn }) => registered.get(urn).name,
    pulumiresourcetype: ({ urn }) => registered.get(urn).type,
    stringasset: (contents) => ({ [SIGNATURE]: ASSET, text: contents }),
    fileasset: (path) => ({ [SIGNATURE]: ASSET, path }),
    remoteasset: (uri) => ({ [SIGNATURE]: ASSET, uri }),
    filearchive: (path) => ({ [SIGNATURE]: ARCHIVE, path }),
    remotearchive: (uri) => ({ [SIGNATURE]: ARCHIVE, uri }),
    assetarchive: (assets) => ({ [SIGNATURE]: ARCHIVE, assets }),
  };

  function stackOutput([name, output]) {
    const key = `stack ${name}`;
    if (!declared.has(key)) declared.set(key, tracking(() => register(name, { type: "pulumi:pulumi:StackReference" })));
    return step(step(named(key), "outputs"), value(output));
  }

  function value(written, isVariable = false) {
    if (typeof written === "string") return interpolate(written);
    if (Array.isArray(written)) return written.map((item) => value(item));
    if (!isMap(written)) return written;
    const entries = Object.entries(written);
    if (entries.length === 1 && /^fn::/i.test(entries[0][0])) {
      const [[key, argument]] = entries;
      const name = key.slice("fn::".length).toLowerCase();
      if (name === "invoke") return lookup(lowerKeys(argument), isVariable);
      if (name.includes(":")) return lookup({ function: key.slice("fn::".length), arguments: argument ?? {} }, isVariable);
      if (name === "secret") return secret(value(argument));
      if (name === "unsecret") return reveal(value(argument));
      if (name === "stackreference") return stackOutput(argument);
      if (name in builtins) return keepingSecrecy(value(argument), builtins[name]);
    }
    return Object.fromEntries(entries.map(([key, item]) => [interpolate(key), value(item)]));
  }

  for (const name of [...Object.keys(variables), ...Object.keys(resources)]) named(name);
  deployment.finish(mapValues(document.outputs ?? {}, (output) => value(output)));
}

/** As Go's `%v`. */
function goText(part) {
  const size = Math.abs(part);
  if (typeof part !== "number" || size === 0 || (size >= 1e-4 && size < 1e6)) return String(part);
  return part.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
}

/** As Go's `json.Marshal`. */
function goJson(whole) {
  if (Array.isArray(whole)) return `[${whole.map(goJson)}]`;
  if (isMap(whole)) return `{${Object.keys(whole).sort().map((key) => `${goJson(key)}:${goJson(whole[key])}`)}}`;
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(whole ?? null).replace(/[<>&\u2028\u2029]/g, escape);
}
