/**
 * After each key, Chromium's autofill reads every box that has the same form as the one typed in, and boxes
 * with no form count as one form. On a long page that is several milliseconds, so the box gets a form to itself.
 */

const FORM_ID = "typing-form";

export function isolateTyping(stage: HTMLElement): void {
  const form = Object.assign(document.createElement("form"), { id: FORM_ID, hidden: true });
  // Enter submits no form whose button is disabled.
  form.append(Object.assign(document.createElement("button"), { disabled: true }));
  stage.append(form);
  // The Next key of a keyboard on the screen stays within a form.
  const hasMouse = matchMedia("(pointer: fine)");
  stage.addEventListener("beforeinput", ({ target }) => {
    const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (!isBox || target.form || !hasMouse.matches) return;
    for (const earlier of [...form.elements]) earlier.removeAttribute("form");
    target.setAttribute("form", FORM_ID);
  });
}
