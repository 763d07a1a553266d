/** Defines `<stackform-designer>`. */

import { assetsUrl, loadModule } from "./assets";
import type { App, AppModule, Host } from "./bridge";
import { loadDeployment } from "./deployment";
import { NONE, parseCompanions, unlessEmpty } from "./element/companions";
import { Echoes } from "./element/echoes";
import { services } from "./element/services";
import { AppliedSettings, type Setting, SETTINGS } from "./element/settings";
import { Stage } from "./element/stage";
import { Engine } from "./engine/client";
import { stacks as readStacks } from "./host-data";
import { deferred, reasonOf, unlessAborted } from "./settling";
import type { ChangeDetail, Companions, Coverage, Designer, Diagnostic, Draft, ErrorDetail, ExportDetail, Files, Language, SchemaDetail, Screening, SecretReport, Settings, Stacks, ValidityDetail } from "./types";

export type * from "./types";

/** One stay in a document, from insertion to removal. */
interface Mount {
  app: App;
  engine: Engine;
  stage: Stage;
  settings: AppliedSettings;
  /** From the file that `config` names. It stands wherever the host sets nothing. */
  deployed: Settings;
  removed: AbortController;
}

type Property = Setting | "value" | "stacks";

const isError = ({ severity }: Diagnostic) => severity === "error";

/** A server that renders the host's page imports this too. */
const Base: typeof HTMLElement = globalThis.HTMLElement ?? Object;

export class StackformDesigner extends Base implements Designer {
  static formAssociated = true;
  static observedAttributes: string[] = ["readonly", "name"];

  declare addEventListener: Designer["addEventListener"] & HTMLElement["addEventListener"];
  declare removeEventListener: Designer["removeEventListener"] & HTMLElement["removeEventListener"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #internals = this.attachInternals();
  readonly #echoes = new Echoes((text) => this.#setLate(text));
  /** The same for `stacks`, by their JSON. */
  readonly #stackEchoes = new Echoes((json) => this.#setStacks(JSON.parse(json) as Stacks));
  readonly #settings: Settings = {};
  /** What is wrong with each property that the host has set. */
  readonly #faults = new Map<Property, string>();
  #ready = deferred<void>();
  #starting = false;
  #mount: Mount | undefined;
  /** Holds the design while nothing is mounted. */
  #parked: Draft = { text: "", baseline: "", fileName: null };
  /** What the form's reset returns to. */
  #hostValue = "";
  #hostStacks: Stacks | undefined;
  #disabled = false;
  /** The last `change` came before there was a verdict. */
  #owesVerdict = false;
  /** What the last `validity` said. */
  #wasValid: boolean | undefined;

  constructor() {
    super();
    this.#updateForm();
    // A property set before the element was defined hides the accessor of the same name.
    for (const name of Object.keys(this).filter((own) => own in StackformDesigner.prototype)) {
      const early: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, early);
    }
  }

  get ready(): Promise<void> {
    return this.#ready.promise;
  }

  get value(): string {
    return this.#mount?.app.text() ?? this.#parked.text;
  }

  set value(value: string | null | undefined) {
    if (typeof value === "string" && this.#echoes.holdsBack(value, this.value, this)) this.#note("value", undefined);
    else this.setValue(value);
  }

  setValue(value: string | null | undefined): void {
    const text = value ?? "";
    const isText = typeof text === "string";
    this.#note("value", isText ? undefined : "The value must be Pulumi YAML text.");
    if (!isText) return;
    this.#echoes.forget();
    if (text === this.value) return;
    this.#hostValue = text;
    this.#replace(text);
  }

  /**
   * Goes back to this text, if a host that gives changes back promptly does not give the newest.
   * @internal
   */
  expectValue(text: string): void {
    this.#echoes.expect(text);
  }

  get stacks(): Stacks {
    return readStacks(this.companions?.stacks ?? {});
  }

  set stacks(value: Stacks | null | undefined) {
    let stacks: Stacks;
    try {
      stacks = readStacks(value ?? {});
    } catch (cause) {
      this.#note("stacks", `The stacks cannot be used: ${reasonOf(cause)}.`);
      return;
    }
    this.#note("stacks", undefined);
    this.#mount?.app.setTakesStacks(value != null);
    const isHeld = this.#stackEchoes.holdsBack(JSON.stringify(stacks), JSON.stringify(this.stacks), this);
    this.#hostStacks = value == null ? undefined : isHeld ? (this.#hostStacks ?? stacks) : stacks;
    if (isHeld) return;
    this.#stackEchoes.forget();
    this.#setStacks(stacks);
  }

  /** @internal */
  get companions(): Companions | undefined {
    return this.#mount ? parseCompanions(this.#mount.app.companions()) : this.#parked.companions;
  }

  get policy(): Settings["policy"] {
    return this.#settings.policy ?? null;
  }

  set policy(policy: Settings["policy"]) {
    this.#configure("policy", policy);
  }

  get starters(): Settings["starters"] {
    return this.#settings.starters ?? null;
  }

  set starters(starters: Settings["starters"]) {
    this.#configure("starters", starters);
  }

  get suggestions(): Settings["suggestions"] {
    return this.#settings.suggestions ?? null;
  }

  set suggestions(suggestions: Settings["suggestions"]) {
    this.#configure("suggestions", suggestions);
  }

  get schemas(): Settings["schemas"] {
    return this.#settings.schemas ?? null;
  }

  set schemas(schemas: Settings["schemas"]) {
    this.#configure("schemas", schemas);
  }

  get name(): string {
    return this.getAttribute("name") ?? "";
  }

  set name(name: string) {
    this.setAttribute("name", name);
  }

  get form(): HTMLFormElement | null {
    return this.#internals.form;
  }

  get validity(): ValidityState {
    return this.#internals.validity;
  }

  get validationMessage(): string {
    return this.#internals.validationMessage;
  }

  checkValidity(): boolean {
    return this.#internals.checkValidity();
  }

  reportValidity(): boolean {
    return this.#internals.reportValidity();
  }

  /**
   * The design with its baseline and file name, for a host that keeps drafts.
   * @internal
   */
  get draft(): Draft {
    const app = this.#mount?.app;
    if (!app) return { ...this.#parked };
    const [companions, baselineCompanions] = [this.companions, parseCompanions(app.baselineCompanions())];
    return { text: app.text(), baseline: app.baseline(), fileName: app.fileName() ?? null, companions, baselineCompanions };
  }

  /** @internal */
  set draft(draft: Draft) {
    this.#echoes.forget();
    this.#load(draft);
  }

  /**
   * The design's `name`, or empty text when none is open.
   * @internal
   */
  get projectName(): string {
    return this.#mount?.app.name() ?? "";
  }

  /**
   * Adds a schema as the user would, beside those of `schemas`.
   * @internal
   */
  async addSchema(schema: Blob): Promise<void> {
    if (!this.#mount) await this.ready;
    await this.#mount?.app.addSchema(schema);
  }

  /**
   * Shows a toast.
   * @internal
   */
  announce(message: string): void {
    this.#mount?.app.announce(message);
  }

  /**
   * For a host that is about to store or share a text.
   * @internal
   */
  async secrets(screening: Screening): Promise<SecretReport> {
    const json = await (await this.#checked()).secrets(JSON.stringify(screening));
    const [report, companions] = JSON.parse(json) as [SecretReport, Companions];
    return { ...report, companions: unlessEmpty(companions) };
  }

  async validate(): Promise<Diagnostic[]> {
    return this.#diagnostics(await this.#checked());
  }

  async coverage(): Promise<Coverage | null> {
    return this.#coverage(await this.#checked());
  }

  async export(language: Language): Promise<Files> {
    const app = await this.#checked();
    const [fault] = this.#blockers();
    if (fault) throw new Error(fault.message);
    return JSON.parse(await app.export(language)) as Files;
  }

  async reveal(path: string): Promise<void> {
    const app = await this.#checked();
    await unlessAborted(app.reveal(path), this.#mount?.removed.signal);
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
    this.#mount?.app.setReadonly(this.hasAttribute("readonly") || this.#disabled);
    this.#updateForm();
  }

  formDisabledCallback(disabled: boolean): void {
    this.#disabled = disabled;
    this.attributeChangedCallback();
  }

  formResetCallback(): void {
    const hadOtherStacks = JSON.stringify(this.stacks) !== JSON.stringify(this.#hostStacks ?? {});
    if (hadOtherStacks) this.#setStacks(this.#hostStacks ?? {});
    if (hadOtherStacks && this.value === this.#hostValue) this.#changed();
    else this.#restore(this.#hostValue);
  }

  formStateRestoreCallback(state: unknown): void {
    if (typeof state === "string") this.#restore(state);
  }

  async #start(): Promise<void> {
    this.#starting = true;
    const stage = new Stage(this.#root);
    try {
      const assets = assetsUrl(this.getAttribute("assets"), import.meta.url);
      const config = this.getAttribute("config");
      const [module, deployed] = await Promise.all([
        loadModule<AppModule>(assets),
        config ? loadDeployment(new URL(config, document.baseURI), assets) : {},
        stage.style(new URL("designer.css", assets)),
      ]);
      if (!this.isConnected) return this.#root.replaceChildren();
      const engine = new Engine(new URL("worker.js", assets));
      const app = module.mount(stage.mount, this.#host(assets, engine));
      stage.endLoading();
      const settings = new AppliedSettings(app, (setting, fault) => {
        if (this.#mount?.app !== app) return;
        this.#note(setting, fault);
        this.#judged();
      });
      this.#mount = { app, engine, stage, settings, deployed, removed: new AbortController() };
      this.#showFaults();
      for (const setting of SETTINGS) this.#configure(setting, this.#settings[setting]);
      app.setTakesStacks(this.#hostStacks !== undefined);
      this.#load(this.#parked);
      this.attributeChangedCallback();
      this.#ready.resolve();
    } catch (cause) {
      const message = `The designer could not be loaded: ${reasonOf(cause)}`;
      stage.endLoading();
      stage.mount.remove();
      stage.say([message]);
      if (this.name) this.#internals.setValidity({ customError: true }, message);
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
    mount?.removed.abort(new Error("The designer was removed from the page."));
    mount?.app.free();
    mount?.engine.stop();
    this.#root.replaceChildren();
    this.#updateForm();
  }

  #configure<Name extends Setting>(setting: Name, value: Settings[Name]): void {
    this.#settings[setting] = value;
    this.#mount?.settings.apply(setting, value ?? this.#mount.deployed[setting]);
    this.#updateForm();
  }

  /** Shows what is wrong with a property, or that nothing is any more. */
  #note(property: Property, message: string | undefined): void {
    if (this.#faults.get(property) === message) return;
    if (message) this.#faults.set(property, message);
    else this.#faults.delete(property);
    this.#showFaults();
    this.#updateForm();
    // A host that is still setting up has yet to add its listeners.
    if (message) queueMicrotask(() => this.#emit<ErrorDetail>("error", { message }));
  }

  #showFaults(): void {
    this.#mount?.stage.say(this.#faults.values());
    this.#mount?.app.setFault(this.#blockers()[0]?.message);
  }

  #replace(text: string): void {
    // Under the user's hands the screen stays as it is, since their next key may be on its way.
    if (this.#root.activeElement && this.#mount?.app.amend(text)) return this.#replaced();
    // To a host that knows nothing of stacks, its text is the whole design.
    const companions = this.#hostStacks && { stacks: this.stacks };
    this.#load({ text, baseline: text, fileName: null, companions, baselineCompanions: companions });
  }

  #setStacks(stacks: Stacks): void {
    const { companions, baselineCompanions } = this.#parked;
    if (this.#mount) this.#mount.app.setStacks(JSON.stringify({ stacks }));
    else this.#parked = { ...this.#parked, companions: { ...companions, stacks }, baselineCompanions: { ...baselineCompanions, stacks } };
    this.#updateForm();
  }

  /** The echoes that are still awaited stay so, in case this was a very late one after all. */
  #setLate(text: string): void {
    if (text !== this.value) this.#replace(text);
  }

  /** The form's doing, of which a host that keeps the text must hear. */
  #restore(text: string): void {
    if (text === this.value) return;
    this.#echoes.forget();
    this.#replace(text);
    this.#changed();
  }

  #load(draft: Draft): void {
    const { text, baseline, fileName, lastGood, companions = NONE, baselineCompanions = NONE } = draft;
    if (this.#mount) this.#mount.app.load(text, baseline, fileName, lastGood, JSON.stringify([companions, baselineCompanions]));
    else this.#parked = { ...draft };
    this.#replaced();
  }

  #replaced(): void {
    this.#owesVerdict = false;
    this.#updateForm();
  }

  /** The designer, once it can give a verdict on the present value. */
  async #checked(): Promise<App> {
    while (!this.#mount) await this.ready;
    const { app, settings, removed } = this.#mount;
    while (!this.#hasVerdict()) await unlessAborted(settings.pending ?? app.loaded(), removed.signal);
    return app;
  }

  #hasVerdict(): boolean {
    return this.#mount !== undefined && !this.#mount.settings.pending && !this.#mount.app.loading();
  }

  /** The faults under which a design would be judged by other rules than the host meant. */
  #blockers(): Diagnostic[] {
    const blockers = [...this.#faults].filter(([property]) => ["value", "stacks", "schemas"].includes(property));
    return blockers.map(([property, message]) => {
      return { line: 1, column: 1, path: "", code: `host/${property}`, severity: "error", message, stack: null };
    });
  }

  #diagnostics(app: App): Diagnostic[] {
    return [...this.#blockers(), ...(JSON.parse(app.diagnostics()) as Diagnostic[])];
  }

  #coverage(app: App): Coverage | null {
    return this.#blockers().length > 0 ? null : (JSON.parse(app.coverage()) as Coverage | null);
  }

  #changed(): void {
    const app = this.#mount?.app;
    if (!app) return;
    this.#note("value", undefined);
    const [value, diagnostics, coverage] = [app.text(), this.#diagnostics(app), this.#coverage(app)];
    // Without a verdict this event says "not valid", and another follows.
    this.#owesVerdict = !this.#hasVerdict();
    this.#updateForm(diagnostics);
    const valid = this.#hasVerdict() && !diagnostics.some(isError);
    const { stacks, projectFile } = this.companions ?? NONE;
    const detail = { value, stacks: readStacks(stacks), ...(projectFile === undefined ? {} : { projectFile }), valid, diagnostics, coverage };
    const dispatch = () => this.#emit<ChangeDetail>("change", detail);
    this.#echoes.tell(value, () => this.#stackEchoes.tell(JSON.stringify(detail.stacks), dispatch));
  }

  /** The verdict may have changed, though the text has not. */
  #judged(): void {
    if (this.#owesVerdict && this.#hasVerdict()) this.#changed();
    else this.#updateForm();
  }

  #updateForm(diagnostics?: Diagnostic[]): void {
    const [internals, objection] = [this.#internals, this.#objection(diagnostics)];
    const valid = objection === undefined;
    if (this.#mount && valid !== this.#wasValid) {
      this.#wasValid = valid;
      queueMicrotask(() => this.#emit<ValidityDetail>("validity", { valid }));
    }
    if (!this.name) {
      // A host with its own validation must not have its form held back, nor the text kept in its history.
      internals.setFormValue(null);
      return internals.setValidity({});
    }
    const text = this.value;
    internals.setFormValue(text);
    const flag = text || !this.#hasVerdict() ? "customError" : "valueMissing";
    internals.setValidity({ [flag]: !valid }, objection, this.#root.querySelector<HTMLElement>(".designer") ?? undefined);
  }

  /** Why the design cannot be submitted. Empty text has an error too. */
  #objection(diagnostics?: Diagnostic[]): string | undefined {
    const app = this.#mount?.app;
    if (!app || !this.#hasVerdict()) return "The design has not been checked yet.";
    const error = (diagnostics ?? this.#diagnostics(app)).find(isError);
    if (!error) return undefined;
    if (!this.value) return "Choose a starter, or open a design.";
    const place = error.file ? `${error.file}, line` : "Line";
    return /^host\/|^policy\/unreadable/.test(error.code) ? error.message : `${place} ${error.line}: ${error.message}`;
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
      // At once, so that no `change` with the new text can come before it.
      opened: () => this.#emit("open", null),
      keepsDrafts: () => this.hasAttribute("drafts"),
      statusChanged: () => later(() => this.#judged()),
      suggest: async (...question) => this.#mount?.settings.suggest(...question) ?? "null",
      exported: (language, files) =>
        later(() => this.#emit<ExportDetail>("export", { language, files: JSON.parse(files) as Files })),
      failed: (message) => later(() => this.#emit<ErrorDetail>("error", { message })),
      schemaChanged: (name, isLoaded) =>
        later(() => {
          this.#judged();
          this.#emit<SchemaDetail>("schema", { name, schema: (isLoaded && engine.schemas.get(name)) || null });
        }),
      ...services(this.#root, assets, engine),
    };
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "stackform-designer": StackformDesigner;
  }
}

if (globalThis.customElements && !customElements.get("stackform-designer")) {
  customElements.define("stackform-designer", StackformDesigner);
}
