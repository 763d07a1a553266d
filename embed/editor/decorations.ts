/** What the YAML editor draws over its text. */

import { type Extension, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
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

/** A line's width grows by this many characters at a time, so that most keys leave the other lines as they are. */
const WIDTH_STEP = 8;
/** Only in such text is each character one column wide. */
const PLAIN = /^[ -~]{0,2000}$/;

function linkedLine(text: string): Decoration {
  if (!PLAIN.test(text)) return Decoration.line({ class: "code-linked" });
  const characters = Math.ceil(text.length / WIDTH_STEP) * WIDTH_STEP;
  return Decoration.line({ class: "code-linked code-sized", attributes: { style: `--characters: ${characters}` } });
}

/** Tints the lines of the field that has the focus in the form. */
export const linkedLines = [
  linkedRange,
  EditorView.decorations.of(({ state, viewport }) => {
    const { from, to } = state.field(linkedRange);
    const lines = new RangeSetBuilder<Decoration>();
    for (let at = Math.max(from, viewport.from); at < Math.min(to, viewport.to); ) {
      const line = state.doc.lineAt(at);
      lines.add(line.from, line.from, linkedLine(line.text));
      at = line.to + 1;
    }
    return lines.finish();
  }),
];

/** Marks each match with the class of its first group that took part. */
function marking(regexp: RegExp, classes: string[]): Extension {
  const marks = classes.map((name) => Decoration.mark({ class: name }));
  const matcher = new MatchDecorator({
    regexp,
    decoration: ([, ...groups]) => marks[groups.findIndex((group) => group !== undefined)] ?? null,
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
}

const START = String.raw`(?<=^[ -]{0,200}|[{[,] ?|: )`;
const QUOTED = String.raw`(?:"(?:[^"\\]|\\.){0,2000}"|'(?:[^']|''){0,2000}')`;
const KEY = String.raw`(?<=^[ -]{0,200}|[{,] ?)(?:${QUOTED}|[\w$/.][^\s#{}[\],]{0,200})(?=:(?: |$))`;
const SCALAR = String.raw`${START}(?:-?\d{1,30}(?:\.\d{1,30})?|true|false|null)(?= *(?:$|[,}\]#]))`;

/**
 * Each line is coloured by itself. A grammar would read the whole visible text again for every key
 * typed in the form.
 */
export const yamlColours = [
  // `$$` is a literal dollar sign, and opens nothing.
  marking(/\$\$|(\$\{[^}\n]{0,200}\})/g, ["code-keyword"]),
  marking(new RegExp(`((?<!\\S)#.*)|(${KEY})|(${START}${QUOTED})|(${SCALAR})`, "g"), [
    "code-comment",
    "code-key",
    "code-string",
    "code-number",
  ]),
];
