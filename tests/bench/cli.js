// `check` beside that of the first release, and beside real `pulumi preview`.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { withServer } from "../kubernetes/server.js";
import { runCapped } from "../limits/capped.js";
import { Project, STACK } from "../pulumi/project.js";
import { apps } from "./designs.js";
import { row } from "./report.js";

const STARTERS = new URL("../../catalog/starters/", import.meta.url);
const [MIN_ON_STARTER, MIN_AT_SCALE] = [3, 2];
const RUNS = 3;

const starter = (file) => readFileSync(new URL(file, STARTERS), "utf8");

/** CPU milliseconds. The shell's clock counts whole ones, so a short run is repeated. */
function checkTime(program, text, repeats) {
  const loop = ["bash", "-c", `for _ in {1..${repeats}}; do "$@" || exit; done`, "bash"];
  const { status, output, seconds } = runCapped(program, "check Pulumi.yaml", { "Pulumi.yaml": text }, loop);
  if (status !== 0) throw new Error(`${program} failed: ${output.slice(0, 500)}`);
  return (1000 * seconds) / repeats;
}

/** Prints the table, and returns the targets that were missed. */
export async function commandLine(cli, baseline) {
  const files = readdirSync(STARTERS).filter((file) => file.endsWith(".yaml"));
  const cases = [
    ...files.map((file) => ({ title: file, text: starter(file), repeats: 30, least: MIN_ON_STARTER })),
    { title: "4,200 Kubernetes resources", text: apps(700), repeats: 1, least: MIN_AT_SCALE },
  ];
  console.log(`\ncheck, CPU ms, least of ${RUNS} runs`);
  row("", "baseline", "now", "faster");
  return cases.flatMap(({ title, text, repeats, least }) => {
    const runs = Array.from({ length: RUNS }, () => [baseline, cli].map((program) => checkTime(program, text, repeats)));
    const [before, now] = [0, 1].map((side) => Math.min(...runs.map((run) => run[side])));
    row(title, before.toFixed(1), now.toFixed(1), `${(before / now).toFixed(1)}x`);
    return before / now >= least ? [] : [`check must be ${least} times as fast as the baseline on ${title}`];
  });
}

/** The least wall-clock milliseconds of several runs. */
async function elapsed(run) {
  const times = [];
  for (let count = 0; count < RUNS; count += 1) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

/** Prints the table. The API server is on loopback, and the stack is empty. */
export async function preview(cli) {
  const scratch = mkdtempSync(join(tmpdir(), "stackform-preview-"));
  const designs = { "kubernetes-service.yaml": starter("kubernetes-service.yaml"), "120 Kubernetes resources": apps(20) };
  console.log(`\ncheck beside pulumi preview, wall-clock ms, least of ${RUNS} runs`);
  row("", "preview", "check", "faster");
  try {
    await withServer(scratch, async ({ kubeconfig }) => {
      for (const [title, text] of Object.entries(designs)) {
        const project = new Project(scratch, { "Pulumi.yaml": text }, { kubeconfig });
        await project.init();
        const theirs = await elapsed(async () => {
          const { ok, stdout, stderr } = await project.pulumi("preview", "--stack", STACK);
          if (!ok) throw new Error(`pulumi preview failed: ${stdout}${stderr}`);
        });
        const ours = await elapsed(() => execFileSync(resolve(cli), ["check", project.folder], { stdio: "ignore" }));
        row(title, theirs.toFixed(0), ours.toFixed(0), `${(theirs / ours).toFixed(0)}x`);
      }
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
  return [];
}
