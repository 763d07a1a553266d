import { standardKeymap } from "@codemirror/commands";
import { bracketMatching, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { yaml as yamlMode } from "@codemirror/legacy-modes/mode/yaml";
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
    bracketMatching(),
    syntaxHighlighting(highlighter),
    search({ top: true }),
    keymap.of([...searchKeymap, ...standardKeymap]),
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** Read line by line: a full grammar would parse the mappings around every key typed in the form. */
export const yaml = StreamLanguage.define({ ...yamlMode, tokenTable: { atom: tags.propertyName } });
