/** Keeps a double click, or a held Enter, from doing a thing twice or pressing whatever comes next. */

const CONTROL = "button, a, label, input, select, summary, [role=option]";
/** Buttons that people press many times in a row. */
const REPEATS = "[data-repeats], [aria-pressed], [aria-expanded]";

function controlOf(event: Event): Element | null {
  const [target] = event.composedPath();
  return target instanceof Element ? target.closest(CONTROL) : null;
}

const actsOnce = (control: Element | null) => control !== null && control.matches("button") && !control.matches(REPEATS);

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

export function guardClicks(area: HTMLElement): void {
  let first: Element | null = null;
  // What a host puts in a slot is the host's own.
  const isOwn = ({ target }: Event) => target instanceof Node && area.contains(target);
  const click = (event: MouseEvent) => {
    const control = controlOf(event);
    if (event.detail <= 1) first = control;
    else if (isOwn(event) && control && (control !== first || actsOnce(control))) swallow(event);
  };
  const key = (event: KeyboardEvent) => {
    if (event.repeat && event.key === "Enter" && isOwn(event) && actsOnce(controlOf(event))) swallow(event);
  };
  area.addEventListener("click", click, { capture: true });
  area.addEventListener("keydown", key, { capture: true });
}
