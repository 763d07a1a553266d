/** The boundary with the engine. src/engine.rs and crates/engine are its other side. */

import { type Glue, loadModule } from "../assets";

/** Hears what share of a job is done, from 0 to 1. */
export type Progress = (share: number) => void;

/** The engine's jobs. Each group's code is fetched when first used. */
export interface Groups {
  catalog: {
    /** Returns the providers whose catalogs the design needs. */
    open(text: string): string[];
    addSchema(json: string): void;
  };
  schemas: {
    readSchema(file: Uint8Array, progress: Progress): [name: string, hasBundle: boolean, digest: string];
    useSchema(bundle: string | undefined): void;
    removeSchema(name: string): void;
    excerpt(name: string, tokens: string[]): string;
  };
  export: { generate(job: string): string };
  policy: {
    give(location: string, name: string, text: string): void;
    wanted(): string[];
    unreadable(cause: string): string;
    finish(): string;
  };
  recordings: {
    readRecording(name: string, file: Uint8Array): void;
    recordingNeeds(): string[];
    transcribe(): string;
  };
  import: {
    beginImport(policy: string | undefined): void;
    wantsSource(name: string): boolean;
    addSource(name: string, file: Uint8Array, isOfFolder: boolean): boolean;
    importNeeds(options: string): string[];
    runImport(options: string, progress: Progress): string;
    reportRows(filter: number, query: string, limit: number): string;
    reportText(): string;
    reportJson(): string;
    useReport(json: string): void;
  };
  // Each of these answers with the JSON of an `Answer` of embed/headless/api.ts.
  "headless-check": {
    checkText(text: string, companions: string, policy: string | undefined): string;
    editText(text: string, path: string, value: string | undefined): string;
  };
  "headless-export": {
    exportText(text: string, companions: string, policy: string | undefined, target: string, stack: string | undefined): string;
  };
  "headless-import": { importTexts(sources: string, options: string): string };
}

interface WasmEngine {
  load(group: string): Promise<unknown>;
  loadProvider(name: string): Promise<unknown>;
  loadPolicyReader(): Promise<unknown>;
  run(group: string, job: string, args: unknown[]): unknown;
}

/** How a runtime reads the site's files. */
export interface Reader {
  readText(url: URL): Promise<string>;
  readWasm?: (url: URL) => Promise<BufferSource>;
}

/** An engine with the code and the catalogs that it has loaded so far. */
export class Core {
  readonly #engine: WasmEngine;
  readonly #assets: URL;
  readonly #reader: Reader;
  readonly #loaded = new Set<string>();

  static async start(assets: URL, reader: Reader): Promise<Core> {
    const module = await loadModule<Glue & { Engine: new () => WasmEngine }>(assets, reader.readWasm);
    return new Core(new module.Engine(), assets, reader);
  }

  private constructor(engine: WasmEngine, assets: URL, reader: Reader) {
    this.#engine = engine;
    this.#assets = assets;
    this.#reader = reader;
  }

  async group<Name extends keyof Groups>(name: Name): Promise<Groups[Name]> {
    if (!this.#loaded.has(name)) await this.#engine.load(name);
    this.#loaded.add(name);
    // `await` asks for `then`.
    const get = (_: object, job: string) => (job === "then" ? undefined : (...args: unknown[]) => this.#engine.run(name, job, args));
    return new Proxy({}, { get }) as Groups[Name];
  }

  /** Call before a job that is given this policy. */
  async expectPolicy(policy: string | undefined): Promise<void> {
    if (policy !== undefined) await this.#engine.loadPolicyReader();
  }

  /** A provider's bundle, or a piece of it. Its platform's code is loaded too. */
  async bundle(name: string): Promise<string> {
    const reading = this.#reader.readText(new URL(`catalog/${name}/bundle.json`, this.#assets));
    const [json] = await Promise.all([reading, this.#engine.loadProvider(name.replace(/\/.*/, ""))]);
    return json;
  }
}
