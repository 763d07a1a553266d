/** What the YAML editor draws over its text. */

import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

interface Range {
  from: number;
  to: number;
}

const setLinked = StateEffect.define<Range>();

const linkedRange = StateField.define<Range>({
  create: () => ({ from: 0, to: 0 }),
  update: ({ from, to }, { effects, changes }) =>
    effects.find((effect) => effect.is(setLinked))?.value ?? {
      from: changes.mapPos(from),
      to: changes.mapPos(to),
    },
});

/** Typing within the same lines costs no update. */
export function linkLines(view: EditorView, from: number, to: number): void {
  const lines = (range: Range) =>
    range.from < range.to ? [range.from, range.to - 1].map((at) => view.state.doc.lineAt(at).number).join() : "";
  if (lines({ from, to }) !== lines(view.state.field(linkedRange))) {
    view.dispatch({ effects: setLinked.of({ from, to }) });
  }
}

const linkedLine = Decoration.line({ class: "code-linked" });

/** Tints the lines of the field that has the focus in the form. */
export const linkedLines = [
  linkedRange,
  EditorView.decorations.of(({ state, viewport }) => {
    const { from, to } = state.field(linkedRange);
    const lines = new RangeSetBuilder<Decoration>();
    for (let at = Math.max(from, viewport.from); at < Math.min(to, viewport.to); ) {
      const line = state.doc.lineAt(at);
      lines.add(line.from, line.from, linkedLine);
      at = line.to + 1;
    }
    return lines.finish();
  }),
];

const reference = Decoration.mark({ class: "code-keyword" });

const references = new MatchDecorator({
  // `$$` is a literal dollar sign, and opens nothing.
  regexp: /\$\$|\$\{[^}\n]{0,200}\}/g,
  decoration: ([match]) => (match === "$$" ? null : reference),
});

export const referenceMarks = ViewPlugin.define(
  (view) => ({
    marks: references.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = references.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);
