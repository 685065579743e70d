// The game's front end, for the widget and the `play` page alike. It sends actions and draws the view that comes back.
// All that it knows by itself is which cell is selected and whether the pencil is on.

const REVEALS = ["region", "cell", "technique", "pattern", "answer"];
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
// A cell's side in the picture's own units.
const CELL = 60;
// How long "1" waits to become "12", in milliseconds.
const SECOND_FIGURE = 700;

// `data-text` and `data-label` name the words for an element's text and its accessible name.
const TEMPLATE = `
<div class="sh-board"><div class="sh-picture" aria-hidden="true"></div><div role="grid" data-label="board"></div></div>
<div class="sh-panel">
  <div class="sh-pad" role="group" data-label="digits"></div>
  <div class="sh-row">
    <button data-do="pencil" data-text="pencil"></button>
    <button data-do="erase" data-text="erase"></button>
    <button data-do="undo" data-text="undo"></button>
    <button data-do="redo" data-text="redo"></button>
  </div>
  <div class="sh-row">
    <button data-do="start" data-text="start" class="sh-main"></button>
    <button data-do="hint" class="sh-main">
      <span data-text="hint"></span><span class="sh-dots" aria-hidden="true">${"<i></i>".repeat(REVEALS.length)}</span>
    </button>
    <button data-do="fill" data-text="fill"></button>
    <button data-do="check" data-text="check"></button>
  </div>
  <div class="sh-row sh-steps">
    <button data-do="previous" data-label="previous">‹</button><span></span>
    <button data-do="next" data-label="next">›</button>
  </div>
  <div class="sh-message" role="status" tabindex="0"></div>
  <div class="sh-row sh-settings">
    <label><input type="checkbox" name="candidates"><span data-text="candidates"></span></label>
    <select name="language" data-label="language"></select>
  </div>
  <details>
    <summary data-text="another"></summary>
    <div class="sh-row">
      <select name="layout" data-label="grid"></select><select name="goal" data-label="goal"></select>
    </div>
    <div class="sh-row">
      <button data-do="new" data-text="new"></button><button data-do="blank" data-text="blank"></button>
    </div>
    <div class="sh-row"><select name="sample" data-label="samples"></select></div>
    <div class="sh-row">
      <textarea name="text" rows="2" spellcheck="false" data-label="paste_here"></textarea>
      <button data-do="paste" data-text="load"></button>
    </div>
  </details>
  <details>
    <summary data-text="solving"></summary>
    <div class="sh-families" role="group" data-label="techniques"></div>
    <div class="sh-row"><button data-do="fill_all" data-text="fill_all"></button></div>
    <div class="sh-row">
      <button data-do="solve" data-text="solve"></button><button data-do="restart" data-text="restart"></button>
    </div>
  </details>
  <details><summary data-text="keys"></summary><p data-text="keys_help"></p></details>
</div>`;

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

const options = (pairs) => pairs.map(([value, label]) => new Option(label, value));
const paragraph = (line) => element("div", { className: line.startsWith(" ") ? "sh-indented" : "" }, line.trimStart());
const format = (template, values) => template.replace(/\{(\w+)\}/g, (_, key) => values[key]);
const isCell = (cell, row, column) => cell?.[0] === row && cell[1] === column;

class Game {
  selected = null;
  pencil = false;
  // A figure that may yet be the first of two.
  pending = null;

  constructor(send) {
    this.post = send;
    this.root = element("div", { className: "sh-game", innerHTML: TEMPLATE });
    // Keeps JupyterLab from taking digits for its own shortcuts.
    this.root.dataset.lmSuppressShortcuts = "true";
    this.grid = this.find("[role=grid]");
    this.root.addEventListener("click", (event) => this.onClick(event.target.closest("button")));
    this.root.addEventListener("change", (event) => this.onChange(event.target));
    this.root.addEventListener("keydown", (event) => this.onKey(event));
    this.grid.addEventListener("focusin", (event) => this.select(event.target.cell));
    this.grid.addEventListener("paste", (event) => this.paste(event.clipboardData.getData("text"), "current"));
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  field(name) {
    return this.find(`[name=${name}]`);
  }

  button(name) {
    return this.find(`[data-do=${name}]`);
  }

  send(name, details = {}) {
    this.flush();
    this.root.ariaBusy = "true";
    this.post({ do: name, ...details });
  }

  // Drawing

  show(view) {
    const before = this.view;
    this.view = view;
    if (view.lang !== before?.lang) this.drawWords();
    if (view.lang !== before?.lang || view.layout !== before.layout) this.drawLayouts();
    if (view.symbols.join() !== before?.symbols.join()) this.buildCells();
    this.drawPicture();
    this.drawCells();
    this.drawControls();
    this.root.ariaBusy = "false";
  }

  drawWords() {
    const { text, menus, lang } = this.view;
    this.root.lang = lang;
    for (const node of this.root.querySelectorAll("[data-text]")) node.textContent = text[node.dataset.text];
    for (const node of this.root.querySelectorAll("[data-label]")) node.ariaLabel = text[node.dataset.label];
    this.field("text").placeholder = text.paste_here;
    this.field("language").replaceChildren(...options(menus.languages));
    this.field("language").value = lang;
    this.field("sample").replaceChildren(...options([["", text.samples], ...menus.samples]));
    const goal = this.field("goal").value || "easy";
    const group = (name) => element("optgroup", { label: text[name] }, ...options(menus[name]));
    this.field("goal").replaceChildren(group("levels"), group("techniques"));
    this.field("goal").value = goal;
    const box = ([value, label]) =>
      element("label", {}, element("input", { type: "checkbox", name: "family", value }), label);
    this.find(".sh-families").replaceChildren(...menus.families.map(box));
  }

  drawLayouts() {
    const { text, menus, layout } = this.view;
    const own = layout === "current" ? [[layout, text.current]] : [];
    this.field("layout").replaceChildren(...options([...own, ...menus.layouts]));
    this.field("layout").value = layout;
  }

  buildCells() {
    const { symbols } = this.view;
    const cell = (row, column) => element("div", { role: "gridcell", cell: [row, column] });
    const row = (_, index) => element("div", { role: "row" }, ...symbols.map((_, column) => cell(index, column)));
    this.grid.replaceChildren(...symbols.map(row));
    const key = (symbol, index) => element("button", { digit: index + 1 }, symbol);
    this.find(".sh-pad").replaceChildren(...symbols.map(key));
    const rows = Math.ceil(symbols.length / 9);
    this.root.style.setProperty("--sh-keys", Math.ceil(symbols.length / rows));
    this.root.style.setProperty("--sh-size", symbols.length);
    this.selected = null;
  }

  // The cells are clear, and lie over the picture's grid: from its origin to its far margin.
  drawPicture() {
    this.find(".sh-picture").innerHTML = this.view.svg;
    const { x, width } = this.find("svg").viewBox.baseVal;
    const side = CELL * this.view.symbols.length;
    this.grid.style.left = this.grid.style.top = `${(-100 * x) / width}%`;
    this.grid.style.width = this.grid.style.height = `${(100 * side) / width}%`;
  }

  drawCells() {
    const { digits, flagged } = this.view;
    const selectedDigit = this.selected && digits[this.selected[0]][this.selected[1]];
    for (const node of this.grid.querySelectorAll("[role=gridcell]")) {
      const [row, column] = node.cell;
      node.ariaSelected = isCell(this.selected, row, column);
      node.tabIndex = isCell(this.selected ?? [0, 0], row, column) ? 0 : -1;
      node.ariaLabel = this.describe(row, column);
      node.classList.toggle("sh-twin", Boolean(selectedDigit) && digits[row][column] === selectedDigit);
      node.classList.toggle("sh-flagged", flagged.some((cell) => isCell(cell, row, column)));
    }
  }

  describe(row, column) {
    const { text, symbols, digits, givens, marks, clashes, hint } = this.view;
    const noted = marks[row][column].map((digit) => symbols[digit - 1]).join(" ");
    const parts = [
      format(text.cell, { row: row + 1, column: column + 1 }),
      symbols[digits[row][column] - 1] ?? text.empty,
      givens[row][column] && text.given,
      noted && `${text.marks} ${noted}`,
      clashes.some((cell) => isCell(cell, row, column)) && text.clash,
      isCell(hint?.cell, row, column) && text.hinted,
    ];
    return parts.filter(Boolean).join(", ");
  }

  drawControls() {
    const { text, hint, editing, message, tone, symbols, digits } = this.view;
    const status = this.find(".sh-message");
    // A screen reader says it again whenever it is rewritten.
    if (this.said !== message) status.replaceChildren(...message.split(/(?<=\n)/).map(paragraph));
    this.said = message;
    status.dataset.tone = tone;
    this.root.classList.toggle("sh-pencil", this.pencil && !editing);
    this.button("pencil").ariaPressed = this.pencil;
    // Not `disabled`, which would drop the focus out of the game.
    this.button("undo").ariaDisabled = !this.view.canUndo;
    this.button("redo").ariaDisabled = !this.view.canRedo;
    this.button("start").hidden = !editing;
    this.button("fill").hidden = editing;
    this.button("hint").title = text[`reveal_${REVEALS[hint?.level ?? 0] ?? "answer"}`];
    this.root.querySelectorAll(".sh-dots i").forEach((dot, index) => dot.classList.toggle("sh-on", index < hint?.level));
    this.find(".sh-steps").hidden = !hint?.steps;
    if (hint?.steps) {
      const values = { number: hint.step + 1, count: hint.steps };
      this.find(".sh-steps span").textContent = format(hint.step === null ? text.all_steps : text.step, values);
    }
    this.field("candidates").checked = this.view.candidates;
    for (const box of this.root.querySelectorAll("[name=family]")) box.checked = this.view.families.includes(box.value);
    for (const key of this.find(".sh-pad").children) {
      key.classList.toggle("sh-spent", digits.flat().filter((digit) => digit === key.digit).length >= symbols.length);
    }
  }

  // Input

  select(cell) {
    this.flush();
    this.selected = cell;
    this.drawCells();
  }

  focus([row, column]) {
    this.grid.children[row]?.children[column]?.focus();
  }

  write(digit, asMark = this.pencil) {
    if (!this.selected) return this.focus(this.view.hint?.cell ?? [0, 0]);
    const cell = this.selected;
    if (digit) this.send(asMark ? "mark" : "enter", { cell, digit });
    else this.send("erase", { cell });
  }

  flush() {
    const pending = this.pending;
    this.pending = null;
    if (!pending) return;
    clearTimeout(pending.timer);
    this.write(pending.digit, pending.asMark);
  }

  paste(text, layout) {
    if (text.trim()) this.send("paste", { text, layout });
  }

  // Steps go round: all of them, the first, …, the last, all of them.
  turn(by) {
    const { step, steps } = this.view.hint;
    const page = ((step ?? steps) + by + steps + 1) % (steps + 1);
    this.send("step", { step: page === steps ? null : page });
  }

  act(name) {
    const layout = this.field("layout").value;
    this.field("sample").value = "";
    if (name === "pencil") {
      this.pencil = !this.pencil;
      this.drawControls();
    } else if (name === "erase") this.write(0);
    else if (name === "previous" || name === "next") this.turn(name === "next" ? 1 : -1);
    else if (name === "paste") this.paste(this.field("text").value, layout);
    else if (name === "blank") this.send(name, { layout });
    else if (name === "new") {
      this.find(".sh-message").textContent = this.said = this.view.text.generating;
      this.send(name, { layout, goal: this.field("goal").value });
    } else this.send(name);
  }

  onClick(button) {
    if (button?.digit) this.write(button.digit);
    else if (button) this.act(button.dataset.do);
  }

  onChange(input) {
    if (input.name === "language") this.send("language", { lang: input.value });
    if (input.name === "candidates") this.send("candidates", { on: input.checked });
    if (input.name === "sample" && input.value) this.send("sample", { name: input.value });
    if (input.name === "family") {
      const checked = this.root.querySelectorAll("[name=family]:checked");
      this.send("families", { families: [...checked].map((box) => box.value) });
    }
  }

  onKey(event) {
    if (event.target.matches("textarea, select") || event.altKey) return;
    const handled = event.ctrlKey || event.metaKey ? this.onShortcut(event) : this.onPlainKey(event);
    if (!handled) return;
    event.preventDefault();
    event.stopPropagation();
  }

  onShortcut({ key, shiftKey }) {
    const name = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    if (name) this.send(name);
    return name;
  }

  onPlainKey({ key, code, shiftKey, target }) {
    const { symbols, editing } = this.view;
    const inGrid = this.grid.contains(target);
    // The key's place gives its figure under Shift, on AZERTY, and with a Japanese or Korean input method on.
    const figure = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
    const asMark = this.pencil !== (shiftKey && figure !== undefined && figure !== key);
    const digitOf = (typed) => symbols.findIndex((symbol) => symbol.toLowerCase() === typed.toLowerCase()) + 1;
    const typed = figure ?? key;
    if (this.pending && digitOf(this.pending.typed + typed)) {
      this.pending.digit = digitOf(this.pending.typed + typed);
      this.flush();
    } else if (digitOf(typed) && symbols.some((symbol) => symbol !== typed && symbol.startsWith(typed))) {
      this.flush();
      this.pending = { typed, asMark, digit: digitOf(typed), timer: setTimeout(() => this.flush(), SECOND_FIGURE) };
    } else if (digitOf(typed) || typed === "0" || typed === ".") {
      this.write(digitOf(typed), asMark);
      if (editing && inGrid && symbols.length <= 9) this.advance();
    } else if (key === "Backspace" || key === "Delete") this.write(0);
    else if (key in MOVES && target.matches("[role=gridcell], button")) {
      this.focus(this.selected?.map((at, axis) => at + MOVES[key][axis]) ?? [0, 0]);
    } else if ((key === " " && inGrid) || key === "p") this.act("pencil");
    else if (key === "?" || key === "h") this.act("hint");
    else return false;
    return true;
  }

  // Copying from a newspaper goes on to the next cell by itself.
  advance() {
    const size = this.view.symbols.length;
    const next = this.selected[0] * size + this.selected[1] + 1;
    this.focus([Math.floor(next / size), next % size]);
  }
}

export default {
  render({ model, el }) {
    const game = new Game((action) => model.send(action));
    const show = () => game.show(model.get("_view"));
    el.append(game.root);
    show();
    model.on("change:_view", show);
    return () => model.off("change:_view", show);
  },
};
