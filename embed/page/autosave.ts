/** Keeps the stored draft in step with the designer, and knows when it is not. */

import type { StackformDesigner } from "../element";
import type { Diagnostic } from "../types";
import { Conflict, read, type Stored, write } from "./store";

export type SaveState =
  | { kind: "empty" | "saving" | "saved" }
  | { kind: "secret" }
  | { kind: "failed"; reason: string }
  | { kind: "conflict"; stored: Stored };

const PAUSE = 500;

const isPlainSecret = ({ code }: Diagnostic) => /secret-literal|plain-secret/.test(code);

/** These stand in for a verdict, so they say nothing about secrets. */
const isUnchecked = ({ code }: Diagnostic) => code === "pulumi/unreadable" || code === "catalog/not-loaded";

export class Autosave {
  readonly #designer: StackformDesigner;
  readonly #show: (state: SaveState) => void;
  #state: SaveState = { kind: "empty" };
  #revision = 0;
  #edits = 0;
  #timer: number | undefined;
  #queue = Promise.resolve();
  #secrets: string[] = [];
  #allowedSecrets = new Set<string>();

  constructor(designer: StackformDesigner, show: (state: SaveState) => void) {
    this.#designer = designer;
    this.#show = show;
  }

  get isBehind(): boolean {
    return this.#state.kind !== "empty" && this.#state.kind !== "saved";
  }

  async restore(): Promise<void> {
    // Blocked storage is reported by the first save, when there is something to lose.
    const stored = await read().catch(() => undefined);
    if (stored?.draft && this.#edits === 0) await this.adopt(stored);
  }

  /** Shows a stored draft in place of the open design. */
  async adopt({ draft, revision }: Stored): Promise<void> {
    if (!draft) return;
    this.#revision = revision;
    this.#designer.draft = draft;
    this.#enter({ kind: "saved" });
    // Whatever it holds is in storage already.
    const edits = this.#edits;
    await this.#findSecrets();
    if (edits === this.#edits) this.#allowedSecrets = new Set(this.#secrets);
  }

  changed(): void {
    this.#edits += 1;
    if (!this.isBehind) this.#enter({ kind: "saving" });
    this.#timer ??= window.setTimeout(() => this.flush(), PAUSE);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#queue = this.#queue.then(() => this.#save());
  }

  allowSecrets(): void {
    this.#allowedSecrets = new Set(this.#secrets);
    this.flush();
  }

  overwrite({ revision }: Stored): void {
    this.#revision = revision;
    this.flush();
  }

  /** Notices a draft that another tab has saved since. */
  checkForNewer(): void {
    this.#queue = this.#queue.then(async () => {
      const stored = await read().catch(() => undefined);
      if (!stored || stored.revision === this.#revision) return;
      if (this.#state.kind === "empty") await this.adopt(stored);
      else if (stored.revision === 0) this.#replaceCleared();
      else this.#enter({ kind: "conflict", stored });
    });
  }

  /** The site's data was cleared, so there is nothing to conflict with. */
  #replaceCleared(): void {
    this.#enter({ kind: "saving" });
    this.overwrite({ revision: 0 });
  }

  async #findSecrets(): Promise<void> {
    const diagnostics = await this.#designer.validate().catch(() => undefined);
    if (!diagnostics || diagnostics.some(isUnchecked)) return;
    this.#secrets = diagnostics.filter(isPlainSecret).map(({ path }) => path);
  }

  async #save(): Promise<void> {
    if (!this.isBehind) return;
    await this.#findSecrets();
    if (this.#secrets.some((path) => !this.#allowedSecrets.has(path))) {
      return this.#enter({ kind: "secret" });
    }
    const edits = this.#edits;
    try {
      this.#revision = await write(this.#designer.draft, this.#revision);
      this.#enter({ kind: edits === this.#edits ? "saved" : "saving" });
    } catch (cause) {
      if (!(cause instanceof Conflict)) {
        const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
        this.#enter({ kind: "failed", reason: full ? "full" : "blocked" });
      } else if (cause.stored.revision === 0) {
        this.#replaceCleared();
      } else {
        this.#enter({ kind: "conflict", stored: cause.stored });
      }
    }
  }

  #enter(state: SaveState): void {
    // Redrawing an unchanged notice would have screen readers repeat it at every key.
    const same = JSON.stringify(state) === JSON.stringify(this.#state);
    this.#state = state;
    if (!same) this.#show(state);
  }
}
