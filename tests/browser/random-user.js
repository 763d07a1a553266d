// A user who does anything at all, in an order that a seed fixes.

import { parseDocument } from "yaml";

import { fixture } from "./harness.js";

const TYPED = [
  ...["0", "1", "8080", "-1", "0.05", "65536", "99999999999999999999", "1e999", "256Mi", "250m", "true", "007"],
  ...["web", "api", "a: b", "# note", "'", '"', "${", "${shop.name}", "${api}", "$${x}", "[", "{}", "- x", " "],
  ...["10.0.0.0/8", "0.0.0.0/0", "::/0", "10.0.0.1-10.0.0.9", "*/5 * * * *", "<img src=x>", "日本語", "😀", "é"],
];
const PASTED = ["A=1\nB=http://h:81/?a=b", "10.0.0.0/24\n10.0.1.0/24\nnonsense", "host\tip\r\nn1\t10.0.0.5\r\n", "x: [1,\n  2]"];
/** Each begins with something that a box would take. */
const SLIPS = ["2O", "1,000", "80 80", "3.5.1", "web:${tag", "a: 1\nb: [2", "7 ", "DEBUG"];
const KEYS = ["Tab", "Shift+Tab", "Enter", "Escape", "ArrowDown", "ArrowUp", "ArrowRight", "Home", "End", "Delete"];
const DROPPED = [
  { "compose.yaml": "services:\n  site: {image: 'nginx:${TAG:-1}', ports: ['80:80'], depends_on: [db]}\n  db: {image: 'postgres:17'}\n" },
  { "service.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: api}\nspec: {selector: {app: api}, ports: [{port: 80}]}\n" },
  { "zoo.json": fixture("zoo.json") },
  { "broken.yaml": "a: b: c" },
];

export class RandomUser {
  /** `designer` is a handle of the element, which spares each step a search for it. */
  constructor(app, designer, seed) {
    this.app = app;
    this.designer = designer;
    this.keyboard = app.page.keyboard;
    this.state = seed;
  }

  /** From 0 to 1, by a linear congruential generator. */
  fraction() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  oneOf(choices) {
    return choices[Math.floor(this.fraction() * choices.length)];
  }

  /** Takes a step, and says what it was. */
  async step() {
    this.textBeforeSlip = undefined;
    const steps = [
      [5, () => this.use(".form-pane :is(button, summary, select, [role=button], [type=checkbox], [type=radio])")],
      [2, () => this.use(".outline button, .views button")],
      [1, () => this.use(".view-list button")],
      [2, () => this.use("button, select, [role=option]")],
      [1, () => (this.fraction() < 0.25 ? this.drop() : this.use(".toolbar button, .heading button, [slot=tools]"))],
      [5, () => this.write(".form-pane :is(input.input, textarea)", this.oneOf(TYPED))],
      [1, () => this.write(".form-pane :is(input.input, textarea)", this.oneOf(PASTED), true)],
      [1, () => this.write("input, textarea", this.oneOf(TYPED))],
      [2, () => this.slip(".form-pane :is(.value-box[inputmode], .expression > .value-box, textarea)")],
      [1, () => this.slip(".form-pane :is(.key-box, .name-box, .value-box)")],
      [1, () => this.editCode()],
      [2, () => this.press(this.oneOf(KEYS))],
      [2, () => this.press(this.oneOf(["Control+z", "Control+z", "Control+Shift+z"]))],
    ];
    return this.oneOf(steps.flatMap(([weight, step]) => Array(weight).fill(step)))();
  }

  async drop() {
    const files = this.oneOf(DROPPED);
    await this.app.drop(files);
    return `drop ${Object.keys(files)}`;
  }

  async press(key) {
    await this.designer.evaluate((designer) => document.activeElement === document.body && designer.focus());
    await this.keyboard.press(key);
    return key;
  }

  /** Gives the focus to one control, from the open dialog if there is one. */
  pick(selector, activate) {
    return this.designer.evaluate(
      (designer, [selector, fraction, choice, activate]) => {
        const within = (roots, selector) => roots.flatMap((root) => [...(root?.querySelectorAll(selector) ?? [])]);
        const dialogs = within([designer.shadowRoot, document.querySelector(".dialog-holder")?.shadowRoot], "dialog[open]");
        const inDialog = activate ? "button, select, [role=option], [type=radio], [type=checkbox]" : "input, textarea";
        const all = dialogs.length > 0 ? within(dialogs, inDialog) : within([designer.shadowRoot, designer], selector);
        const usable = all.filter((one) => one.checkVisibility() && !one.disabled && one.type !== "file");
        const control = usable[Math.floor(fraction * usable.length)];
        if (!control) return undefined;
        control.focus();
        if (activate && control.options) {
          control.selectedIndex = Math.floor(choice * control.options.length);
          for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
        } else if (activate) {
          control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
        }
        const name = control.ariaLabel ?? control.textContent.slice(0, 40);
        return `${control.localName} "${name}" ${control.closest("[data-path]")?.dataset.path ?? ""}`;
      },
      [selector, this.fraction(), this.fraction(), activate],
    );
  }

  async use(selector) {
    return `use ${await this.pick(selector, true)}`;
  }

  async write(selector, text, pasting = false) {
    const [box, clearing] = [await this.pick(selector, false), this.fraction() < 0.6];
    if (!box) return "no box";
    if (clearing) {
      await this.keyboard.press("Control+a");
      await this.keyboard.press("Backspace");
    }
    if (pasting) {
      await this.app.page.evaluate((text) => navigator.clipboard.writeText(text), text);
      await this.keyboard.press("Control+v");
    } else if (this.fraction() < 0.85) {
      await this.keyboard.insertText(text);
    }
    return `${pasting ? "paste" : "type"} ${JSON.stringify(text)} in ${box}`;
  }

  /** Types over a box key by key, and leaves it. A name is given that of a neighbour, which is taken. */
  async slip(selector) {
    await this.designer.evaluate((designer) => designer.shadowRoot.activeElement?.blur());
    const box = await this.pick(selector, false);
    const found = await this.designer.evaluate((designer) => {
      const own = designer.shadowRoot.querySelector(".form-pane :is(.key-box, .name-box, .value-box):focus:not(dialog *)");
      if (!own) return undefined;
      for (const marked of designer.shadowRoot.querySelectorAll("[data-slipped]")) delete marked.dataset.slipped;
      own.dataset.slipped = "";
      own.select();
      const names = own.matches(".value-box") ? [] : own.closest(".table, .entries").querySelectorAll(".key-box, .name-box");
      return { before: designer.value, taken: [...names].find((other) => other !== own)?.value };
    });
    if (!found) return "no box";
    const text = found.taken || this.oneOf(SLIPS);
    for (const letter of text) await this.keyboard.insertText(letter);
    await this.designer.evaluate((designer) => designer.shadowRoot.activeElement?.blur());
    this.textBeforeSlip = found.before;
    return `slip ${JSON.stringify(text)} in ${box}`;
  }

  async editCode() {
    if (!(await this.pick(".cm-content[contenteditable=true]", false))) return "no editor";
    for (let moves = this.oneOf([0, 1, 4]); moves > 0; moves -= 1) await this.keyboard.press(this.oneOf(["ArrowDown", "ArrowUp"]));
    await this.keyboard.press("End");
    const text = this.oneOf(TYPED);
    await this.keyboard.insertText(text);
    // Most of these break the YAML, and a locked form has little to try.
    if (this.fraction() < 0.7) await this.keyboard.press("Control+z");
    return `type ${JSON.stringify(text)} in the YAML`;
  }
}

/**
 * Holds the screen against the text, as an independent reader sees that. A box may differ from the text only with an
 * error that says so, and then nothing of what was typed in it may be in the text.
 */
export async function compare(handle, textBeforeSlip) {
  const { text, boxes, lines, isLocked, places, diagnostics, verdict } = await handle.evaluate(async (designer) => {
    const diagnostics = await designer.validate();
    await new Promise((resolve) => setTimeout(resolve));
    const all = (selector) => [...designer.shadowRoot.querySelectorAll(selector)];
    // A box keeps what is being typed in it.
    const settled = all(".form-pane :is(.value-box, .key-box, .name-box):not(:focus)");
    return {
      diagnostics,
      verdict: all(".tallies")[0]?.textContent ?? "",
      text: designer.value,
      places: all(".view-list [aria-current], dialog[open]").map((place) => place.ariaLabel ?? place.textContent),
      isLocked: all(".subject > .notice").length > 0,
      lines: all(".cm-content[aria-label^='Pulumi YAML'] .cm-line").map((line) => line.textContent),
      boxes: settled.map((box) => ({
        path: box.closest("[data-path]").dataset.path,
        shown: box.value,
        isKey: !box.matches(".value-box"),
        hasSlipped: "slipped" in box.dataset,
        unit: box.closest(".box")?.querySelector("select")?.value ?? "",
      })),
    };
  });
  const written = new Set(text.split(/\r?\n/));
  const faults = lines.filter((line) => !written.has(line)).map((line) => `the editor shows ${line}`);
  const document = isLocked || boxes.length === 0 ? undefined : read(text);
  const compared = document?.errors.length === 0 ? boxes : [];
  let refused = 0;
  for (const box of compared.filter((box) => !agrees(box, document))) {
    const what = `${box.path} shows ${JSON.stringify(box.shown + box.unit)}`;
    const isReported = diagnostics.some(({ code, path }) => code === "form/unfinished" && path === box.path);
    if (!isReported || !verdict.includes("error")) faults.push(`${what}, which is not in the text, under "${verdict}"`);
    if (!box.hasSlipped || textBeforeSlip === undefined) continue;
    refused += 1;
    if (text !== textBeforeSlip) faults.push(`${what}, and a part of that stayed in the text`);
  }
  return { text, faults, places, compared: compared.length, refused };
}

function agrees({ path, shown, unit, isKey }, document) {
  const unescaped = (value) => String(value).replaceAll("$$", "$");
  if (isKey) return [segments(path).at(-1), unescaped(segments(path).at(-1))].includes(shown);
  const node = document.getIn(segments(path), true);
  const typed = parseDocument(shown);
  const isYaml = shown !== "" && typed.errors.length === 0;
  if (node?.items) return isYaml && JSON.stringify(typed.contents) === JSON.stringify(node);
  const value = node?.value ?? "";
  const spellings = [value, node?.source, JSON.stringify(value), unescaped(value)].map(String);
  return spellings.includes(shown) || spellings.includes(shown + unit) || (isYaml && (typed.contents?.value ?? null) === node?.value);
}

let lastRead = {};

/** Most steps change no text. */
function read(text) {
  if (lastRead.text !== text) lastRead = { text, document: parseDocument(text) };
  return lastRead.document;
}

function segments(path) {
  // A path escapes only quotes and backslashes, so a key with a tab in it is no JSON.
  const unquoted = (key) => key.slice(1, -1).replace(/\\(["\\])/g, "$1");
  const steps = path.matchAll(/\[(\d+)\]|\[("(?:[^"\\]|\\.)*")\]|([^.[]+)/g);
  return [...steps].map(([, index, quoted, plain]) => plain ?? (quoted ? unquoted(quoted) : Number(index)));
}
