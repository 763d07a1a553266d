/** Generated code, read-only. */

import { StreamLanguage } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

import type { CodeViewer } from "../bridge";
import { yamlColours } from "./decorations";
import { look } from "./look";
import { CodeView } from "./view";

/** The mode calls one "string property", which is no tag that the highlighter knows. */
const QUOTED_KEY = { property: tags.propertyName };

const clike = () => import("@codemirror/legacy-modes/mode/clike");

async function syntax(file: string): Promise<Extension> {
  const define = StreamLanguage.define.bind(StreamLanguage);
  switch (file.split(".").pop()) {
    case "ts":
      return define({ ...(await import("@codemirror/legacy-modes/mode/javascript")).typescript, tokenTable: QUOTED_KEY });
    case "py":
      return define((await import("@codemirror/legacy-modes/mode/python")).python);
    case "go":
      return define((await import("@codemirror/legacy-modes/mode/go")).go);
    case "cs":
      return define((await clike()).csharp);
    case "java":
      return define((await clike()).java);
    case "kt":
      return define((await clike()).kotlin);
    case "yaml":
      return yamlColours;
    default:
      return [];
  }
}

export function viewCode(parent: HTMLElement, root: ShadowRoot): CodeViewer {
  const language = new Compartment();
  const view = new CodeView({
    parent,
    root,
    extensions: [look("Generated code"), EditorState.readOnly.of(true), language.of([])],
  });
  let shown = "";
  return {
    show(text, file) {
      const { scrollTop } = view.scrollDOM;
      view.follow({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      view.scrollDOM.scrollTop = file === shown ? scrollTop : 0;
      if (file === shown) return;
      shown = file;
      // Code whose colours failed to load is still worth reading.
      void syntax(file)
        .catch(() => [])
        .then((loaded) => file === shown && view.dispatch({ effects: language.reconfigure(loaded) }));
    },
    destroy() {
      shown = "";
      view.destroy();
    },
  };
}
