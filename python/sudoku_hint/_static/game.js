// The one front end, for the widget, `play` and the static page. It sends actions and draws the view that comes back.
// All that it knows by itself is which cell is selected, and whether the pencil and the zoom are on.

/** @import {Host, View} from "./view.js" */
import { Banner } from "./banner.js";
import { Cages } from "./cages.js";
import { element, find, findAll, isSame } from "./dom.js";
import { Grid } from "./grid.js";
import { Keys } from "./keys.js";
import { MENU, Menu } from "./menu.js";
import { PANEL, Panel } from "./panel.js";
import { isPicture, PHOTO, Photo } from "./photo.js";
import { Rules } from "./rules.js";

// How long an answer may take before the game says that it is waiting, in milliseconds.
const PATIENCE = 800;
// A second click on these is meant. On any other button it is half of a double click.
const REPEATABLE = ["undo", "redo", "previous", "next", "back", "skip"];

const TEMPLATE = `
<div class="sh-table">
  <div class="sh-board">
    <div class="sh-sheet"><div class="sh-picture" aria-hidden="true"></div><div role="grid" data-label="board"></div></div>
  </div>
  <div class="sh-panel">${PANEL}</div>
</div>
<div class="sh-menu">${MENU}</div>
<dialog data-label="photo_title">${PHOTO}</dialog>
<div class="sh-banner" role="alert" hidden><span></span><button data-do="cancel" data-text="cancel"></button></div>`;

export class Game {
  pencil = false;
  waiting = 0;
  listening = new AbortController();

  /**
   * @param {HTMLElement} parent
   * @param {Host} host
   * @param {View} view
   */
  constructor(parent, host, view) {
    this.host = host;
    this.view = view;
    this.root = element("div", { className: "sh-game", innerHTML: TEMPLATE });
    parent.append(element("div", { className: "sh-frame" }, this.root));
    this.keys = new Keys(this);
    this.cages = new Cages(this);
    this.grid = new Grid(find(this.root, ".sh-board", HTMLElement), {
      beforeSelecting: () => this.keys.flush(),
      afterSelecting: () => this.cages.draw(),
      onTap: (cell) => this.cages.toggle(cell),
    });
    this.panel = new Panel(find(this.root, ".sh-panel", HTMLElement));
    this.rules = new Rules(this.panel.message);
    this.menu = new Menu(this, find(this.root, ".sh-menu", HTMLElement));
    this.photo = new Photo(this, find(this.root, "dialog", HTMLDialogElement));
    this.banner = new Banner(find(this.root, ".sh-banner", HTMLElement));
    const { signal } = this.listening;
    this.root.addEventListener("click", (event) => this.onClick(event));
    const surface = host.address ? document.documentElement : this.root;
    surface.addEventListener("keydown", (event) => this.photo.dialog.open || this.keys.press(event));
    surface.addEventListener("dragover", (event) => this.onDrag(event));
    surface.addEventListener("drop", (event) => this.onDrag(event));
    // Outside a text field, a browser sends a paste to the page and not to the element with the focus.
    document.addEventListener("paste", (event) => this.onPaste(event), { signal, capture: true });
    this.draw(undefined);
  }

  close() {
    this.listening.abort();
  }

  /**
   * @param {string} name
   * @param {Record<string, unknown>} details
   */
  send(name, details = {}) {
    this.keys.flush();
    this.expectAnswer(name);
    this.host.send({ do: name, ...details });
  }

  /** @param {string} name The action that was sent. */
  expectAnswer(name) {
    this.root.ariaBusy = "true";
    const say = () => {
      const key = name === "new" ? "generating" : this.host.waiting;
      this.banner.say(this.view.text[key], Boolean(this.host.cancel));
    };
    this.waiting ||= setTimeout(say, PATIENCE);
  }

  /** @param {string} [words] Why no answer will come. */
  stopWaiting(words) {
    clearTimeout(this.waiting);
    this.waiting = 0;
    this.root.ariaBusy = "false";
    if (words) this.banner.say(words);
    else this.banner.clear();
  }

  // Drawing

  /** @param {View} view */
  show(view) {
    const before = this.view;
    this.view = view;
    this.draw(before);
  }

  /** @param {View | undefined} before */
  draw(before) {
    const { view, root } = this;
    const hadFocus = root.matches(":focus-within");
    if (view.lang !== before?.lang) this.drawWords();
    root.style.setProperty("--sh-size", String(view.symbols.length));
    this.grid.show(view);
    this.panel.show(view, before);
    this.rules.show(view);
    this.menu.show(view, before);
    this.cages.show(view, before);
    this.photo.show(view);
    this.drawSwitches();
    this.guideSelection(before);
    // JupyterLab takes a key for its own shortcuts unless the very element with the focus says otherwise.
    for (const node of findAll(root, "[tabindex], button, input, select, textarea, summary")) {
      node.dataset.lmSuppressShortcuts = "true";
    }
    // A button that has gone would take the focus out of the game with it.
    if (hadFocus && !root.querySelector(":focus:not([hidden], [hidden] *)")) this.regainFocus();
    this.stopWaiting(view.warning && view.text[view.warning]);
  }

  drawWords() {
    const { text, lang } = this.view;
    this.root.lang = lang;
    for (const node of findAll(this.root, "[data-text]")) node.textContent = text[String(node.dataset.text)];
    for (const node of findAll(this.root, "[data-label]")) node.ariaLabel = text[String(node.dataset.label)];
  }

  drawSwitches() {
    this.root.classList.toggle("sh-pencil", this.pencil && !this.view.editing);
    this.panel.button("pencil").ariaPressed = String(this.pencil);
    this.panel.button("zoom").ariaPressed = String(this.grid.isZoomed);
    this.cages.draw();
  }

  /**
   * Selects the cell that the next digit is most likely meant for.
   * @param {View | undefined} before
   */
  guideSelection(before) {
    const { game, hint, editing, flagged, notice } = this.view;
    if (hint) {
      const hasMoved = hint.level !== before?.hint?.level || hint.step !== before.hint.step;
      // Until a hint names its cell, none is selected, lest its answer overwrite the last entry.
      if (hasMoved || hint.kind !== before.hint?.kind) this.grid.select(hint.cell);
    } else if (flagged.length && notice !== before?.notice) this.grid.select(flagged[0]);
    else if (editing && game !== before?.game) this.grid.focus([0, 0]);
    else if (game !== before?.game) this.grid.select(null);
  }

  regainFocus() {
    if (this.grid.selected) this.grid.focus(this.grid.selected);
    else this.panel.message.focus({ preventScroll: true });
  }

  // Input

  /**
   * @param {number} digit It is 0 to erase.
   * @param {boolean} asMark
   */
  write(digit, asMark = this.pencil) {
    const cell = this.grid.selected;
    if (!cell) this.banner.flash(this.view.text.choose_cell);
    else if (digit) this.send(asMark ? "mark" : "enter", { cell, digit });
    else this.send("erase", { cell });
  }

  /**
   * Writes and, while a puzzle is being copied in, goes on to the next cell.
   * @param {number} digit
   * @param {boolean} asMark
   */
  put(digit, asMark = this.pencil) {
    this.write(digit, asMark);
    if (this.view.editing && this.grid.selected) this.grid.advance(1);
  }

  // As in a line of text, except that a cell with a digit is emptied first.
  stepBack() {
    this.keys.flush();
    const [row, column] = this.grid.selected ?? [0, 0];
    if (!this.view.digits[row][column]) this.grid.advance(-1);
    this.write(0);
  }

  /** @param {number} by */
  turn(by) {
    const step = (this.view.hint?.step ?? 0) + by;
    if (step >= 0) this.send("step", { step });
  }

  askWhy() {
    const { doubted } = this.view;
    this.send("why", { cell: doubted.find((cell) => isSame(cell, this.grid.selected)) ?? doubted[0] });
  }

  /** @param {string} name */
  act(name) {
    if (this.cages.act(name)) this.keys.flush();
    else if (name === "pencil") this.pencil = !this.pencil;
    else if (name === "zoom") this.grid.zoom(!this.grid.isZoomed);
    else if (name === "menu") this.menu.node.scrollIntoView({ block: "start", behavior: "smooth" });
    else if (name === "cancel") this.host.cancel?.();
    else if (name === "erase") this.write(0);
    else if (name === "back") this.stepBack();
    else if (name === "skip") this.grid.advance(1);
    else if (name === "previous" || name === "next") this.turn(name === "next" ? 1 : -1);
    else if (name === "why") this.askWhy();
    else if (name === "hint" || name === "fill") this.send(name, { prefer: "natural" });
    else this.send(name);
    this.drawSwitches();
  }

  /** @param {MouseEvent} event */
  onClick({ target, detail }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const name = button.dataset.do;
    const isSecondClick = detail > 0 && detail % 2 === 0;
    const isFigure = this.cages.isDrawing && Boolean(button.value);
    if (isSecondClick && !isFigure && !REPEATABLE.includes(name ?? "")) return;
    if (button.value && this.cages.isDrawing) this.cages.type(button.value);
    else if (button.value) this.put(Number(button.value));
    else if (name && this.menu.node.contains(button)) this.menu.act(name);
    else if (name) this.act(name);
  }

  /** @param {DragEvent} event */
  onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop" && event.dataTransfer.files[0]) this.menu.openFile(event.dataTransfer.files[0]);
  }

  /** @param {ClipboardEvent} event */
  onPaste(event) {
    if (!this.host.address && !this.root.matches(":focus-within")) return;
    const text = event.clipboardData?.getData("text") ?? "";
    // The box keeps the text, so that it can be mended there if it is no puzzle.
    if (this.menu.text.matches(":focus")) this.menu.text.value = text;
    event.preventDefault();
    event.stopPropagation();
    const picture = [...(event.clipboardData?.files ?? [])].find(isPicture);
    // A spreadsheet copies its cells both as a table and as a picture.
    if (picture && !text.includes("\t")) this.photo.read(picture);
    else if (!this.photo.dialog.open) this.menu.paste(text, this.menu.layout);
  }
}
