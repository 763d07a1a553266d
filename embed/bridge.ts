/** The boundary with the wasm module. src/host.rs and src/element/ are its other side. */

import type { Glue } from "./assets";
import type { Engine } from "./engine/client";

/** What the module exports. */
export interface AppModule extends Glue {
  mount(parent: HTMLElement, host: Host): App;
}

/** A mounted designer. Structured values cross as JSON. */
export interface App {
  /** `companions` is a pair: those of the text, and those of the baseline. */
  load(text: string, baseline: string, fileName: string | null, lastGood: string | undefined, companions: string): void;
  /** Takes `Companions`, of which only the stacks count. */
  setStacks(companions: string): void;
  setTakesStacks(takesStacks: boolean): void;
  companions(): string;
  baselineCompanions(): string;
  /** Like `load`, but the screen stays where it is. False if that cannot be, and then nothing has changed. */
  amend(text: string): boolean;
  setReadonly(readonly: boolean): void;
  setPolicy(text: string | undefined): void;
  /** Takes `{title, description, group, text, companions}[]`, in place of the bundled starters, for which `{bundled: true}` stands. */
  setStarters(starters: string | undefined): void;
  setSuggests(suggests: boolean): void;
  /** A mistake of the host's that stops every export. */
  setFault(message: string | undefined): void;
  /** Resolves to the package's name. */
  addSchema(schema: Blob): Promise<string>;
  removeSchema(name: string): void;
  announce(message: string): void;
  text(): string;
  baseline(): string;
  fileName(): string | undefined;
  name(): string;
  diagnostics(): string;
  coverage(): string;
  /** Whether the design still waits for a provider's catalog. */
  loading(): boolean;
  loaded(): Promise<void>;
  export(language: string): Promise<string>;
  /** Takes a `Screening`, and resolves to a `SecretReport` and its `companions`. */
  secrets(screening: string): Promise<string>;
  reveal(path: string): Promise<void>;
  /** Unmounts. */
  free(): void;
}

/** What the designer asks of the browser. */
export interface Host {
  changed(): void;
  /** The user has begun another design. `changed` follows. */
  opened(): void;
  keepsDrafts(): boolean;
  /** A verdict has come or gone: a catalog is awaited, or has arrived. */
  statusChanged(): void;
  /** Resolves to `{value, label?}[]`, or null for a field that has none. `property` is the part of `path` under `properties`. */
  suggest(path: string, type: string, property: string, query: string): Promise<string>;
  exported(language: string, files: string): void;
  failed(message: string): void;
  fetchAsset(path: string): Promise<string>;
  /** `job` is an `ExportJob` of crates/messages. */
  generate(text: string, job: string): Promise<string>;
  start: Engine["start"];
  /** The user has loaded or removed a schema. */
  schemaChanged(name: string, isLoaded: boolean): void;
  pickFiles(fallback: HTMLInputElement): Promise<File[]>;
  pickFolder(): Promise<File[]>;
  fileBeside(file: File, path: string): File | undefined;
  droppedFiles(transfer: DataTransfer): Promise<File[]>;
  mergeFiles(listed: File[], added: File[]): Promise<File[]>;
  canWriteBack(file: File): boolean;
  readBack(file: File): Promise<Uint8Array>;
  writeBack(file: File, bytes: Uint8Array<ArrayBuffer>, expected: Uint8Array): Promise<boolean>;
  editYaml(parent: HTMLElement, source: YamlSource): Promise<YamlEditor>;
  viewCode(parent: HTMLElement): Promise<CodeViewer>;
  diff(before: string, after: string): Promise<string>;
  copy(text: string): Promise<void>;
  download(name: string, content: BlobPart): void;
  /** Saves the SVG in `holder`. */
  downloadPicture(name: string, holder: HTMLElement): Promise<void>;
  downloadZip(folder: string, files: string): Promise<void>;
}

/** The design as the editor sees it. Offsets are the editor's own; the module converts them. */
export interface YamlSource {
  /** Takes `[from, to, insert][]`. With `continues`, it joins the previous undo step. */
  change(changes: string, continues: boolean): void;
  caretMoved(offset: number): void;
  marks(): string;
  fix(mark: number, fix: number): void;
  complete(offset: number): string;
  free(): void;
}

export interface YamlEditor {
  replace(from: number, to: number, insert: string): void;
  setReadonly(readonly: boolean): void;
  /** Tints the lines from `from` to `to`; an empty range tints none. */
  highlight(from: number, to: number): void;
  scrollTo(offset: number, toTop: boolean): void;
  focusLine(line: number): void;
  refreshMarks(): void;
  destroy(): void;
}

export interface CodeViewer {
  /** `file` picks the syntax, by its extension. */
  show(text: string, file: string): void;
  destroy(): void;
}
