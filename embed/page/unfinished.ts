/** Text that is in a box of the form and not in the design, so that no draft or link has it. */

import type { Designer, Diagnostic } from "../types";
import { notice } from "./dialog";

const isUnfinished = ({ code }: Diagnostic) => code === "form/unfinished";

/** A warning for each such box, so that nobody sends the old value unawares. */
export async function unfinishedNotices(designer: Designer): Promise<HTMLElement[]> {
  const diagnostics = await designer.validate();
  return diagnostics.filter(isUnfinished).map(({ message }) => notice("warning", `${message} The link holds the design without it.`));
}

/** Gives a test of whether there is any now. Closing the tab cannot wait for `validate`. */
export function watchUnfinished(designer: Designer): () => boolean {
  let text: string | undefined;
  designer.addEventListener("change", ({ detail }) => (text = detail.diagnostics.some(isUnfinished) ? detail.value : undefined));
  // Opening another draft fires no `change`.
  return () => text === designer.value;
}
