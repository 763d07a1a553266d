// Stackform's reading of Compose files against `docker-compose config`. docs/import-compose.md describes the method.
//
//   node compose/differential.js STACKFORM DOCKER_COMPOSE SHARED [--only TEXT]
//
// It runs cases.yaml, and then the real files in SHARED, if that folder is there.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { parse } from "yaml";

import { designDifferences, resolved } from "./designs.js";
import { inOrderOf, serviceDifferences } from "./services.js";

const { values: options, positionals: [stackform, dockerCompose, shared] } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" } },
});

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "stackform-compose-")));
/** Compose reads the shell's variables, so it gets none. `config` needs no engine, and is pointed at none. */
const ENVIRONMENT = { DOCKER_HOST: `unix://${join(scratch, "no-engine.sock")}`, DOCKER_CONFIG: join(scratch, "docker") };
const readYaml = (name) => parse(readFileSync(new URL(name, import.meta.url), "utf8"));

/** A case's files in a folder of their own. `order` names those that are merged, as `-f` does. */
class Project {
  constructor({ files, order, folder = "shop" }) {
    this.folder = join(mkdtempSync(join(scratch, "case-")), folder);
    this.files = files;
    this.order = order ?? ["compose.yaml", "compose.override.yaml"].filter((name) => name in files);
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  compose(...words) {
    const files = this.order.flatMap((name) => ["--file", name]);
    const run = spawnSync(dockerCompose, [...files, ...words], { cwd: this.folder, env: ENVIRONMENT, encoding: "utf8" });
    assert.ifError(run.error);
    return run;
  }

  import(names, platform) {
    const paths = names.map((name) => join(this.folder, name));
    const run = spawnSync(stackform, ["import", ...paths, "--to", platform, "--gvc", "shop"], { env: {}, encoding: "utf8" });
    assert.ifError(run.error);
    assert(run.status === 0 || run.status === 1, `stackform ended with ${run.status}: ${run.stderr}`);
    return { design: run.status === 0 ? resolved(parse(run.stdout)) : null, report: run.stderr };
  }

  importOriginal(platform) {
    return this.import([...new Set([...this.order, ...Object.keys(this.files)])], platform);
  }

  /** Compose's reading as one file, with the files that it mounts. */
  importNormalised(model, platform) {
    const text = JSON.stringify(model, null, 1);
    const mounted = Object.keys(this.files).filter((name) => mountedPaths(model).some((path) => isWithin(name, path)));
    this.write("normalised.yaml", text);
    return this.import(["normalised.yaml", ...mounted], platform);
  }

  /** Every service, with `profiles` left only on those that are off, and with relative paths. */
  model() {
    const active = this.compose("config", "--services").stdout.split("\n");
    const { status, stdout, stderr } = this.compose("--profile", "*", "config", "--format", "json");
    assert.equal(status, 0, stderr);
    const model = JSON.parse(stdout.replaceAll(this.folder, ".").replaceAll(dirname(this.folder), ".."));
    for (const [name, service] of Object.entries(model.services)) {
      if (active.includes(name)) delete service.profiles;
      // Compose has read these into `labels`.
      delete service.label_file;
    }
    return model;
  }
}

const isWithin = (name, path) => `./${name}/`.startsWith(`${path}/`) || `${name}/`.startsWith(`${path}/`);

function mountedPaths(model) {
  const volumes = Object.values(model.services).flatMap((service) => service.volumes ?? []);
  const declared = [...Object.values(model.configs ?? {}), ...Object.values(model.secrets ?? {})];
  const paths = [...volumes.filter((volume) => volume.type === "bind").map((volume) => volume.source), ...declared.map((one) => one.file)];
  return paths.filter((path) => path && path !== ".");
}

/** How Stackform's reading differs from Compose's, a line for each difference. */
function differences(testCase) {
  const project = new Project(testCase);
  const verdict = project.compose("--profile", "*", "config", "--quiet");
  const ours = project.importOriginal("kubernetes");
  if (verdict.status !== 0) return refusalDifferences(testCase, verdict.stderr.replaceAll(project.folder, "."), ours);
  if (testCase.refused) return ["Compose accepts it"];
  if (!ours.design) return ["only Stackform refuses it"];

  const model = inOrderOf(ours.design, project.model());
  const found = serviceDifferences(model, ours.design, ours.report);
  // A password with no value is blank to Compose, and a secret to fill in to Stackform: the designs differ in shape.
  if (testCase.lacksValues) return found;
  for (const platform of ["kubernetes", "cpln"]) {
    const original = platform === "kubernetes" ? ours : project.importOriginal(platform);
    const normalised = project.importNormalised(model, platform);
    assert(original.design && normalised.design, `${testCase.name}: ${original.report}${normalised.report}`);
    found.push(...designDifferences(normalised.design, original.design).map((line) => `${platform} ${line}`));
  }
  return found;
}

/** Stackform may import what Compose refuses, if the report puts the cause among its changes of meaning. */
function refusalDifferences({ refused, reported }, message, { design, report }) {
  if (!refused || !message.includes(refused)) return [`Compose refuses it: ${message.trim().split("\n").at(-1)}`];
  if (!design) return reported ? ["Stackform refuses it too"] : [];
  const [first] = report.split("\n\n");
  const isReported = reported && first.startsWith("Changes of meaning") && first.includes(reported);
  return isReported ? [] : ["only Compose refuses it, and the report does not say why"];
}

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

/** Real files come without their `.env` and `env_file`s. This makes those up, so that Compose reads the rest. */
function completed(text) {
  const files = { "compose.yaml": text };
  const listing = new Project({ files }).compose("config", "--variables", "--format", "json");
  const unset = Object.values(JSON.parse(listing.stdout) ?? {}).filter((variable) => !variable.DefaultValue);
  const value = (name, index) => (/PATH|DIR/.test(name) ? `/srv/sample${index}` : `sample${index}`);
  const names = unset.map((variable) => variable.Name).sort();
  const lines = names.map((name, index) => `${name}=${value(name, index)}\n`);
  if (lines.length > 0) files[".env"] = ["COMPOSE_PROFILES=*\n", ...lines].join("");
  for (const service of Object.values(parse(text, { merge: true }).services)) {
    for (const entry of [service.env_file ?? []].flat()) files[entry.path ?? entry] ??= "SAMPLE=one\n";
  }
  return files;
}

function realCases() {
  const corpus = Object.entries(filesIn(join(shared, "corpus/compose")));
  assert(corpus.length > 0, `${shared}/corpus/compose has no files`);
  const cases = [];
  for (const [name, text] of corpus) {
    const files = completed(text);
    cases.push({ name, files: { "compose.yaml": text }, lacksValues: ".env" in files });
    if (Object.keys(files).length > 1) cases.push({ name: `${name}, completed`, files });
  }
  const faults = join(shared, "faults/import");
  const entries = existsSync(faults) ? Object.entries(filesIn(faults)) : [];
  const isCase = ([name]) => name.endsWith(".compose.yaml");
  for (const [name, text] of entries.filter(isCase)) {
    const isNamed = ([other]) => text.includes(dirname(other) === "." ? other : `${dirname(other)}/`);
    cases.push({ name, files: { "compose.yaml": text, ...Object.fromEntries(entries.filter(isNamed)) } });
  }
  const known = readYaml("corpus.yaml");
  const gone = Object.keys(known).filter((name) => !cases.some((one) => one.name === name));
  assert.deepEqual(gone, [], "corpus.yaml lists files that are not in the corpus");
  return cases.map((one) => ({ ...one, ...known[one.name] }));
}

function outcome(testCase) {
  const found = differences(testCase);
  const listed = Object.values(testCase.differences ?? {}).flat();
  const faults = [
    ...found.filter((line) => !listed.includes(line)),
    ...listed.filter((line) => !found.includes(line)).map((line) => `no longer so: ${line}`),
  ];
  if (faults.length > 0) {
    console.log(`${testCase.name}\n${faults.map((line) => `  ${line}\n`).join("")}`);
    return "failed";
  }
  if (listed.length > 0) return "differ as listed";
  if (!testCase.refused) return "agree";
  return testCase.reported ? "refused by Compose and reported by Stackform" : "refused by both";
}

function run(title, cases) {
  const results = cases.filter(({ name }) => name.includes(options.only)).map(outcome);
  const counts = [...new Set(results)].map((kind) => `${results.filter((result) => result === kind).length} ${kind}`);
  console.log(`${title}: ${[`${results.length} projects`, ...counts].join(", ")}`);
  return results;
}

try {
  const results = run("Own cases", readYaml("cases.yaml"));
  if (existsSync(join(shared, "corpus"))) results.push(...run("Real files", realCases()));
  else console.log(`Real files: skipped, since ${shared}/corpus is not there`);
  assert(results.length > 0, "no case has that name");
  process.exitCode = results.includes("failed") ? 1 : 0;
} finally {
  rmSync(scratch, { recursive: true });
}
