/** The page's side of the worker that runs the engine, started by the first job. */

import type { Progress } from "./core";
import type { AddedSchema, Jobs } from "./jobs";

type JobName = Exclude<keyof Jobs, "progress">;

export interface Request {
  id: number;
  job: JobName;
  args: unknown[];
}

export type Reply = { id: number } & ({ progress: number } | { result: unknown } | { failure: string; fatal: boolean });

/** A job that is waiting or running. */
export interface Task<Result = unknown> {
  result: Promise<Result>;
  /** Ends it at once, and rejects `result`. */
  cancel(): void;
}

interface Waiting extends PromiseWithResolvers<unknown> {
  request: Request;
  progress: Progress | undefined;
}

export class Engine {
  /** The digests of the schemas in use, by package. A fresh worker is given them first. */
  readonly schemas = new Map<string, Blob>();
  readonly #url: URL;
  readonly #waiting = new Map<number, Waiting>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(url: URL) {
    this.#url = url;
  }

  start<Name extends JobName>(
    job: Name,
    args: Parameters<Jobs[Name]>,
    progress?: Progress,
  ): Task<Awaited<ReturnType<Jobs[Name]>>> {
    const request = { id: ++this.#lastId, job, args };
    const waiting = { ...Promise.withResolvers(), request, progress };
    this.#waiting.set(request.id, waiting);
    this.#post(request);
    return {
      result: waiting.promise as Promise<Awaited<ReturnType<Jobs[Name]>>>,
      cancel: () => this.#abandon(request.id, "it was cancelled"),
    };
  }

  /** Fails the jobs in hand. The next one starts a fresh worker. */
  stop(reason = "the engine was stopped"): void {
    this.#terminate();
    for (const waiting of this.#waiting.values()) waiting.reject(new Error(reason));
    this.#waiting.clear();
  }

  /** Running wasm cannot be interrupted, so the worker is ended, and the other jobs move to a new one. */
  #abandon(id: number, reason: string): void {
    this.#waiting.get(id)?.reject(new Error(reason));
    if (!this.#waiting.delete(id)) return;
    this.#terminate();
    for (const { request } of this.#waiting.values()) this.#post(request);
  }

  #terminate(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #post(request: Request): void {
    if (!this.#worker) {
      const worker = new Worker(this.#url, { type: "module" });
      worker.onerror = () => this.stop("the engine did not load");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.#worker && this.#hear(data);
      for (const digest of this.schemas.values()) {
        worker.postMessage({ id: 0, job: "addSchema", args: [digest] } satisfies Request);
      }
      this.#worker = worker;
    }
    this.#worker.postMessage(request);
  }

  #hear(reply: Reply): void {
    const waiting = this.#waiting.get(reply.id);
    if ("progress" in reply) return waiting?.progress?.(reply.progress);
    // With no job waiting for this reply, it was a schema that could not be given back.
    if (!waiting) return "failure" in reply ? this.stop(reply.failure) : undefined;
    if ("failure" in reply && reply.fatal) return this.#abandon(reply.id, reply.failure);
    this.#waiting.delete(reply.id);
    if ("failure" in reply) return waiting.reject(new Error(reply.failure));
    const { job, args } = waiting.request;
    if (job === "removeSchema") this.schemas.delete(args[0] as string);
    if (job === "addSchema") {
      const { name, digest } = reply.result as AddedSchema;
      this.schemas.set(name, digest);
    }
    waiting.resolve(reply.result);
  }
}
