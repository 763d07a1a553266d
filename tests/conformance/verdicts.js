// Holds Stackform's reading of Pulumi YAML to the real engine's: of the designs in verdicts.yaml and
// in cases/, it must find a `pulumi/` error in exactly those that Pulumi refuses.

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { parse } from "yaml";

import { allCases } from "./cases.js";
import { Schemas } from "./engine/schemas.js";
import { run } from "./languages/yaml.js";
import { BUNDLES, SUITE, WORK } from "./places.js";
import { exportAll, open } from "./projects.js";

const schemas = new Schemas(BUNDLES);
const variants = Object.entries(parse(readFileSync(join(SUITE, "verdicts.yaml"), "utf8"))).flatMap(([group, texts]) =>
  texts.map((text, index) => ({
    name: `${group}-${index}`,
    group,
    design: /^name:/m.test(text) ? text : `name: verdict\nruntime: yaml\n${text}\n`,
    project: "verdict",
    stack: { config: { "verdict:given": "text" }, secretKeys: [] },
    schemaFiles: [],
    schemas,
  })),
);
const features = allCases().filter(({ name, refused, beyondEngine, unavailable }) => name.startsWith("case-") && !refused && !beyondEngine && !unavailable);
const cases = [...variants, ...features];

const directory = join(WORK, "verdicts");
rmSync(directory, { recursive: true, force: true });
const answers = await exportAll(cases, "yaml");
const projects = await Promise.all(
  cases.map((one) => open({ ...one, files: { ...one.files, "Pulumi.yaml": one.design } }, { files: { "Pulumi.yaml": "{}" } }, join(directory, one.name))),
);
await run(projects).finally(() => projects.forEach((project) => project.close()));

let refused = 0;
const tally = { agreed: 0, stricter: 0, missed: 0 };
for (const [index, { testCase, failure, errors }] of projects.entries()) {
  const ours = answers[index].errors.filter((error) => error.startsWith("pulumi/"));
  const theirs = [failure, ...errors].filter(Boolean);
  refused += Math.sign(theirs.length);
  const found = ours.length > 0 === theirs.length > 0 ? "agreed" : ours.length > 0 ? "stricter" : "missed";
  tally[found] += 1;
  if (found === (testCase.group ?? "agreed")) continue;
  process.exitCode = 1;
  const shown = testCase.name.startsWith("case-") ? "" : testCase.design.replace("name: verdict\nruntime: yaml\n", "");
  console.log(`FAILED ${testCase.name}\n${shown}  Stackform: ${ours.join("; ") || "accepts it"}\n  Pulumi: ${theirs.join("; ").slice(0, 400) || "accepts it"}\n`);
}
console.log(`verdicts: Pulumi refuses ${refused} of ${cases.length} designs.`, tally);
