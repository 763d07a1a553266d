/** The editable YAML. It keeps no history: undo belongs to the designer, and covers the form too. */

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { indentService } from "@codemirror/language";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap, type ViewUpdate } from "@codemirror/view";

import type { YamlEditor, YamlSource } from "../bridge";
import { linkedLines, linkLines, yamlColours } from "./decorations";
import { look } from "./look";
import { CodeView } from "./view";

interface Mark extends Pick<Diagnostic, "from" | "to" | "severity" | "message"> {
  code: string;
  fixes: string[];
}

interface Completions {
  from: number;
  options: { label: string; insert: string; detail: string; help: string; required: boolean }[];
}

const fromDesigner = Annotation.define<true>();
const marksChanged = StateEffect.define<null>();

/** A longer pause than this, in milliseconds, starts a new undo step. */
const TYPING_PAUSE = 1000;

function marks(source: YamlSource): Diagnostic[] {
  return (JSON.parse(source.marks()) as Mark[]).map(({ code, fixes, ...mark }, markIndex) => ({
    ...mark,
    source: code,
    actions: fixes.map((name, fixIndex) => ({
      name,
      apply(view) {
        source.fix(markIndex, fixIndex);
        view.focus();
      },
    })),
  }));
}

function complete(source: YamlSource, context: CompletionContext): CompletionResult | null {
  // Unasked, only a word, a reference or the space after a key opens the list.
  if (!context.explicit && !context.matchBefore(/[\w.:/-]*\w[.:/]?|\$\{|[:-] /)) return null;
  const found = JSON.parse(source.complete(context.pos)) as Completions | null;
  if (!found) return null;
  const options = found.options.map(
    ({ label, insert, detail, help, required }): Completion => ({
      label,
      apply: insert,
      detail,
      info: help || undefined,
      boost: required ? 1 : 0,
    }),
  );
  // A word that is already whole needs no list, and Enter should start a new line.
  const typed = context.state.sliceDoc(found.from, context.pos);
  if (!context.explicit && options.some(({ apply }) => apply === typed)) return null;
  return { from: found.from, options };
}

/** A new line goes beside the last key, or under it if it has no value. The text need not parse. */
const indentation = indentService.of((context, position) => {
  const { text } = context.lineAt(position, -1);
  const column = /^ *(- +)*/.exec(text)?.[0].length ?? 0;
  return /:( +[|>][+-]?)? *(#.*)?$/.test(text) ? column + context.unit : column;
});

function reportChanges(source: YamlSource) {
  let lastTyped = -Infinity;
  return EditorView.updateListener.of((update: ViewUpdate) => {
    const byUser = (kind: string) => update.transactions.some((step) => step.isUserEvent(kind));
    if (update.transactions.some((step) => step.annotation(fromDesigner))) {
      lastTyped = -Infinity;
    } else if (update.docChanged) {
      const changes: [number, number, string][] = [];
      update.changes.iterChanges((from, to, _newFrom, _newTo, text) => changes.push([from, to, text.toString()]));
      const typed = !["input.paste", "input.drop", "delete.cut", "move"].some(byUser);
      source.change(JSON.stringify(changes), typed && performance.now() - lastTyped < TYPING_PAUSE);
      lastTyped = typed ? performance.now() : -Infinity;
    } else if (byUser("select")) {
      lastTyped = -Infinity;
      if (update.state.selection.main.empty) source.caretMoved(update.state.selection.main.head);
    }
  });
}

/** Tab indents only once the user has clicked or typed here. Until then it is on its way through. */
function tabKey(): Extension {
  let editing = false;
  const indent = (view: EditorView) => editing && indentMore(view);
  const dedent = (view: EditorView) => editing && indentLess(view);
  return [
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Tab", run: indent, shift: dedent },
    ]),
    EditorView.updateListener.of(({ transactions }) => {
      editing ||= transactions.some((step) => step.annotation(Transaction.userEvent));
    }),
    EditorView.domEventObservers({ mousedown: () => (editing = true), blur: () => (editing = false) }),
  ];
}

function isInUpperHalf(view: EditorView, position: number): boolean {
  const depth = view.lineBlockAt(position).top - view.scrollDOM.scrollTop;
  return depth >= 0 && depth < view.scrollDOM.clientHeight / 2;
}

export function editYaml(parent: HTMLElement, root: ShadowRoot, source: YamlSource): YamlEditor {
  let destroyed = false;
  const access = new Compartment();
  const view = new CodeView({
    parent,
    root,
    extensions: [
      tabKey(),
      keymap.of([...defaultKeymap, ...lintKeymap]),
      look("Pulumi YAML. Press Escape, then Tab, to leave."),
      yamlColours,
      EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
      indentation,
      access.of([]),
      linkedLines,
      reportChanges(source),
      autocompletion({
        // A completion that was already scheduled outlives the view.
        override: [(context) => (destroyed ? null : complete(source, context))],
        activateOnCompletion: ({ apply }) => typeof apply === "string" && apply.endsWith(" "),
        icons: false,
      }),
      linter(() => marks(source), {
        delay: 250,
        needsRefresh: ({ transactions }) =>
          transactions.some(({ effects }) => effects.some((effect) => effect.is(marksChanged))),
      }),
      // A dropped file opens as a design; the editor would insert it.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    ],
  });
  const within = (offset: number) => Math.min(offset, view.state.doc.length);
  return {
    replace(from, to, insert) {
      const changes = { from: within(from), to: within(to), insert };
      // Undo moves the caret to what it changed, as in any editor.
      const selection = view.hasFocus ? { anchor: changes.from + view.state.toText(insert).length } : undefined;
      view.follow({ changes, selection, scrollIntoView: view.hasFocus, annotations: fromDesigner.of(true) });
    },
    setReadonly(readonly) {
      view.dispatch({ effects: access.reconfigure(EditorState.readOnly.of(readonly)) });
    },
    highlight(from, to) {
      linkLines(view, within(from), within(to));
    },
    scrollTo(offset, toTop) {
      const { from } = view.state.doc.lineAt(within(offset));
      if (view.hasFocus || (toTop && isInUpperHalf(view, from))) return;
      const where = toTop ? ({ y: "start", yMargin: 24 } as const) : { yMargin: 96 };
      view.dispatch({ effects: EditorView.scrollIntoView(from, where) });
    },
    focusLine(line) {
      const { doc } = view.state;
      const anchor = doc.line(Math.max(1, Math.min(line, doc.lines))).to;
      view.focus();
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    },
    refreshMarks() {
      view.dispatch({ effects: marksChanged.of(null) });
    },
    destroy() {
      destroyed = true;
      view.destroy();
      source.free();
    },
  };
}
