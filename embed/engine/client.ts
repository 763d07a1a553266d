/** The page's side of the worker that runs the engine, started by the first job. */

export interface Job {
  text: string;
  target: string;
  /** The key of the one resource to print, for a snippet. */
  resource: string | undefined;
}

export type Reply = { id: number; result: string } | { id: number; failure: string };

export class Engine {
  readonly #url: URL;
  readonly #waiting = new Map<number, PromiseWithResolvers<string>>();
  #worker: Worker | undefined;
  #lastId = 0;

  constructor(url: URL) {
    this.#url = url;
  }

  async generate(job: Job): Promise<string> {
    this.#worker ??= this.#start();
    const id = ++this.#lastId;
    const reply = Promise.withResolvers<string>();
    this.#waiting.set(id, reply);
    this.#worker.postMessage({ id, ...job });
    return reply.promise;
  }

  /** Fails the jobs in hand. The next one starts a fresh worker. */
  stop(reason = "the exporter was stopped"): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const reply of this.#waiting.values()) reply.reject(new Error(reason));
    this.#waiting.clear();
  }

  #start(): Worker {
    const worker = new Worker(this.#url, { type: "module" });
    worker.onerror = () => this.stop("the exporter did not load");
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("failure" in data) return this.stop(data.failure);
      this.#waiting.get(data.id)?.resolve(data.result);
      this.#waiting.delete(data.id);
    };
    return worker;
  }
}
