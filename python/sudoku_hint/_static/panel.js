// What is beside the board or under it: the message, the buttons that suit the moment, the digits and the tools.

/** @import {OpenHint, View} from "./view.js" */
import { element, find, findAll, format } from "./dom.js";

const REVEALS = ["region", "cell", "technique", "pattern", "answer"];
const ICONS = {
  undo: "M8 5 3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  redo: "m16 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  erase: "M9 5h12v14H9l-6-7zm3 4 6 6m0-6-6 6",
  pencil: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  cages: "M4 4h4m3 0h2m3 0h4v4m0 3v2m0 3v4h-4m-3 0h-2m-3 0H4v-4m0-3v-2m0-3V4",
  sums: "M18 7V4H6l7 8-7 8h12v-3",
  zoom: "M10 3a7 7 0 1 0 .1 0zm5 12 6 6M7 10h6m-3-3v6",
  menu: "M4 6h16M4 12h16M4 18h16",
};

const tools = Object.entries(ICONS).map(
  ([name, path]) => `
  <button data-do="${name}" class="sh-tool">
    <svg viewBox="0 0 24 24" aria-hidden="true"><path d="${path}"/></svg><span data-text="${name}"></span>
  </button>`,
);

// `data-text` and `data-label` name the words for an element's text and its accessible name.
export const PANEL = `
<div class="sh-message" tabindex="0">
  <div class="sh-cage" aria-live="polite" hidden></div><div role="status"></div><div class="sh-key"></div>
</div>
<div class="sh-row sh-moment">
  <div class="sh-steps">
    <button data-do="previous" data-label="previous">‹</button><span></span>
    <button data-do="next" data-label="next">›</button>
  </div>
  <button data-do="back" data-text="back"></button>
  <button data-do="skip" data-text="skip"></button>
  <button data-do="zero" class="sh-narrow">0</button>
  <button data-do="cage" data-text="add_cage" class="sh-offer"></button>
  <button data-do="edit" data-text="edit" class="sh-offer"></button>
  <button data-do="why" data-text="why" class="sh-offer"></button>
  <button data-do="eliminate" class="sh-offer"></button>
  <button data-do="check" data-text="check"></button>
  <button data-do="fill"></button>
  <button data-do="close" data-label="close" class="sh-narrow">✕</button>
</div>
<div class="sh-pad" role="group" data-label="digits"></div>
<div class="sh-row sh-tools">
  ${tools.join("")}
  <button data-do="start" data-text="start" class="sh-main"></button>
  <button data-do="hint" class="sh-main">
    <span data-text="hint"></span><span class="sh-dots" aria-hidden="true">${"<i></i>".repeat(REVEALS.length)}</span>
  </button>
</div>`;

/** @param {string} line */
const paragraph = (line) => element("div", { className: line.startsWith(" ") ? "sh-indented" : "" }, line.trimStart());

/** @param {[string, string]} entry */
const sign = ([svg, meaning]) =>
  element("span", {}, element("span", { className: "sh-picture", ariaHidden: "true", innerHTML: svg }), meaning);

export class Panel {
  /** @param {HTMLElement} node */
  constructor(node) {
    this.node = node;
    this.message = find(node, ".sh-message", HTMLElement);
    this.status = find(node, "[role=status]", HTMLElement);
    this.pad = find(node, ".sh-pad", HTMLElement);
  }

  /** @param {boolean} withKey Without it, the key below the words may need scrolling to. */
  showsAll(withKey) {
    const { message, status } = this;
    const hidden = message.scrollHeight - message.clientHeight;
    return hidden <= (withKey ? 0 : message.scrollHeight - status.offsetTop - status.offsetHeight);
  }

  /** @param {string} name */
  button(name) {
    return find(this.node, `[data-do=${name}]`, HTMLElement);
  }

  /**
   * @param {View} view
   * @param {View | undefined} before
   */
  show(view, before) {
    // A screen reader says it again whenever it is rewritten.
    if (view.message !== before?.message) {
      this.status.replaceChildren(...view.message.split("\n").map((line) => paragraph(`${line}\n`)));
      this.message.scrollTop = 0;
    }
    find(this.message, ".sh-key", HTMLElement).replaceChildren(...view.key.map(sign));
    this.message.dataset.tone = view.tone;
    if (view.symbols.join() !== before?.symbols.join()) this.buildPad(view.symbols);
    const digits = view.digits.flat();
    for (const [index, key] of findAll(this.pad, "button").entries()) {
      key.classList.toggle("sh-spent", digits.filter((digit) => digit === index + 1).length >= view.symbols.length);
    }
    // Not `disabled`, which would drop the focus out of the game.
    this.button("undo").ariaDisabled = String(!view.canUndo);
    this.button("redo").ariaDisabled = String(!view.canRedo);
    for (const [name, isOffered] of Object.entries(offers(view))) this.button(name).hidden = !isOffered;
    this.drawHint(view);
  }

  /** @param {string[]} symbols */
  buildPad(symbols) {
    this.pad.replaceChildren(...symbols.map((symbol, index) => element("button", { value: `${index + 1}` }, symbol)));
    const rows = Math.ceil(symbols.length / 9);
    this.pad.style.setProperty("--sh-keys", String(Math.ceil(symbols.length / rows)));
  }

  /** @param {View} view */
  drawHint({ text, hint }) {
    const level = hint?.level ?? 0;
    for (const [index, dot] of findAll(this.node, ".sh-dots i").entries()) dot.classList.toggle("sh-on", index < level);
    this.button("hint").title = text[hasNextStep(hint) ? "reveal_step" : `reveal_${REVEALS[level] ?? "answer"}`];
    this.button("fill").textContent = hint && hint.kind !== "placement" ? text.take_back : text.fill;
    this.button("eliminate").textContent = hint?.pending === 1 ? text.eliminate_one : text.eliminate;
    const steps = find(this.node, ".sh-steps", HTMLElement);
    steps.hidden = !hint?.steps;
    if (!hint?.steps) return;
    const number = (hint.step ?? 0) + 1;
    const counter = find(steps, "span", HTMLElement);
    counter.textContent = `${number}/${hint.steps}`;
    counter.title = format(text.step, { number, count: hint.steps });
    this.button("previous").ariaDisabled = String(number === 1);
    this.button("next").ariaDisabled = String(!hasNextStep(hint));
  }
}

/** @param {OpenHint | null} hint */
const hasNextStep = (hint) => Boolean(hint && (hint.step ?? 0) + 1 < hint.steps);

/**
 * Which buttons are of use just now.
 * @param {View} view
 */
function offers({ editing, hint, doubted, notice, symbols, cages, clues }) {
  const hasSeveralSolutions = ["several_solutions", "several_suspects", "ambiguous"].includes(notice);
  const isPlain = !editing && !hint && !doubted.length && !hasSeveralSolutions;
  return {
    back: editing,
    start: editing,
    hint: !editing,
    pencil: !editing,
    cages: editing,
    sums: !editing && cages.some(({ sum }) => sum),
    zoom: symbols.length > 9 || cages.length > 0 || clues.length > 0,
    edit: hasSeveralSolutions,
    why: doubted.length > 0,
    eliminate: Boolean(hint?.pending),
    check: !editing && !hint,
    fill: hint ? !hint.pending && hint.kind !== "allowed" : isPlain,
    close: Boolean(hint),
  };
}
