/** What the shadow root holds around the designer: its style sheet, and what the host got wrong. */

import { isolateTyping } from "./autofill";
import { guardClicks } from "./clicks";
import { guardKeys, keepFocus } from "./keyboard";

export class Stage {
  /** Where the designer is mounted. */
  readonly mount = Object.assign(document.createElement("div"), { className: "mount" });
  readonly #faults = Object.assign(document.createElement("div"), { className: "faults" });
  /** A host may show something of its own here. */
  readonly #loading = Object.assign(document.createElement("slot"), { name: "loading", textContent: "Loading the designer…" });

  constructor(root: ShadowRoot) {
    const stage = Object.assign(document.createElement("div"), { className: "stage" });
    stage.append(this.#loading, this.#faults, this.mount);
    root.replaceChildren(stage);
    guardClicks(stage);
    guardKeys(stage);
    keepFocus(stage);
    isolateTyping(stage);
  }

  style(url: URL): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: url.href });
      link.onload = resolve;
      link.onerror = () => reject(new Error(`${url.href} did not load`));
      this.mount.parentElement?.before(link);
    });
  }

  endLoading(): void {
    this.#loading.remove();
  }

  say(messages: Iterable<string>): void {
    const notice = (textContent: string) => Object.assign(document.createElement("p"), { role: "alert", textContent });
    this.#faults.replaceChildren(...[...messages].map(notice));
  }
}
