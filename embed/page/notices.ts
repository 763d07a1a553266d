/** The bars below the designer: what is wrong, and what the user can do about it. */

import { button, create } from "./dom";

export type Actions = Record<string, () => unknown>;

export class Notices {
  readonly element = create("div", { slot: "notice" });
  readonly #shown = new Map<unknown, HTMLElement>();
  readonly #refocus: () => void;

  /** `refocus` takes the focus from a notice that goes. */
  constructor(refocus: () => void) {
    this.#refocus = refocus;
  }

  /** Takes the place of the notice about the same subject. */
  show(subject: unknown, message: string, actions: Actions): void {
    const buttons = Object.entries(actions).map(([label, act]) => button(label, act));
    const shown = this.#shown.get(subject);
    // Redrawing an unchanged notice would have screen readers repeat it at every key.
    if (shown?.textContent === message + Object.keys(actions).join("")) {
      return shown.querySelectorAll("button").forEach((one, index) => (one.onclick = buttons[index]?.onclick ?? null));
    }
    this.hide(subject);
    const notice = create("div", { role: "alert" }, create("p", {}, message), ...buttons);
    this.#shown.set(subject, notice);
    this.element.append(notice);
  }

  /** News that needs no answer. It stays until it is dismissed, or other news comes. */
  tell(message: string, actions: Actions = {}): void {
    this.show(this, message, { ...actions, Dismiss: () => this.hide(this) });
  }

  hide(subject: unknown = this): void {
    const notice = this.#shown.get(subject);
    if (notice?.contains(document.activeElement)) this.#refocus();
    notice?.remove();
    this.#shown.delete(subject);
  }
}
