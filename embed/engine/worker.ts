/** Runs crates/engine away from the page's thread, one job at a time. */

import { fetchText } from "../transfer";
import type { Reply, Request } from "./client";
import { Core } from "./core";
import { Jobs } from "./jobs";

const send = (reply: Reply) => self.postMessage(reply);

let jobs: Jobs | undefined;

async function run({ id, job, args }: Request): Promise<void> {
  try {
    jobs ??= new Jobs(await Core.start(new URL(".", import.meta.url), { readText: fetchText }));
    jobs.progress = (progress) => send({ id, progress });
    send({ id, result: await Reflect.apply(jobs[job], jobs, args) });
  } catch (cause) {
    // After a trap the module's memory cannot be trusted, and a failed import is never tried again.
    const fatal = !jobs || cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError;
    send({ id, failure: cause instanceof Error ? cause.message : String(cause), fatal });
  }
}

let queue = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => run(data));
};
