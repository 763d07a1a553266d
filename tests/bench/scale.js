// How time and memory grow with a design.

import { measure } from "../limits/capped.js";
import { workloads } from "./designs.js";
import { CASES } from "./growth.js";
import { row } from "./report.js";

const [TIMES, MAX_RATIO] = [10, 12];
const [STACKS, MAX_STACK_RATIO] = [10, 3];
const RUNS = 3;

/** The least of several runs, which other work on the machine has disturbed least. */
function least(program, command, files) {
  const runs = Array.from({ length: RUNS }, () => measure(program, command, files));
  const failed = runs.find(({ status }) => status !== 0);
  if (failed) throw new Error(`${command} failed: ${failed.output.slice(0, 500)}`);
  return (figure) => Math.min(...runs.map((run) => run[figure]));
}

/** Prints the tables, and returns the targets that were missed. `viewer` is the core's `view` example. */
export async function scale(cli, viewer) {
  const missed = [];
  console.log(`\nEach command and view, and on ${TIMES} times the input, least of ${RUNS} runs`);
  row("", "size", "CPU s", "then", "ratio", "peak MiB", "then", "ratio");
  for (const { title, command, few, files, isView } of CASES) {
    const [small, large] = [few, few * TIMES].map((count) => least(isView ? viewer : cli, command, files(count)));
    const cells = [["seconds", "time", 3], ["mebibytes", "memory", 0]].flatMap(([figure, noun, digits]) => {
      const ratio = large(figure) / small(figure);
      if (!(ratio <= MAX_RATIO)) missed.push(`${title} must take at most ${MAX_RATIO} times the ${noun} for ${TIMES} times the input`);
      return [small(figure).toFixed(digits), large(figure).toFixed(digits), `${ratio.toFixed(1)}x`];
    });
    row(title, few, ...cells);
  }
  return [...missed, ...byStacks(cli)];
}

/** The worst case: each stack gives every workload another image. */
function byStacks(cli) {
  console.log(`\ncheck, by number of stacks, CPU s`);
  row("", 1, STACKS, "ratio");
  return [100, 500].flatMap((count) => {
    const [one, many] = [1, STACKS].map((stacks) => {
      const files = { "Pulumi.yaml": workloads(count) };
      for (let n = 0; n < stacks; n += 1) files[`Pulumi.stack-${n}.yaml`] = `config:\n  scale:tag: 2.${n}.0\n`;
      return least(cli, "check Pulumi.yaml", files)("seconds");
    });
    row(`${count} workloads`, one.toFixed(3), many.toFixed(3), `${(many / one).toFixed(1)}x`);
    return many / one <= MAX_STACK_RATIO ? [] : [`${STACKS} stacks must take at most ${MAX_STACK_RATIO} times one, with ${count} workloads`];
  });
}
