/** Runs crates/engine away from the page's thread, one job at a time. */

import { fetchText } from "../transfer";
import type { Job, Reply } from "./client";

interface WasmEngine {
  /** Returns the providers whose catalogs the design needs. */
  open(text: string): string[];
  addSchema(json: string): void;
  generate(target: string, resource: string | undefined): string;
}

interface EngineModule {
  default(): Promise<unknown>;
  Engine: new () => WasmEngine;
}

const asset = (path: string) => new URL(path, import.meta.url);

async function start(): Promise<WasmEngine> {
  const module = (await import(asset("stackform-engine.js").href)) as EngineModule;
  await module.default();
  return new module.Engine();
}

let engine: WasmEngine | undefined;

async function run(job: Job & { id: number }): Promise<Reply> {
  try {
    engine ??= await start();
    for (const provider of engine.open(job.text)) {
      engine.addSchema(await fetchText(asset(`catalog/${provider}/bundle.json`)));
    }
    return { id: job.id, result: engine.generate(job.target, job.resource) };
  } catch (cause) {
    return { id: job.id, failure: cause instanceof Error ? cause.message : String(cause) };
  }
}

let queue = Promise.resolve();

self.onmessage = ({ data }: MessageEvent<Job & { id: number }>) => {
  queue = queue.then(async () => self.postMessage(await run(data)));
};
