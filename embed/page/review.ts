/** The part of the Share dialog that says which values go out, and lets the user add doubtful ones. */

import type { ScreenedItem } from "../types";
import { notice } from "./dialog";
import { button, create } from "./dom";

/** A longer list is drawn this many rows at a time. */
const PAGE = 200;
const LONGEST_TEXT = 300;

/** `choose` is given the IDs of the doubtful values that are ticked. */
export function review(items: ScreenedItem[], choose: (kept: string[]) => void): HTMLElement[] {
  const at = (level: ScreenedItem["level"]) => items.filter((item) => item.level === level);
  const [secrets, doubtful, harmless] = [at("secret"), at("doubtful"), at("harmless")];
  const parts = [];
  if (secrets.length > 0) parts.push(leftOut(secrets));
  if (doubtful.length > 0) parts.push(choices(doubtful, choose));
  if (harmless.length > 0) {
    const count = harmless.length === 1 ? "1 plain setting goes" : `${harmless.length} plain settings go`;
    const summary = create("summary", {}, `${count} into the link`);
    parts.push(create("details", { className: "share-values" }, summary, list(harmless, (item) => [create("div", {}, ...described(item))])));
  }
  return parts;
}

function leftOut(secrets: ScreenedItem[]): HTMLElement {
  const count = secrets.length === 1 ? "1 secret in plain text is" : `${secrets.length} secrets in plain text are`;
  return notice(
    "warning",
    create("p", {}, create("strong", {}, `${count} left out.`), " The reader is told, and gets secret config to fill in. Your design stays as it is."),
    list(secrets, ({ line, place }) => [`Line ${line}: ${place}`]),
  );
}

function choices(doubtful: ScreenedItem[], choose: (kept: string[]) => void): HTMLElement {
  const kept = new Set<string>();
  const boxes = new Map<string, HTMLInputElement>();
  const all = create("input", { type: "checkbox", onchange: () => tick(doubtful, all.checked) });
  const tick = (items: ScreenedItem[], isTicked: boolean) => {
    for (const { id } of items) {
      if (isTicked) kept.add(id);
      else kept.delete(id);
      Object.assign(boxes.get(id) ?? {}, { checked: isTicked });
    }
    all.checked = kept.size === doubtful.length;
    all.indeterminate = kept.size > 0 && !all.checked;
    choose([...kept]);
  };
  const row = (item: ScreenedItem) => {
    const box = create("input", { type: "checkbox", checked: kept.has(item.id), onchange: () => tick([item], box.checked) });
    boxes.set(item.id, box);
    return [create("label", {}, box, create("div", {}, ...described(item)))];
  };
  const isOne = doubtful.length === 1;
  return create(
    "fieldset",
    { className: "share-values" },
    create("legend", {}, isOne ? "1 value could be a secret" : `${doubtful.length} values could be secrets`),
    create("p", { className: "muted" }, isOne ? "It is left out unless you tick it." : "Each is left out unless you tick it."),
    ...(isOne ? [] : [create("label", {}, all, "Include all")]),
    list(doubtful, row),
  );
}

function described({ line, place, text }: ScreenedItem): HTMLElement[] {
  const value = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}… (${text.length.toLocaleString("en")} characters)` : text;
  return [create("span", { className: "muted" }, `Line ${line}: ${place}`), create("code", {}, value)];
}

function list(items: ScreenedItem[], row: (item: ScreenedItem) => (Node | string)[]): HTMLElement {
  const rows = create("ul");
  const draw = (start: number) => {
    rows.append(...items.slice(start, start + PAGE).map((item) => create("li", {}, ...row(item))));
    const left = items.length - start - PAGE;
    if (left <= 0) return;
    const showMore = () => {
      const last = more.previousElementSibling;
      more.remove();
      draw(start + PAGE);
      Object.assign(last?.nextElementSibling as HTMLElement, { tabIndex: -1 }).focus();
    };
    const more = create("li", {}, button(`Show more (${left} left)`, showMore, "button small"));
    rows.append(more);
  };
  draw(0);
  return rows;
}
