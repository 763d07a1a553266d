/** Keeps secrets out of storage until the user allows them. */

import type { StackformDesigner } from "../element";
import type { Draft, ScreenedItem, SecretReport } from "../types";

export class Screening {
  readonly #designer: StackformDesigner;
  /** Places, and not the secrets, so that typing in one does not ask again. */
  readonly #allowed = new Set<string>();
  #found: string[] = [];
  #baseline: { kept: string; copy: string } | undefined;

  constructor(designer: StackformDesigner) {
    this.#designer = designer;
  }

  /** The draft as it may be stored, and the secrets that it then lacks. */
  async storable(draft: Draft): Promise<{ draft: Draft; leftOut: ScreenedItem[] }> {
    const allowed = [...this.#allowed];
    const now = await this.#screen(draft.text, allowed, draft.lastGood);
    const good = draft.lastGood === undefined ? undefined : await this.#screen(draft.lastGood, allowed);
    const items = [...(good?.items ?? []), ...now.items];
    this.#found = items.map(({ id }) => id);
    const text = now.copy ?? "";
    const baseline = draft.baseline === draft.text ? text : await this.#storableBaseline(draft.baseline);
    const isLeftOut = ({ id }: ScreenedItem) => !this.#allowed.has(id);
    // The lines of text that does not parse hold the same secrets as the form beside it, which names them better.
    const named = good?.items.filter(isLeftOut) ?? [];
    return { draft: { ...draft, text, baseline, lastGood: good?.copy }, leftOut: named.length > 0 ? named : items.filter(isLeftOut) };
  }

  /** Allows those that `storable` last found. */
  allow(): void {
    for (const id of this.#found) this.#allowed.add(id);
  }

  /** A secret that was moved out of the design must not stay behind in the text as opened. */
  async #storableBaseline(baseline: string): Promise<string> {
    const kept = this.#found.filter((id) => this.#allowed.has(id));
    if (this.#baseline?.kept !== kept.join()) {
      const copy = baseline && (await this.#screen(baseline, kept)).copy;
      this.#baseline = { kept: kept.join(), copy: copy ?? "" };
    }
    return this.#baseline.copy;
  }

  #screen(text: string, kept: string[], lastGood?: string): Promise<SecretReport> {
    return this.#designer.secrets({ text, lastGood, purpose: "storing", kept });
  }
}
