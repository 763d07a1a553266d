/** CodeMirror's view, with cheaper ways to take a change that was made elsewhere. */

import type { TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** Longer than the gap between two keys, in milliseconds. */
const PAUSE = 300;
/** More lines than a screen holds. */
const MANY_LINES = 200;

export class CodeView extends EditorView {
  // Declared only: the base constructor already asks for a measure.
  declare private isFollowing: boolean | undefined;
  declare private timer: number | undefined;

  /** Like `dispatch`, for a change of the text that was not typed here. */
  follow(change: TransactionSpec): void {
    const transaction = this.state.update(change);
    let [addedLines, isInOneLine] = [0, true];
    transaction.changes.iterChanges((from, to, _newFrom, _newTo, text) => {
      addedLines += text.lines - 1;
      isInOneLine &&= text.lines === 1 && to <= this.state.doc.lineAt(from).to;
    });
    // Out of sight, CodeMirror would draw every line that is added among those that it has drawn.
    if (addedLines > MANY_LINES && !this.inView) return this.setState(transaction.state);
    if (!isInOneLine || this.hasFocus) return this.dispatch(transaction);

    // It would measure each line and find that none has moved, since lines do not wrap. Once is enough, when typing pauses.
    this.isFollowing = true;
    try {
      this.dispatch(transaction);
    } finally {
      this.isFollowing = false;
    }
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.requestMeasure(), PAUSE);
  }

  override requestMeasure(request?: Parameters<EditorView["requestMeasure"]>[0]): void {
    if (request || !this.isFollowing) super.requestMeasure(request);
  }

  override destroy(): void {
    clearTimeout(this.timer);
    super.destroy();
  }
}
