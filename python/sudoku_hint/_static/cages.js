// Drawing cages while a puzzle is typed in, and looking up the combinations of one while it is played.

/** @import {Game} from "./game.js" */
/** @import {Cell, View} from "./view.js" */
import { find, format, isSame } from "./dom.js";

const LONGEST_SUM = 3;

export class Cages {
  isDrawing = false;
  // Set when an empty killer is asked for, since an empty grid is no different from any other.
  startsDrawing = false;
  showsSums = false;
  /** @type {Cell[]} */
  picked = [];
  sum = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.line = find(game.root, ".sh-cage", HTMLElement);
    this.status = find(game.root, "[role=status]", HTMLElement);
  }

  /**
   * @param {View} view
   * @param {View | undefined} before
   */
  show(view, before) {
    if (view.game !== before?.game || view.editing !== before.editing) {
      const isKiller = view.cages.length > 0 && !view.rules.length;
      this.isDrawing = view.editing && (this.startsDrawing || isKiller);
      this.startsDrawing = false;
      this.clear();
    } else if (view.fragment !== before.fragment) this.clear();
    // The cells of a cage that was refused stay picked, for another try at its sum.
    else if (view.notice === "cage_sum") this.sum = "";
  }

  clear() {
    this.picked = [];
    this.sum = "";
  }

  draw() {
    const { grid, panel, view } = this.game;
    for (const [row, nodes] of grid.nodes.entries()) {
      for (const [column, node] of nodes.entries()) node.classList.toggle("sh-picked", this.has([row, column]));
    }
    panel.button("cages").ariaPressed = String(this.isDrawing);
    panel.button("sums").ariaPressed = String(this.showsSums);
    for (const name of ["zero", "cage"]) panel.button(name).hidden = !this.isDrawing;
    panel.button("skip").hidden = !view.editing || this.isDrawing;
    const words = this.isDrawing ? this.draft(view) : this.combinations(view);
    this.line.hidden = !words;
    // It tells how to type givens.
    this.status.hidden = this.isDrawing && this.status.textContent === view.text.editing;
    if (words !== this.line.textContent) this.line.textContent = words;
  }

  /** @param {View} view */
  draft({ text }) {
    const { picked, sum } = this;
    return picked.length ? format(text.cage_draft, { count: picked.length, sum: sum || "?" }) : text.cage_pick;
  }

  /** @param {View} view */
  combinations({ text, cages, editing, hint }) {
    if (!this.showsSums || editing || hint || !cages.some(({ sum }) => sum)) return "";
    const { selected } = this.game.grid;
    const own = cages.filter(({ cells, sum, open }) => sum && open && cells.some((cell) => isSame(cell, selected)));
    const lines = own.map(({ rest, open, combinations }) =>
      format(text.cage_ways, { rest, count: open, ways: combinations.join("  ") || "–" }),
    );
    return lines.join("\n") || text.cage_choose;
  }

  /** @param {Cell} cell */
  has(cell) {
    return this.picked.some((other) => isSame(other, cell));
  }

  /** @param {Cell | null} cell */
  toggle(cell) {
    if (!this.isDrawing || !cell) return;
    this.picked = this.has(cell) ? this.picked.filter((other) => !isSame(other, cell)) : [...this.picked, cell];
    this.draw();
  }

  /** @param {string} figure */
  type(figure) {
    this.sum = (this.sum + figure).replace(/^0/, "").slice(-LONGEST_SUM);
    this.draw();
  }

  /**
   * Whether the action was one on cages.
   * @param {string} name
   */
  act(name) {
    const { game, picked, sum } = this;
    const cells = picked.length || !game.grid.selected ? picked : [game.grid.selected];
    if (name === "sums") this.showsSums = !this.showsSums;
    else if (name === "cages") {
      this.isDrawing = !this.isDrawing;
      this.clear();
    } else if (!this.isDrawing) return false;
    else if (name === "zero") this.type("0");
    else if (name === "skip") this.toggle(game.grid.selected);
    else if (name === "back" && sum) this.sum = sum.slice(0, -1);
    else if (name === "back") picked.pop();
    else if (!["cage", "erase"].includes(name)) return false;
    else if (!cells.length) game.banner.flash(game.view.text.choose_cell);
    else if (name === "erase") game.send("uncage", { cells });
    else game.send("cage", { cells, sum: sum ? Number(sum) : null });
    return true;
  }
}
