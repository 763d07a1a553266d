// Runs the toolchains.

import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";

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
