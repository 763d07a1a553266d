// What the Pulumi engine and the providers would do for one run of a program: answer its requests
// with made-up outputs of the right types, and keep a record of what was asked.

import { isMap, isSecret, mapValues, reveal, secret } from "./wire.js";

export const STACK = "dev";
export const ORGANIZATION = "acme";

const OTHER_STACK = { endpoint: "https://other.example", port: 8443, network: { zones: ["a", "b"] } };

export class Deployment {
  /** Resources by URN, lookups in no order, and the stack's outputs. */
  record = { resources: {}, lookups: [], outputs: {} };

  constructor(project, schemas) {
    this.project = project;
    this.schemas = schemas;
  }

  /**
   * Creates a resource, or reads it when `id` is given. `options` has the names of Pulumi YAML,
   * with URNs for resources, and `dependencies` for all that the resource waits for.
   */
  register({ type, name, id, inputs = {}, options = {} }) {
    const parentType = options.parent?.split("::")[2];
    // An alias has the resource's own parent unless it names another. Some SDKs spell that out.
    for (const alias of options.aliases ?? []) if (alias.parent === options.parent) delete alias.parent;
    if (parentType === "pulumi:pulumi:Stack") delete options.parent;
    const urn = `urn:pulumi:${STACK}::${this.project}::${options.parent ? `${parentType}$` : ""}${type}::${name}`;
    if (type === "pulumi:pulumi:Stack") return { urn, id: "", outputs: {} };
    if (urn in this.record.resources) throw new Error(`${urn} is registered twice`);
    this.record.resources[urn] = { type, id, inputs, options };

    const [, resource] = this.schemas.resource(type);
    if (!resource) throw new Error(`no schema has the type ${type}`);
    const outputs = this.#complete(inputs, { properties: resource.properties ?? {} }, name, []);
    for (const [key, value] of Object.entries(outputs)) {
      if (resource.properties?.[key]?.secret || options.additionalSecretOutputs?.includes(key)) outputs[key] = secret(value);
    }
    if (type === "pulumi:pulumi:StackReference") Object.assign(outputs, { outputs: OTHER_STACK, secretOutputNames: [] });
    return { urn, id: id ?? `${name}-id`, outputs };
  }

  lookup({ token, inputs = {}, options = {} }) {
    const [, schema] = this.schemas.function(token);
    if (!schema) throw new Error(`no schema has the function ${token}`);
    this.record.lookups.push({ token, inputs: reveal(inputs), options });
    const { properties = {} } = schema.outputs ?? schema.returnType;
    const echoed = Object.entries(reveal(inputs)).filter(([key, value]) => key in properties && typeof value === "string");
    return this.#complete(Object.fromEntries(echoed), { properties }, "found", []);
  }

  finish(outputs) {
    this.record.outputs = outputs;
  }

  /** `given`, with a value that tells its own path wherever the type has room for one. */
  #complete(given, written, path, enclosing) {
    if (isSecret(given)) return secret(this.#complete(given.value, written, path, enclosing));
    const type = this.schemas.resolve(written);
    if (type.const !== undefined) return type.const;
    if (type.oneOf || type.enum) return given ?? type.enum?.[0].value ?? this.#complete(given, type.oneOf[0], path, enclosing);
    if (type.properties) {
      if (given == null && enclosing.includes(type.token)) return undefined;
      const inner = [...enclosing, type.token];
      const fields = mapValues(type.properties, (field, key) => this.#complete(given?.[key], field, `${path}.${key}`, inner));
      return Object.fromEntries(Object.entries({ ...given, ...fields }).filter(([, value]) => value !== undefined));
    }
    const item = (itemType) => (value, key) => this.#complete(value, itemType, `${path}.${key}`, enclosing) ?? {};
    switch (type.type) {
      case "array":
        return (Array.isArray(given) ? given : [undefined]).map(item(type.items));
      case "object":
        return mapValues(isMap(given) ? given : { key: undefined }, item(type.additionalProperties));
      case "integer":
        return given ?? 7;
      case "number":
        return given ?? 1.5;
      case "boolean":
        return given ?? true;
      case "string":
        return isMap(given) ? given.id : String(given ?? path);
      default:
        return given ?? path;
    }
  }
}
