/** The standalone app: the designer, with drafts, share links and a title. */

import { guardClicks } from "../element/clicks";
import { showDesigns } from "./designs";
import { Desk } from "./desk";
import { create, icon } from "./dom";
import { keepForOffline } from "./offline";
import { rescueFrozen, takeRescued, watchForPanic } from "./rescue";
import { keepSchemas } from "./schemas";
import { openLink, share } from "./sharing";
import { watchUnfinished } from "./unfinished";

await customElements.whenDefined("stackform-designer");
const designer = document.querySelector("stackform-designer");
if (!designer) throw new Error("The page has no designer.");

const desk = new Desk(designer, (kept) => rescueFrozen(designer, kept));
watchForPanic(desk);
guardClicks(document.body);

function tool(label: string, title: string, outline: string, onclick: () => unknown): HTMLElement {
  return create("button", { type: "button", slot: "tools", ariaLabel: label, title, onclick }, icon(outline), create("span", {}, label));
}

designer.append(
  desk.status,
  tool("Designs", "The designs kept in this browser", "M2 5.5h12V13H2zM3.5 3h9M6.5 8.5h3", () => showDesigns(desk)),
  tool("Share", "Make a link to this design", "M8 10V2M5 4.8 8 2l3 2.8M3 8v5.5h10V8", () => share(desk)),
  desk.notices.element,
);

const hasLink = () => location.hash.startsWith("#design");

window.addEventListener("hashchange", () => hasLink() && void openLink(desk));
window.addEventListener("focus", () => void desk.catchUp());
document.addEventListener("visibilitychange", () => void (document.hidden ? desk.flush() : desk.catchUp()));
document.addEventListener("keydown", (event) => {
  // The designer hears only its own keys. Here it is the whole page, so a shortcut is meant for it.
  if (event.target === document.body && (event.ctrlKey || event.metaKey)) designer.focus();
});
const hasUnfinishedText = watchUnfinished(designer);
window.onbeforeunload = (event) => {
  void desk.flush();
  if (desk.mustStayOpen || hasUnfinishedText()) event.preventDefault();
};

// The element says why, if it cannot start.
const hasStarted = await designer.ready.then(() => true, () => false);
if (hasStarted) {
  keepForOffline();
  await keepSchemas(designer);
  const rescued = takeRescued();
  if (rescued) await desk.resume(rescued);
  else await (hasLink() ? openLink(desk) : desk.restore());
}
