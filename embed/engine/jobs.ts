/** What the engine can be asked to do. Nothing here needs a DOM or a Worker. */

import { isOfFolder } from "../folders";
import type { Core, Progress } from "./core";

export interface AddedSchema {
  /** The package's name. */
  name: string;
  /** The schema without its prose: the one to keep for next time. */
  digest: Blob;
}

const MAX_SCHEMA_BYTES = 128 << 20;
const MAX_FILE_BYTES = 8 << 20;
const MAX_RECORDING_BYTES = 32 << 20;
const MAX_IMPORT_BYTES = 2 * MAX_FILE_BYTES;

/** One method to a job. Run one at a time. */
export class Jobs {
  /** Where the job in hand reports to. */
  progress: Progress = () => undefined;
  readonly #core: Core;

  constructor(core: Core) {
    this.#core = core;
  }

  /** `job` is the JSON of an `ExportJob`, and the result of an `ExportResult` (crates/messages). */
  async generate(text: string, job: string): Promise<string> {
    const [catalog, printers] = await Promise.all([this.#core.group("catalog"), this.#core.group("export")]);
    await this.#addBundles(() => catalog.open(text));
    return printers.generate(job);
  }

  /** A plan or a state, as the JSON of a design's text and its provenance. */
  async transcribe(file: File): Promise<string> {
    if (file.size > MAX_RECORDING_BYTES) throw new Error("This is over the limit of 32 MiB for a plan or a state.");
    const recordings = await this.#core.group("recordings");
    recordings.readRecording(file.name, new Uint8Array(await file.arrayBuffer()));
    await this.#addBundles(() => recordings.recordingNeeds());
    return recordings.transcribe();
  }

  /** Takes the place of any earlier schema of that package. */
  async addSchema(file: Blob): Promise<AddedSchema> {
    if (file.size > MAX_SCHEMA_BYTES) throw new Error("This is over the limit of 128 MiB for a schema.");
    const schemas = await this.#core.group("schemas");
    const [name, hasBundle, digest] = schemas.readSchema(new Uint8Array(await file.arrayBuffer()), this.progress);
    schemas.useSchema(hasBundle ? await this.#core.bundle(name) : undefined);
    return { name, digest: new Blob([digest]) };
  }

  async removeSchema(name: string): Promise<void> {
    (await this.#core.group("schemas")).removeSchema(name);
  }

  /** A schema that names all of a package's types, and describes at least these. */
  async excerpt(name: string, tokens: string[]): Promise<string> {
    return (await this.#core.group("schemas")).excerpt(name, tokens);
  }

  /**
   * `options` is the JSON of an `ImportChoices`, and the result of an `ImportSummary` (crates/messages).
   * The report stays in the engine until the next import.
   */
  async import(files: File[], options: string, policy?: string): Promise<string> {
    const [catalog, importer] = await Promise.all([this.#core.group("catalog"), this.#core.group("import"), this.#core.expectPolicy(policy)]);
    importer.beginImport(policy);
    // The Compose files say which of a folder's other files are wanted.
    const waits = (file: File) => isOfFolder(file) && !/\.ya?ml$/i.test(file.name);
    let total = 0;
    for (const file of [...files.filter((file) => !waits(file)), ...files.filter(waits)]) {
      if (isOfFolder(file) && !importer.wantsSource(file.name)) continue;
      if (total > MAX_IMPORT_BYTES) throw new Error("together the files are over the size limit of 16 MiB");
      // One byte past the limit is enough for the engine to refuse a file.
      const start = await file.slice(0, (files.length === 1 ? MAX_RECORDING_BYTES : MAX_FILE_BYTES) + 1).arrayBuffer().catch((cause: unknown) => {
        throw new Error(`${file.name} has changed or gone since it was chosen. Add it again.`, { cause });
      });
      if (importer.addSource(file.name, new Uint8Array(start), isOfFolder(file))) total += start.byteLength;
    }
    await this.#addBundles(() => importer.importNeeds(options));
    const summary = importer.runImport(options, this.progress);
    // Only the result tells which pieces its types are in.
    const { text } = JSON.parse(summary) as { text: string };
    const needs = () => (text ? catalog.open(text) : []);
    if (needs().length === 0) return summary;
    await this.#addBundles(needs);
    return importer.runImport(options, this.progress);
  }

  async reportRows(filter: number, query: string, limit: number): Promise<string> {
    return (await this.#core.group("import")).reportRows(filter, query, limit);
  }

  async reportText(): Promise<string> {
    return (await this.#core.group("import")).reportText();
  }

  /** The report, to keep for `useReport`. */
  async reportJson(): Promise<string> {
    return (await this.#core.group("import")).reportJson();
  }

  async useReport(json: string): Promise<void> {
    (await this.#core.group("import")).useReport(json);
  }

  /** Asks until nothing is needed: a bundle names its pieces, and a policy may then rule a platform out. */
  async #addBundles(needs: () => string[]): Promise<void> {
    const [catalog, added] = [await this.#core.group("catalog"), new Set<string>()];
    for (let names = needs(); names.length > 0; names = needs()) {
      const again = names.find((name) => added.has(name));
      if (again) throw new Error(`The ${again} catalog is some other provider's.`);
      for (const json of await Promise.all(names.map((name) => this.#core.bundle(name)))) catalog.addSchema(json);
      for (const name of names) added.add(name);
    }
  }
}
