import { standardKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** Classes only: style/code.css colours them from the theme. */
const highlighter = tagHighlighter([
  { tag: tags.string, class: "code-string" },
  { tag: [tags.number, tags.bool, tags.atom, tags.null], class: "code-number" },
  { tag: tags.keyword, class: "code-keyword" },
  { tag: [tags.typeName, tags.className], class: "code-type" },
  { tag: tags.propertyName, class: "code-key" },
  { tag: tags.comment, class: "code-comment" },
]);

/** What the editor and the viewer have in common. */
export function look(label: string): Extension {
  return [
    lineNumbers(),
    highlightSpecialChars(),
    syntaxHighlighting(highlighter),
    search({ top: true }),
    keymap.of([...searchKeymap, ...standardKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
