// What both forms edit: a Control Plane workload, its schema, and designs that hold it.

import { readFileSync } from "node:fs";

import { stringify } from "yaml";

export const CONTAINERS = 8;
export const VARIABLES = 50;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const envName = (variable) => `SETTING_${variable}`;
export const envValue = (container, variable) => `value-${container}-${variable}-`;

export function workload(name = "api", containers = CONTAINERS, variables = VARIABLES) {
  return {
    name,
    gvc: "shop",
    type: "standard",
    containers: times(containers, (container) => ({
      name: `app-${container}`,
      image: `registry.example.com/app-${container}:1.4.2`,
      cpu: "250m",
      memory: "256Mi",
      ports: [{ number: 3000 + container, protocol: "http" }],
      env: Object.fromEntries(times(variables, (variable) => [envName(variable), envValue(container, variable)])),
    })),
  };
}

/** The big workload, and ordinary ones up to `count`. */
export function design(count) {
  const workloads = [workload(), ...times(count - 1, (index) => workload(`service-${index}`, 1, 10))];
  const resources = workloads.map((properties) => [properties.name, { type: "cpln:Workload", properties }]);
  return stringify({ name: "bench", runtime: "yaml", resources: Object.fromEntries(resources) });
}

/** The inputs of the bundle's Workload as JSON Schema: shapes alone, without our hints or limits. */
export function jsonSchema() {
  const bundle = JSON.parse(readFileSync(new URL("../../crates/platforms/cpln/catalog/cpln/bundle.json", import.meta.url), "utf8"));
  const convert = ({ $ref, type, items, additionalProperties, properties, required }) => {
    if ($ref) return convert(bundle.types[$ref.replace("#/types/", "")]);
    return {
      type,
      required,
      items: items && convert(items),
      additionalProperties: additionalProperties && convert(additionalProperties),
      properties:
        properties && Object.fromEntries(Object.entries(properties).map(([name, shape]) => [name, convert(shape)])),
    };
  };
  const { inputProperties, requiredInputs } = bundle.resources["cpln:index/workload:Workload"];
  return convert({ type: "object", properties: inputProperties, required: requiredInputs });
}
