/** Defines `<stackform-designer>`. */

import type { App, AppModule, Host } from "./bridge";
import { Engine } from "./engine/client";
import { copy, download, fetchText } from "./transfer";
import type { ChangeDetail, Diagnostic, Draft, ErrorDetail, ExportDetail, Files } from "./types";

/** One stay in a document, from insertion to removal. */
interface Mount {
  app: App;
  engine: Engine;
  removed: PromiseWithResolvers<never>;
}

const modules = new Map<string, Promise<AppModule>>();

/** Elements share the module's code; each mounts its own designer. */
function loadModule(url: string): Promise<AppModule> {
  let loading = modules.get(url);
  if (!loading) {
    loading = (import(url) as Promise<AppModule>).then(async (module) => {
      await module.default();
      return module;
    });
    loading.catch(() => modules.delete(url));
    modules.set(url, loading);
  }
  return loading;
}

/** A promise whose failure is no error until somebody waits for it. */
function deferred<T>(): PromiseWithResolvers<T> {
  const resolvers = Promise.withResolvers<T>();
  resolvers.promise.catch(() => undefined);
  return resolvers;
}

export class StackformDesigner extends HTMLElement {
  static observedAttributes = ["readonly"];

  readonly #root = this.attachShadow({ mode: "open" });
  #ready = deferred<void>();
  #starting = false;
  #mount: Mount | undefined;
  /** Holds the design while nothing is mounted. */
  #parked: Draft = { text: "", baseline: "", fileName: null };
  #revision = 0;

  constructor() {
    super();
    // A property set before the element was defined hides the accessor of the same name.
    for (const name of ["value", "draft"]) {
      if (Object.hasOwn(this, name)) {
        const early: unknown = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, early);
      }
    }
  }

  /** Resolves once the designer is on screen. */
  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  /** The design, as Pulumi YAML. Empty text shows the starters. */
  get value(): string {
    return this.#mount?.app.text() ?? this.#parked.text;
  }

  set value(value: string | null | undefined) {
    const text = value ?? "";
    if (typeof text !== "string") {
      this.#emit<ErrorDetail>("error", { message: "The value must be Pulumi YAML text." });
    } else if (text !== this.value) {
      this.#load({ text, baseline: text, fileName: null }, false);
    }
  }

  /** The design with its baseline and file name, for a host that keeps drafts. */
  get draft(): Draft {
    const app = this.#mount?.app;
    if (!app) return { ...this.#parked };
    return { text: app.text(), baseline: app.baseline(), fileName: app.fileName() ?? null };
  }

  /** Unlike setting `value`, this is a step that the user can undo. */
  set draft(draft: Draft) {
    this.#load(draft, true);
  }

  /** The design's `name`, or empty text when none is open. */
  get projectName(): string {
    return this.#mount?.app.name() ?? "";
  }

  async validate(): Promise<Diagnostic[]> {
    return JSON.parse((await this.#checked()).diagnostics()) as Diagnostic[];
  }

  /** Rejects a design that has errors, or that the language cannot express. */
  async export(language: string): Promise<Files> {
    return JSON.parse(await (await this.#checked()).export(language)) as Files;
  }

  async reveal(path: string): Promise<void> {
    const app = await this.#checked();
    await Promise.race([app.reveal(path), this.#mount?.removed.promise]);
  }

  /** Brings the designer's keyboard shortcuts into effect. */
  override focus(options?: FocusOptions): void {
    this.#root.querySelector<HTMLElement>(".designer")?.focus(options);
  }

  connectedCallback(): void {
    if (!this.#mount && !this.#starting) void this.#start();
  }

  disconnectedCallback(): void {
    // Waiting lets a move within the document keep its undo history.
    queueMicrotask(() => {
      if (!this.isConnected) this.#stop();
    });
  }

  attributeChangedCallback(): void {
    this.#mount?.app.setReadonly(this.hasAttribute("readonly"));
  }

  async #start(): Promise<void> {
    this.#starting = true;
    try {
      const assets = this.#assets();
      const [module] = await Promise.all([
        loadModule(new URL("stackform-app.js", assets).href),
        this.#linkStyles(new URL("designer.css", assets).href),
      ]);
      if (!this.isConnected) return;
      const parent = document.createElement("div");
      parent.className = "mount";
      this.#root.append(parent);
      const engine = new Engine(new URL("worker.js", assets));
      const app = module.mount(parent, this.#host(assets, engine));
      this.#mount = { app, engine, removed: deferred() };
      this.attributeChangedCallback();
      this.#load(this.#parked, false);
      this.#ready.resolve();
    } catch (cause) {
      const message = `The designer could not be loaded: ${String(cause)}`;
      const notice = Object.assign(document.createElement("p"), { role: "alert" });
      notice.textContent = message;
      this.#root.replaceChildren(notice);
      this.#ready.reject(new Error(message, { cause }));
      this.#emit<ErrorDetail>("error", { message });
    } finally {
      this.#starting = false;
    }
  }

  #stop(): void {
    if (this.#starting) return;
    const mount = this.#mount;
    this.#parked = this.draft;
    this.#mount = undefined;
    this.#ready = deferred();
    mount?.removed.reject(new Error("The designer was removed from the page."));
    mount?.app.free();
    mount?.engine.stop();
    this.#root.replaceChildren();
  }

  #load({ text, baseline, fileName }: Draft, undoable: boolean): void {
    this.#revision += 1;
    if (this.#mount) this.#mount.app.load(text, baseline, fileName, undoable);
    else this.#parked = { text, baseline, fileName };
  }

  #assets(): URL {
    const base = this.getAttribute("assets");
    if (!base) return new URL(".", import.meta.url);
    return new URL(base.endsWith("/") ? base : `${base}/`, document.baseURI);
  }

  #linkStyles(href: string): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
      link.onload = resolve;
      link.onerror = () => reject(new Error(`${href} did not load`));
      this.#root.replaceChildren(link);
    });
  }

  /** The designer, once it can give a verdict on the present value. */
  async #checked(): Promise<App> {
    while (!this.#mount) await this.ready;
    const { app, removed } = this.#mount;
    while (app.loading()) await Promise.race([app.loaded(), removed.promise]);
    return app;
  }

  #changed(): void {
    const app = this.#mount?.app;
    if (!app) return;
    const revision = ++this.#revision;
    if (app.loading()) {
      // This event says "not valid"; another follows with the verdict.
      void app.loaded().then(() => revision === this.#revision && this.#changed());
    }
    const diagnostics = JSON.parse(app.diagnostics()) as Diagnostic[];
    const valid = diagnostics.every(({ severity }) => severity !== "error");
    this.#emit<ChangeDetail>("change", { value: app.text(), valid, diagnostics });
  }

  #emit<Detail>(type: string, detail: Detail): void {
    // A bubbling `error` would reach the host's own `window.onerror`.
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error" }));
  }

  #host(assets: URL, engine: Engine): Host {
    // Listeners run after the module has returned, so that they are free to call back into it.
    const later = queueMicrotask.bind(window);
    return {
      changed: () => later(() => this.#changed()),
      exported: (language, files) =>
        later(() => this.#emit<ExportDetail>("export", { language, files: JSON.parse(files) as Files })),
      failed: (message) => later(() => this.#emit<ErrorDetail>("error", { message })),
      fetchAsset: (path) => fetchText(new URL(path, assets)),
      generate: (text, target, resource) => engine.generate({ text, target, resource }),
      editYaml: async (parent, source) =>
        (await import("./editor/editor")).editYaml(parent, this.#root, source),
      viewCode: async (parent) => (await import("./editor/editor")).viewCode(parent, this.#root),
      diff: async (before, after) => (await import("./diff")).diff(before, after),
      downloadZip: async (folder, files) =>
        download(`${folder}.zip`, (await import("./zip")).zip(folder, JSON.parse(files) as Files)),
      copy,
      download,
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "stackform-designer": StackformDesigner;
  }
}

if (!customElements.get("stackform-designer")) {
  customElements.define("stackform-designer", StackformDesigner);
}
