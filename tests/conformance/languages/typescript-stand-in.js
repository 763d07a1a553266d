// A Node.js SDK made from a package schema, with the shapes that Pulumi's generator gives one. It
// stands in for an SDK that the npm registry does not serve. Only the root module is covered.

const SCALARS = { string: "string", integer: "number", number: "number", boolean: "boolean" };
const BUILT_IN = { Asset: "pulumi.asset.Asset | pulumi.asset.Archive", Archive: "pulumi.asset.Archive" };

const memberOf = (token) => decodeURIComponent(token).split(":").at(-1);
const upperFirst = (name) => name[0].toUpperCase() + name.slice(1);

/** The package's files, as `{path: text}`. */
export function standIn(schema, name) {
  const declarations = ['import * as pulumi from "@pulumi/pulumi";'];
  const code = ['const pulumi = require("@pulumi/pulumi");', resourceClass.toString()];

  for (const side of ["input", "output"]) {
    const types = Object.entries(schema.types ?? {}).map(([token, type]) =>
      type.enum
        ? `type ${memberOf(token)} = ${type.enum.map(({ value }) => JSON.stringify(value)).join(" | ")};`
        : `interface ${memberOf(token)} ${fields(type.properties, type.required, side)}`,
    );
    declarations.push(`export namespace types.${side} {\n${types.join("\n")}\n}`);
  }

  for (const [token, resource] of [[`pulumi:providers:${schema.name}`, schema.provider], ...Object.entries(schema.resources)]) {
    const isProvider = resource === schema.provider;
    const member = isProvider ? "Provider" : memberOf(token);
    const { inputProperties = {}, requiredInputs = [], properties = {}, required = [] } = resource;
    const outputs = Object.entries(properties).map(
      ([key, type]) => `readonly ${key}: pulumi.Output<${typeOf(type, "output")}${required.includes(key) ? "" : " | undefined"}>;`,
    );
    const options = `opts?: pulumi.${isProvider ? "" : "Custom"}ResourceOptions`;
    declarations.push(`export interface ${member}Args ${fields(inputProperties, requiredInputs, "input")}
      export class ${member} extends pulumi.${isProvider ? "Provider" : "Custom"}Resource {
        constructor(name: string, args${requiredInputs.length > 0 ? "" : "?"}: ${member}Args, ${options});
        static get(name: string, id: pulumi.Input<pulumi.ID>, state?: ${fields(resource.stateInputs?.properties, [], "input")}, ${options}): ${member};
        ${outputs.join("\n")}
      }`);
    const secrets = Object.keys(inputProperties).filter((key) => inputProperties[key].secret);
    const facts = [isProvider ? schema.name : token, isProvider, Object.keys(inputProperties), Object.keys(properties), secrets];
    code.push(`exports.${member} = resourceClass(pulumi, ...${JSON.stringify(facts)});`);
  }

  for (const [token, { inputs, outputs }] of Object.entries(schema.functions ?? {}).filter(([token]) => !token.startsWith("pulumi:"))) {
    const member = memberOf(token);
    const args = inputs ? `args${inputs.required ? "" : "?"}: ${fields(inputs.properties, inputs.required, "input")}, ` : "";
    declarations.push(`export interface ${upperFirst(member)}Result ${fields(outputs.properties, outputs.required, "output")}
      export function ${member}Output(${args}opts?: pulumi.InvokeOutputOptions): pulumi.Output<${upperFirst(member)}Result>;`);
    code.push(`exports.${member}Output = (${inputs ? "args = {}, " : ""}opts) => pulumi.runtime.invokeOutput("${token}", ${inputs ? "args" : "{}"}, opts);`);
  }
  return { "package.json": JSON.stringify({ name }), "index.d.ts": declarations.join("\n"), "index.js": code.join("\n") };
}

function fields(properties = {}, required = [], side) {
  const field = ([key, type]) => `${JSON.stringify(key)}${required.includes(key) ? "" : "?"}: ${slot(type, side)};`;
  return `{\n${Object.entries(properties).map(field).join("\n")}\n}`;
}

const slot = (type, side) => (side === "input" && !type?.plain ? `pulumi.Input<${typeOf(type, side)}>` : typeOf(type, side));

function typeOf(type = {}, side) {
  if (type.$ref) return type.$ref.startsWith("#/types/") ? `types.${side}.${memberOf(type.$ref)}` : (BUILT_IN[type.$ref.split("#/")[1]] ?? "any");
  if (type.oneOf) return type.oneOf.map((member) => typeOf(member, side)).join(" | ");
  if (type.type === "array") return `(${slot(type.items, side)})[]`;
  if (type.type === "object") return `{ [key: string]: ${slot(type.additionalProperties ?? { type: "string" }, side)} }`;
  return SCALARS[type.type] ?? "any";
}

// Copied into the package as text, so it uses nothing from around it.
function resourceClass(pulumi, token, isProvider, inputs, outputs, secrets) {
  return class extends (isProvider ? pulumi.ProviderResource : pulumi.CustomResource) {
    constructor(name, args = {}, opts = {}) {
      const sent = Object.fromEntries(outputs.map((key) => [key, undefined]));
      for (const key of opts.id ? outputs : inputs) {
        sent[key] = secrets.includes(key) && args[key] && !opts.id ? pulumi.secret(args[key]) : args[key];
      }
      super(token, name, sent, opts);
    }

    static get(name, id, state, opts) {
      return new this(name, state, { ...opts, id });
    }
  };
}
