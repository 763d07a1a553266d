// Runs the toolchains.

import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, sep } from "node:path";

/** Resolves to `{ok, stdout, output}`, also when the command fails. `env` adds to this process's. */
export function attempt(command, args, { env, input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const settings = { maxBuffer: 1 << 28, env: { ...process.env, ...env }, ...options };
    const child = execFile(command, args, settings, (error, stdout, stderr) =>
      resolve({ ok: !error, stdout, output: `${stdout}${stderr}`.trim() || (error?.message ?? "") }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

/** Resolves to the standard output of a command that has to succeed. */
export async function demand(command, args, options) {
  const { ok, stdout, output } = await attempt(command, args, options);
  if (!ok) throw new Error(`${command} ${args.join(" ")} failed:\n${output}`);
  return stdout;
}

/** Does `job` for each item, as many at a time as there are cores. */
export async function inParallel(items, job) {
  const queue = items.values();
  const worker = async () => {
    for (const item of queue) await job(item);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, worker));
}

export function writeFiles(directory, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), text);
  }
}

/**
 * Compiles many projects' files in one run of `compile(files)`. The projects that its errors name
 * get a `failure`, and it runs again without them. `byFile` maps a source's full path to its project.
 */
export async function compileEach(byFile, compile) {
  for (;;) {
    const files = [...byFile.keys()].filter((file) => !byFile.get(file).failure);
    if (files.length === 0) return;
    const { ok, output } = await compile(files);
    if (ok) return;
    const errors = output.split("\n").filter((line) => /\berror\b/.test(line));
    const about = (file) => errors.filter((line) => line.includes(sep + file.split(sep).slice(-2).join(sep)));
    const blamed = files.filter((file) => about(file).length > 0);
    if (blamed.length === 0) throw new Error(output.slice(0, 6000));
    for (const file of blamed) byFile.get(file).failure = about(file).join("\n");
  }
}
