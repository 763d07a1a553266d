// Providers' SDKs for the Kotlin DSL, with the overloads that VirtusLab's generator gives them, on
// the stand-ins of the Java SDKs.

import { SCALARS, functionsClass, javaName, javaPackage } from "./java-stand-in.js";
import { shapeOf, spelled, upperFirst } from "./sdk-members.js";

const HEADER = `import com.pulumi.core.Either
import com.pulumi.core.Output
import com.pulumi.kotlin.*
import com.pulumi.kotlin.options.CustomResourceOptionsBuilder`;

const dslPackage = (member) => `${javaPackage(member)}.kotlin`;

function typeOf(type, side) {
  return spelled(type, {
    ...SCALARS,
    Any: "Any",
    integer: "Int",
    Json: "kotlinx.serialization.json.JsonElement",
    list: (item) => `List<${item}>`,
    map: (value) => `Map<String, ${value}>`,
    union: (left, right) => `Either<${left}, ${right}>`,
    enum: (member) => `${javaPackage(member)}.enums.${member.name}`,
    object: (member) => `${dslPackage(member)}.${side}.${upperFirst(member.name)}${side === "inputs" ? "Args" : ""}`,
  });
}

/** Each overload of a field's setter, as `[parameter, value]`. A lookup's take no outputs. */
function overloads({ type, isRequired }, takesOutputs) {
  const whole = typeOf(type, "inputs");
  const block = (object) => [`suspend ${object}Builder.() -> Unit`, (name) => `${object}Builder().filled(${name})`];
  const found = [[`value: ${whole}${isRequired ? "" : "?"}`, "value"]];
  const outputs = [[`value: Output<${whole}>`, "value"]];
  switch (shapeOf(type)) {
    case "object": {
      const [lambda, built] = block(whole);
      found.push([`value: ${lambda}`, built("value")]);
      break;
    }
    case "list": {
      const item = typeOf(type.items, "inputs");
      found.push([`vararg values: ${item}`, "values.toList()"]);
      outputs.push([`vararg values: Output<${item}>`, "Output.all(values.asList())"]);
      if (shapeOf(type.items) !== "object") break;
      const [lambda, built] = block(item);
      found.push([`value: ${lambda}`, `listOf(${built("value")})`], [`vararg values: ${lambda}`, `values.map { ${built("it")} }`]);
      break;
    }
    case "map":
      found.push([`vararg values: Pair<String, ${typeOf(type.additionalProperties ?? { type: "string" }, "inputs")}>`, "values.toMap()"]);
      break;
    case "union":
      found.push(...type.oneOf.map((side) => [`value: ${typeOf(side, "inputs")}`, "value"]));
  }
  return [...found.map((one) => [...one, "putValue"]), ...(takesOutputs ? outputs : []).map((one) => [...one, "putOutput"])];
}

function builderClass(name, fields, takesOutputs = true) {
  // The real setters all suspend. Here only those that must do, which halves the time to compile.
  const setters = fields.flatMap((field, position) =>
    overloads(field, takesOutputs).map(
      ([parameter, value, put], index) =>
        `@JvmName("set${position}_${index}") ${parameter.includes("suspend") ? "suspend " : ""}fun \`${field.name}\`(${parameter}): Unit = ${put}("${field.name}", ${value})`,
    ),
  );
  return `class ${name}Builder internal constructor() : Fields() {\n${setters.join("\n")}\n}`;
}

/** Its constructor is left out unless a program calls it. */
function argsClass(name, fields, isConstructed) {
  const given = isConstructed ? fields : [];
  const parameter = ({ name: key, type, isRequired }) => `\`${key}\`: Output<${typeOf(type, "inputs")}>${isRequired ? "" : "? = null"}`;
  return `class ${name}(${given.map(parameter)}) : Fields(${given.map(({ name: key }) => `"${key}" to \`${key}\``)})`;
}

function outputClass(name, fields) {
  const property = ({ name: key, type, isRequired }) => `val \`${key}\`: ${typeOf(type, "outputs")}${isRequired ? "" : "?"} = read(source, "${javaName(key)}")`;
  return `class ${name}(source: Any) {\n${fields.map(property).join("\n")}\n}`;
}

function resourceClasses(resource) {
  const { schema, isProvider, inputs, outputs } = resource;
  const name = (isProvider ? schema.name.split("-").map(upperFirst).join("") : "") + resource.name;
  const maker = name.replace(/^[A-Z\d]+?(?=[A-Z][a-z]|[a-z]|$)/, (word) => word.toLowerCase());
  const java = `${javaPackage(resource)}.${resource.name}`;
  const output = ({ name: key, type, isRequired }) => `val \`${key}\`: Output<${typeOf(type, "outputs")}>${isRequired ? "" : "?"} get() = output("${javaName(key)}")`;
  return `${builderClass(`${resource.name}Args`, inputs)}
    class ${name} internal constructor(source: ${java}) : Kotlin${isProvider ? "Provider" : ""}Resource(source) {
      ${outputs.filter((field) => field.name !== "id" && field.name !== "urn").map(output).join("\n")}
    }
    @PulumiTagMarker class ${name}ResourceBuilder internal constructor() {
      private val args = ${resource.name}ArgsBuilder()
      private val opts = CustomResourceOptionsBuilder()
      suspend fun args(block: suspend ${resource.name}ArgsBuilder.() -> Unit) { args.filled(block) }
      suspend fun opts(block: suspend CustomResourceOptionsBuilder.() -> Unit) { opts.filled(block) }
      internal fun build(name: String) = ${name}(${java}(name, args.into(${java}Args()), opts.java.build()))
    }
    suspend fun ${maker}(name: String, block: suspend ${name}ResourceBuilder.() -> Unit) = ${name}ResourceBuilder().filled(block).build(name)
    fun ${maker}(name: String) = ${name}ResourceBuilder().build(name)`;
}

function lookupFunction(lookup) {
  const [name, java] = [upperFirst(lookup.name), javaPackage(lookup)];
  const args = `${name}PlainArgsBuilder().filled(block).into(${java}.inputs.${name}Args())`;
  return `suspend fun ${lookup.name}(block: suspend ${name}PlainArgsBuilder.() -> Unit) =
    ${dslPackage(lookup)}.outputs.${name}Result(${java}.${functionsClass(lookup)}.${lookup.name}Plain(${args}, com.pulumi.deployment.InvokeOptions.Empty).join())`;
}

/** The sources, as `{path: text}`. `text` is that of the programs. */
export function dslStandIn({ resources, functions, inputs, outputs }, text) {
  const files = {};
  const add = (member, folder, code) => {
    const where = dslPackage(member) + folder;
    const path = `${where.replaceAll(".", "_")}.kt`;
    files[path] = `${files[path] ?? `package ${where}\n${HEADER}\n`}${code}\n`;
  };
  for (const resource of resources) add(resource, "", resourceClasses(resource));
  for (const type of outputs) add(type, ".outputs", outputClass(upperFirst(type.name), type.fields));
  for (const type of inputs) {
    const name = `${upperFirst(type.name)}Args`;
    add(type, ".inputs", `${argsClass(name, type.fields, text.includes(`${name}(`))}\n${builderClass(name, type.fields, !type.name.startsWith("get"))}`);
  }
  for (const lookup of functions) {
    add(lookup, "", builderClass(`${upperFirst(lookup.name)}PlainArgs`, lookup.inputs, false));
    add(lookup, ".outputs", outputClass(`${upperFirst(lookup.name)}Result`, lookup.outputs));
    const siblings = functions.filter((other) => dslPackage(other) === dslPackage(lookup));
    if (lookup === siblings[0]) add(lookup, "", `object ${functionsClass(lookup)} {\n${siblings.map(lookupFunction).join("\n")}\n}`);
  }
  return files;
}
