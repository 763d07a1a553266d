/**
 * Tells a host's late echo of a `change` from an earlier text that the host means to put back.
 *
 * The two can look alike, but a host that echoes goes on to the newest text. So such a text is held,
 * and applied if nothing follows it in the time that this host's echoes take.
 */

/** No echo is later than this. */
const PATIENCE_MS = 10_000;
/** More changes than a held key makes in that time. */
const MAX_AWAITED = 400;
/** How much later than the host's other echoes one may be. */
const SLACK_MS = 1_000;
/** An echo within this comes straight from the host's state. */
const PROMPT_MS = 500;

interface Told {
  text: string;
  time: number;
}

export class Echoes {
  readonly #apply: (text: string) => void;
  /** What the host was told and has not given back, oldest first. */
  #awaited: Told[] = [];
  /** The newest that it gave back. A framework may set this again on every render. */
  #echoed: Told | undefined;
  #lastChange = 0;
  #isTelling = false;
  #isSweepDue = false;
  /** How long the host has taken, at most, to give back the newest text. */
  #lag = 0;
  #isPrompt = false;
  #held: { text: string; lag: number } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `apply` is given a held text that has turned out to be no echo. */
  constructor(apply: (text: string) => void) {
    this.#apply = apply;
  }

  /** `dispatch` fires the `change` event for this text. */
  tell(text: string, dispatch: () => void): void {
    this.#lastChange = performance.now();
    this.#awaited.push({ text, time: this.#lastChange });
    this.#dropOld();
    this.#isTelling = true;
    dispatch();
    this.#isTelling = false;
  }

  /** Whether a text that the host sets must wait, or do nothing. `designer` is where the user types. */
  holdsBack(text: string, present: string, designer?: EventTarget): boolean {
    const position = this.#awaited.findIndex((told) => told.text === text && isRecent(told));
    const told = this.#awaited[position];
    if (text === present) {
      this.#catchUp(text);
      return true;
    }
    // A host that is steadily behind gives back the oldest of several. Any other refuses the change.
    if (this.#isTelling && (position !== 0 || this.#awaited.length <= 2)) return false;
    if (!told) {
      const isRepeated = this.#echoed?.text === text && isRecent(this.#echoed);
      if (isRepeated) this.#hold(text, this.#held?.lag ?? this.#lag);
      return isRepeated;
    }
    if (answersUser(designer)) return false;
    this.#awaited.splice(position, 1);
    // Echoes may be skipped, or come out of order.
    if (this.#echoed && this.#echoed.time > told.time) return true;
    this.#echoed = told;
    this.#hold(text, Math.max(performance.now() - told.time, this.#lag));
    return true;
  }

  /**
   * The host still has this text. If it gives changes back promptly, then silence refuses the newest.
   * Another host may only be keeping the text elsewhere, and its user must lose nothing.
   */
  expect(text: string): void {
    if (this.#isPrompt) this.#hold(text, this.#lag);
  }

  forget(): void {
    this.#awaited = [];
    this.#echoed = undefined;
    this.#held = undefined;
  }

  /** Each is a whole design, and most hosts give none back. The newest stays, to show a host that is very late. */
  #dropOld(): void {
    const awaited = this.#awaited;
    while (awaited.length > 1 && (awaited.length > MAX_AWAITED || !isRecent(awaited[0] as Told))) awaited.shift();
    if (awaited.length <= 1 || this.#isSweepDue) return;
    this.#isSweepDue = true;
    setTimeout(() => {
      this.#isSweepDue = false;
      this.#dropOld();
    }, PATIENCE_MS);
  }

  #catchUp(text: string): void {
    this.#held = undefined;
    const newest = this.#awaited.at(-1);
    if (newest?.text !== text) return;
    this.#echoed = this.#awaited.pop();
    const lag = performance.now() - newest.time;
    this.#isPrompt = lag < PROMPT_MS;
    if (lag < PATIENCE_MS) this.#lag = Math.max(lag, this.#lag);
  }

  #hold(text: string, lag: number): void {
    this.#held = { text, lag };
    this.#settleIn(0);
  }

  #settleIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#held) return;
      const { text, lag } = this.#held;
      const left = this.#lastChange + lag + SLACK_MS - performance.now();
      if (left > 0) return this.#settleIn(left);
      this.#held = undefined;
      this.#apply(text);
    }, delay);
  }
}

function isRecent({ time }: Told): boolean {
  return performance.now() - time < PATIENCE_MS;
}

/** Whether the running code answers a click or a key elsewhere on the page, which no echo does. */
function answersUser(designer: EventTarget | undefined): boolean {
  const { event } = window;
  const isAction = event instanceof MouseEvent || event instanceof KeyboardEvent || event instanceof SubmitEvent;
  return isAction && !event.composedPath().some((target) => target === designer);
}
