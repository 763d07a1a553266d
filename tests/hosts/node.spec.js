import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { parse } from "yaml";

import { expect, foreignImage, IMAGE, inCheckout, policy, queue, read, schema, service, test } from "../browser/hosting.js";
import { installPackage, node } from "./package.js";

let project, stackform;
test.beforeAll(async () => {
  project = await installPackage("tests/hosts/node");
  stackform = await import("./node/headless.js");
});

const starter = (name) => read(`catalog/starters/${name}.yaml`);
const worked = (name) => read(`docs/policies/${name}.yaml`);

/** Each case names a code that it must bring, so that three empty lists cannot pass for agreement. */
const CASES = [
  { name: "a sound design", text: service, policy },
  { name: "a misspelt field", text: service.replace("cpu:", "cpus:"), code: "pulumi/unknown-property" },
  { name: "a provider's rule", text: service.replace("minScale: 1", "minScale: 9"), code: "cpln/scale-order" },
  { name: "CRLF, and wide characters before the column", text: service.replace("name: web\n", "name: web\n      tags: {é😀: '${nope.id}'}\n").replaceAll("\n", "\r\n"), code: "pulumi/unknown-reference" },
  { name: "a byte order mark", text: "\uFEFFoutputs: {a: '${nope.id}'}\nname: x\nruntime: yaml\n", code: "pulumi/unknown-reference" },
  { name: "text that does not parse", text: "name: x\nresources: [\n", policy, code: "pulumi/unreadable" },
  { name: "a fault beside a syntax error", text: "variables:\n  a: [\nresources:\n  shop: {type: cpln:Gvc, properties: {nmae: a}}\n", code: "pulumi/unknown-property" },
  { name: "empty text", text: "", code: "pulumi/unreadable" },
  { name: "a breach", text: foreignImage, policy, code: "policy/pattern" },
  { name: "a value that a stack can override", text: `${service.replace("maxScale: 5", "maxScale: ${most}")}config:\n  most: {type: integer, default: 5}\n`, policy, code: "policy/not-fixed" },
  { name: "a type that is not allowed", text: starter("gke-gpu"), policy, code: "policy/type" },
  { name: "the worked Control Plane policy", text: starter("private-api"), policy: worked("control-plane"), code: "policy/value" },
  { name: "the worked Kubernetes policy", text: starter("kubernetes-service"), policy: worked("kubernetes"), code: "policy/pattern" },
  { name: "the worked organisation's policy", text: starter("kubernetes-service"), policy: worked("organisation"), code: "policy/companion" },
  { name: "a wildcard whose field only a piece has", text: "name: x\nruntime: yaml\nresources:\n  a: {type: gcp:storage:Bucket, properties: {location: US}}\n", policy: "version: 1\nfields: [{type: '*:Bucket', path: uniformBucketLevelAccess, required: true}]", code: "policy/required" },
  { name: "a type with no schema", text: queue(1), code: "pulumi/unchecked-type" },
  { name: "a host's schema", text: queue("deep"), schemas: [schema], code: "pulumi/type" },
  { name: "a policy on a host's schema", text: queue(11), schemas: [schema], policy: "version: 1\nfields: [{type: acme:Queue, path: depth, max: 10}]", code: "policy/range" },
];

function fromCommandLine({ text, policy, schemas = [] }, folder) {
  mkdirSync(folder, { recursive: true });
  const file = (name, contents) => (writeFileSync(join(folder, name), contents), join(folder, name));
  const flags = schemas.flatMap((one, index) => ["--schema", file(`${index}.json`, JSON.stringify(one))]);
  if (policy) flags.push("--policy", file("policy.yaml", policy));
  const program = process.env.STACKFORM_CLI ?? inCheckout("target/debug/stackform");
  const { stdout } = spawnSync(program, ["check", "--format", "json", file("Pulumi.yaml", text), ...flags], { encoding: "utf8" });
  return JSON.parse(stdout, (key, value) => (["file", "endLine", "endColumn", "fixes"].includes(key) ? undefined : value));
}

test("the command line, the headless entry in Node.js and in a browser, and the element agree", async ({ page }, info) => {
  await page.goto("/portal.html");
  // The portal imports the element after the page has loaded.
  await page.waitForFunction(() => customElements.get("stackform-designer") !== undefined);
  for (const given of CASES) {
    const expected = fromCommandLine(given, info.outputPath());
    const codes = expected.map(({ code }) => code);
    if (given.code) expect.soft(codes, given.name).toContain(given.code);
    else expect.soft(codes, given.name).toEqual([]);
    const inPage = await page.evaluate(async ({ text, policy, schemas }) => {
      const { check } = await import("/static/stackform/headless.js");
      const designer = Object.assign(document.querySelector("#first"), { schemas, policy, value: text });
      return { element: await designer.validate(), browser: await check(text, policy, { schemas }) };
    }, given);
    const inNode = await stackform.check(given.text, given.policy, { schemas: given.schemas });
    expect.soft({ ...inPage, node: inNode }, given.name).toEqual({ element: expected, browser: expected, node: expected });
  }
});

test("the headless entry loads only the parts that a job needs", async ({ page }) => {
  await page.goto("/form.html");
  const loaded = [];
  page.on("request", (request) => loaded.push(request.url().split("/stackform/")[1]));
  await page.evaluate(async (text) => (await import("/static/stackform/headless.js")).export(text, "go"), service);
  const [parts, others] = [true, false].map((isPart) => loaded.filter((file) => file.startsWith("parts/") === isPart));
  expect(others.sort()).toEqual(["catalog/cpln/bundle.json", "headless.js", "stackform-app.js", "stackform-app_bg.wasm"]);
  expect(parts.filter((file) => /dialogs\.|reach\.|policy\.|kubernetes_rules\./.test(file))).toEqual([]);
});

test("the guide's script imports, edits, checks and exports", () => {
  expect(node(project, "publish.js", "web.yaml", inCheckout("public/demo/policy.yaml"))).toContain('image: "registry.example.com/web:2"');
});

test("loadPolicy follows extends from a path, from a URL and in a browser", async ({ page, host }, info) => {
  const files = { "org.yaml": policy, "teams/a.yaml": "version: 1\nextends: ../org.yaml" };
  mkdirSync(info.outputPath("teams"), { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(info.outputPath(name), text);
  const { origin, url } = await host({ answers: Object.fromEntries(Object.entries(files).map(([name, text]) => [`/${name}`, text])) });
  writeFileSync(info.outputPath("remote.yaml"), `version: 1\nextends: ${origin}/teams/a.yaml`);
  const breach = [{ code: "policy/pattern", message: expect.stringContaining("This comes from org.yaml.") }];
  for (const location of [info.outputPath("teams/a.yaml"), `${origin}/teams/a.yaml`, info.outputPath("remote.yaml")]) {
    expect(await stackform.check(foreignImage, await stackform.loadPolicy(location)), location).toMatchObject(breach);
  }
  await page.goto(url);
  const inPage = await page.evaluate(async (text) => {
    const { check, loadPolicy } = await import("/stackform/headless.js");
    return check(text, await loadPolicy("/teams/a.yaml"));
  }, foreignImage);
  expect(inPage).toMatchObject(breach);
  await expect(stackform.check(service, files["teams/a.yaml"])).rejects.toThrow("has not been resolved");
});

test("loadPolicy rejects with the file and the line, and a served policy reads no local file", async ({ host }, info) => {
  const local = info.outputPath("local.yaml");
  writeFileSync(local, "version: 1\n\nextends: gone.yaml");
  await expect(stackform.loadPolicy(local)).rejects.toThrow('local.yaml, line 3: It extends "gone.yaml", which cannot be read');
  await expect(stackform.loadPolicy(info.outputPath("gone.yaml"))).rejects.toThrow("gone.yaml cannot be read");
  const { origin } = await host({ answers: { "/a.yaml": `version: 1\nextends: ${pathToFileURL(local)}` } });
  await expect(stackform.loadPolicy(`${origin}/a.yaml`)).rejects.toThrow("cannot extend one at file:");
});

test("export refuses a breach and gives the diagnostics", async () => {
  const refusal = await stackform.export(foreignImage, "yaml", parse(policy)).catch((error) => error);
  expect(refusal.message).toContain("registry.example.com");
  expect(refusal.diagnostics).toMatchObject([{ code: "policy/pattern", path: IMAGE }]);
  await expect(stackform.export(service, "cobol")).rejects.toThrow(/cobol/);
});

test("a policy that is broken, or in the wrong place, is never taken for none", async () => {
  for (const wrong of ["", "version: 1\nfeilds: []", { policy }, false, { version: 1, types: undefined }]) {
    await expect(stackform.check(service, wrong)).rejects.toThrow("The policy cannot be used");
    await expect(stackform.export(service, "yaml", wrong)).rejects.toThrow("The policy cannot be used");
  }
  await expect(stackform.check(service, null, { policy })).rejects.toThrow('has the key "policy"');
  await expect(stackform.check(service, null, { schemas: ["{"] })).rejects.toThrow("schemas[0] cannot be used");
  await expect(stackform.check(service, null, { assets: "nowhere" })).rejects.toThrow("could not be loaded");
});

test("set writes a value as its own type, and changes no other line", async () => {
  const MAX = "resources.web.properties.options.autoscaling.maxScale";
  expect(await stackform.set(service, MAX, 9)).toBe(service.replace("maxScale: 5", "maxScale: 9"));
  const env = { A: "007", B: "a: b\nc", C: "true" };
  const edited = await stackform.set(service, "resources.web.properties.containers[0].env", env);
  expect(parse(edited).resources.web.properties.containers[0].env).toEqual(env);
  expect(await stackform.unset(service, MAX)).toBe(service.replace("          maxScale: 5\n", ""));
  await expect(stackform.set(service, "a[", 1)).rejects.toThrow("is not a path");
});

test("calls made at once keep their own policies and schemas", async () => {
  const verdicts = await Promise.all([
    stackform.check(foreignImage, policy),
    stackform.check(queue("deep"), null, { schemas: [schema] }),
    stackform.check(foreignImage),
    stackform.check(queue("deep")),
  ]);
  expect(verdicts.map((diagnostics) => diagnostics.some(({ severity }) => severity === "error"))).toEqual([true, true, false, false]);
});

test("CommonJS can load the headless entry, and a server the element", () => {
  expect(node(project, "--input-type=commonjs", "-e", 'import("stackform/headless").then((one) => console.log(typeof one.check))')).toBe("function\n");
  expect(node(project, "--input-type=module", "-e", 'import "stackform"; import "stackform/frame"')).toBe("");
});

test("stackform-assets copies the site, and keeps a team's stackform.json", () => {
  const folder = test.info().outputPath("public");
  const copy = () => node(project, "node_modules/stackform/lib/package/copy-assets.js", folder);
  copy();
  expect(["element.js", "frame.html", "stackform.json", "catalog/cpln/bundle.json"].filter((file) => !existsSync(join(folder, file)))).toEqual([]);
  writeFileSync(join(folder, "stackform.json"), "ours");
  copy();
  expect(readFileSync(join(folder, "stackform.json"), "utf8")).toBe("ours");
});
