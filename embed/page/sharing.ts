/** Making a share link, and opening one. */

import { reasonOf } from "../settling";
import { copy } from "../transfer";
import type { Companions, SecretReport } from "../types";
import type { Desk } from "./desk";
import { Dialog, notice } from "./dialog";
import { button, create } from "./dom";
import { downloadProject } from "./downloads";
import { pack, unpack } from "./link";
import { review } from "./review";
import { unfinishedNotices } from "./unfinished";

/** Past the first, a chat or a mail program may cut a link. Past the second, a browser may refuse it. */
const SAFE_LENGTH = 2000;
const MAX_LENGTH = 1_000_000;

/**
 * Opens it as a new draft, or says why not and leaves the user's own on screen.
 * The link leaves the address bar once it is dealt with, so that a reload makes no second draft of it.
 */
export async function openLink(desk: Desk): Promise<void> {
  const fragment = location.hash;
  let awaitsParts = false;
  try {
    const { text, companions } = await unpack(fragment);
    awaitsParts = true;
    const { refusal, missing } = await desk.designer.secrets({ text, companions, purpose: "storing", kept: [] });
    awaitsParts = false;
    if (refusal) throw new Error(`it holds no design that can be opened. ${refusal}`);
    forgetLink(fragment);
    desk.begin({ text, baseline: text, fileName: null, companions, baselineCompanions: companions }, (project) => `${project} (shared)`);
    desk.tellOfMissing(missing, "This design was shared without");
  } catch (cause) {
    const isPanic = cause instanceof WebAssembly.RuntimeError;
    if (isPanic || !awaitsParts) forgetLink(fragment);
    if (isPanic) throw cause;
    await desk.restore();
    desk.notices.tell(`The share link was not opened: ${reasonOf(cause)}${awaitsParts ? " Reload to try again." : ""}`);
  }
}

function forgetLink(fragment: string): void {
  if (location.hash === fragment) history.replaceState(null, "", location.pathname + location.search);
}

export async function share({ designer }: Desk): Promise<void> {
  const dialog = new Dialog("Share this design");
  const { value: text, companions } = designer;
  const screen = (kept: string[]) =>
    designer
      .secrets({ text, companions, purpose: "sharing", kept })
      .catch((cause): SecretReport => ({ items: [], missing: [], doubt: `Secrets could not be looked for: ${reasonOf(cause)}.` }));
  const first = await screen([]);
  const result = new Result(dialog, designer.draft.fileName ?? "Pulumi.yaml");
  if (first.copy !== undefined) {
    dialog.body.append(
      create("p", {}, "The link holds a copy of the design, so whoever has it can read that. It opens as a new draft, and nothing is sent to a server."),
      ...(hasEncrypted(first.companions) ? [create("p", {}, "It holds the stacks' files too. What Pulumi has encrypted in them goes in as it is, still encrypted.")] : []),
      ...(await unfinishedNotices(designer)),
      ...review(first.items, (kept) => void result.show(screen(kept))),
    );
  }
  dialog.body.append(result.element);
  await result.show(Promise.resolve(first));
  return dialog.show();
}

const hasEncrypted = (companions: Companions | undefined) => Object.values(companions?.stacks ?? {}).some((file) => /\bsecure"?:/.test(file));

/** The link for what is ticked, or why there is none. */
class Result {
  readonly element = create("div", { className: "share-result" });
  readonly #dialog: Dialog;
  readonly #fileName: string;
  #latest: Promise<SecretReport> | undefined;

  constructor(dialog: Dialog, fileName: string) {
    this.#dialog = dialog;
    this.#fileName = fileName;
  }

  async show(screening: Promise<SecretReport>): Promise<void> {
    this.#latest = screening;
    // The link on screen may hold a value that has just been unticked.
    this.element.inert = this.#dialog.actions.inert = true;
    const { copy: text, companions, doubt } = await screening;
    const link = text === undefined ? "" : location.href.replace(/#.*/s, "") + (await pack({ text, companions }));
    if (screening !== this.#latest) return;
    this.element.inert = this.#dialog.actions.inert = false;
    this.element.replaceChildren();
    this.#dialog.actions.replaceChildren(button("Close", () => this.#dialog.close()));
    if (text === undefined) return this.element.append(notice("error", `There is no link, as it could hold secrets. ${doubt}`));
    if (link.length > SAFE_LENGTH) {
      const trouble = link.length > MAX_LENGTH ? "too long for a browser to open" : "and chat or mail programs may cut it off";
      this.element.append(notice("warning", `The link has ${link.length.toLocaleString("en")} characters, ${trouble}. The file is safer to send.`));
      this.#dialog.actions.append(button("Download the file", () => downloadProject(this.#fileName, text, companions)));
    }
    if (link.length <= MAX_LENGTH) this.#offer(link);
  }

  #offer(link: string): void {
    const box = create("input", { className: "input mono", readOnly: true, value: link, onfocus: () => box.select() });
    const outcome = create("span", { role: "status", className: "muted" });
    const copyLink = async () => {
      outcome.textContent = await copy(link).then(
        () => "Copied.",
        () => (box.focus(), "The browser refused to copy. The link is selected."),
      );
    };
    this.element.append(create("label", { className: "dialog-field" }, create("span", {}, "Link"), box));
    this.#dialog.actions.prepend(outcome);
    this.#dialog.actions.append(Object.assign(button("Copy link", copyLink, "button primary"), { autofocus: true }));
  }
}
