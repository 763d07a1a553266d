/** What holds for every control of the designer: whose a key is, and that the focus is never dropped. */

/** Long enough for the designer to move the focus itself, where it knows a better place. */
const GRACE = 60;
/** Where the focus goes within what is left, the most fitting first. */
const HEIRS = [".heading h2", ".add", ":is(input, select, textarea, button, [tabindex]):not([tabindex='-1'])"];

export function guardKeys(stage: HTMLElement): void {
  stage.addEventListener("keydown", leaveToInputMethod, { capture: true });
  for (const type of ["keydown", "keypress", "keyup"] as const) stage.addEventListener(type, keepTyping);
}

/** Enter, Escape and the arrows choose among an input method's candidates. The editor sees to its own. */
function leaveToInputMethod(event: KeyboardEvent): void {
  // Safari ends a composition before the key that ended it, which then has only this code to tell by.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (isComposing && event.target instanceof Element && event.target.matches("input, textarea")) event.stopPropagation();
}

/** From outside, a box in a shadow root is no box, so a host would take "/" or Enter for its own shortcut. */
function keepTyping(event: KeyboardEvent): void {
  // Autofill sends key events that have no key.
  const isText = event.key?.length === 1 || event.key === "Enter";
  const inBox = event.target instanceof Element && event.target.matches("input, textarea, select, [contenteditable]");
  if (isText && inBox && !event.ctrlKey && !event.metaKey) event.stopPropagation();
}

const isUsable = (element: Element) => element.checkVisibility() && !element.matches(":disabled");

/** When the focused control is removed, hidden or disabled, gives the focus to the nearest that is left. */
export function keepFocus(stage: HTMLElement): void {
  let held: { control: Element; ancestors: Element[]; byKeyboard: boolean } | undefined;
  let timer: number | undefined;
  const check = () => {
    if (!held || !stage.isConnected) return;
    const { control, ancestors, byKeyboard } = held;
    const active = (stage.getRootNode() as ShadowRoot).activeElement;
    if (active === control && isUsable(control)) return;
    held = undefined;
    const isDropped = active ? active === control : document.activeElement === document.body;
    if (isDropped && !isUsable(control)) heirOf(control, ancestors)?.focus({ preventScroll: !byKeyboard });
  };
  const checkSoon = () => {
    clearTimeout(timer);
    timer = window.setTimeout(check, GRACE);
  };
  stage.addEventListener("focusin", (event) => {
    const path = event.composedPath();
    const [control, ...ancestors] = path.slice(0, path.indexOf(stage)) as Element[];
    held = control && { control, ancestors, byKeyboard: control.matches(":focus-visible") };
  });
  stage.addEventListener("focusin", restoreCaret);
  // Hiding and disabling end in a `focusout`. Removal may not.
  stage.addEventListener("focusout", checkSoon);
  new MutationObserver(checkSoon).observe(stage, { childList: true, subtree: true, attributeFilter: ["disabled", "hidden"] });
}

function heirOf(control: Element, ancestors: Element[]): HTMLElement | undefined {
  // When the host takes the whole form away, someone may still be typing, and a space would press a button.
  const isInterrupted = control.matches(".value-box") && ancestors.some((one) => one.matches(".form") && !one.isConnected);
  const heirs = isInterrupted ? HEIRS.slice(0, 1) : HEIRS;
  for (const ancestor of ancestors.filter(({ isConnected }) => isConnected)) {
    for (const selector of heirs) {
      const heir = [...ancestor.querySelectorAll<HTMLElement>(selector)].find(isUsable);
      if (heir) return heir;
    }
  }
  return undefined;
}

/** When a click closes a dialog, Chromium gives a box the focus back without its selection, and Ctrl+A passes it by. */
function restoreCaret({ target, relatedTarget }: FocusEvent): void {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  const mayBeFromDialog = !(relatedTarget instanceof Element) || relatedTarget.closest("dialog") !== null;
  if (!isBox || !mayBeFromDialog || target.selectionStart === null) return;
  target.setSelectionRange(target.selectionStart, target.selectionEnd, target.selectionDirection ?? undefined);
}
