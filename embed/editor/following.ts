/** An editor that follows typing in the form at little cost. */

import type { TransactionSpec } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** Longer than the gap between two keys, in milliseconds. */
const PAUSE = 300;

export class FollowingView extends EditorView {
  // Declared only: the base constructor already asks for a measure.
  declare private isFollowing: boolean | undefined;
  declare private timer: number | undefined;

  /**
   * For a change within one line of an editor that lacks the focus. CodeMirror would measure each line that it has
   * drawn, and find that none has moved, since lines do not wrap. So it measures once, when typing pauses.
   */
  follow(change: TransactionSpec): void {
    this.isFollowing = true;
    try {
      this.dispatch(change);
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
