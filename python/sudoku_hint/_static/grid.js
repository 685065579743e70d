// The board: the game's picture, with a clear cell over each of its cells to take the focus and the pointer.

/** @import {Cell, View} from "./view.js" */
import { element, find, format, isSame } from "./dom.js";

// A cell's side in the picture's own units.
const CELL = 60;

export class Grid {
  /** @type {Cell | null} */
  selected = null;
  /** @type {HTMLElement[][]} */
  nodes = [];
  /** @type {View | undefined} */
  view;

  /**
   * @param {HTMLElement} board
   * @param {{beforeSelecting: () => void, afterSelecting: () => void, onTap: (cell: Cell) => void}} listeners
   */
  constructor(board, listeners) {
    this.board = board;
    this.listeners = listeners;
    this.picture = find(board, ".sh-picture", HTMLElement);
    this.cells = find(board, "[role=grid]", HTMLElement);
  }

  /** @param {View} view */
  show(view) {
    if (view.digits.length !== this.nodes.length) this.build(view.digits.length);
    if (view.svg !== this.view?.svg) this.drawPicture(view.svg);
    this.view = view;
    this.drawCells();
  }

  /** @param {number} size */
  build(size) {
    const numbers = [...Array(size).keys()];
    this.nodes = numbers.map((row) => numbers.map((column) => this.buildCell([row, column])));
    this.cells.replaceChildren(...this.nodes.map((row) => element("div", { role: "row" }, ...row)));
    this.selected = null;
    this.zoom(false);
  }

  /** @param {Cell} cell */
  buildCell(cell) {
    const onclick = () => {
      this.focus(cell);
      this.listeners.onTap(cell);
    };
    return element("div", { role: "gridcell", onfocus: () => this.select(cell), onclick });
  }

  // The cells lie over the picture's grid, from its origin on.
  /** @param {string} svg */
  drawPicture(svg) {
    this.picture.innerHTML = svg;
    // The cells have labels of their own, and a title would show as a tooltip.
    for (const node of this.picture.querySelectorAll("title, desc")) node.remove();
    const { x, width } = find(this.picture, "svg", SVGSVGElement).viewBox.baseVal;
    const { style } = this.cells;
    style.left = style.top = `${(-100 * x) / width}%`;
    style.width = style.height = `${(100 * CELL * this.nodes.length) / width}%`;
  }

  drawCells() {
    const { view, selected } = this;
    if (!view) return;
    // A hint has tints of its own.
    const twin = selected && !view.hint && view.digits[selected[0]][selected[1]];
    for (const [row, nodes] of this.nodes.entries()) {
      for (const [column, node] of nodes.entries()) {
        /** @type {Cell} */
        const cell = [row, column];
        const rank = view.flagged.findIndex((flagged) => isSame(flagged, cell)) + 1;
        node.ariaSelected = String(isSame(selected, cell));
        node.tabIndex = isSame(selected ?? [0, 0], cell) ? 0 : -1;
        node.ariaLabel = describe(view, cell);
        node.classList.toggle("sh-twin", Boolean(twin) && view.digits[row][column] === twin);
        node.classList.toggle("sh-flagged", rank > 0);
        node.dataset.flag = view.ranked ? String(rank) : "!";
      }
    }
  }

  /** @param {Cell | null} cell */
  select(cell) {
    if (!isSame(cell, this.selected)) this.listeners.beforeSelecting();
    this.selected = cell;
    this.drawCells();
    this.followSelection();
    this.listeners.afterSelecting();
  }

  /** Does nothing off the grid. @param {Cell} cell */
  focus(cell) {
    const node = this.nodes[cell[0]]?.[cell[1]];
    if (!node) return;
    this.select(cell);
    node.focus({ preventScroll: true });
  }

  /** Moves in reading order. @param {number} by */
  advance(by) {
    const [row, column] = this.selected ?? [0, 0];
    const size = this.nodes.length;
    const next = row * size + column + by;
    this.focus([Math.floor(next / size), next % size]);
  }

  get isZoomed() {
    return this.board.classList.contains("sh-zoomed");
  }

  /** @param {boolean} on */
  zoom(on) {
    this.board.classList.toggle("sh-zoomed", on);
    this.followSelection();
  }

  followSelection() {
    if (!this.selected || !this.isZoomed) return;
    this.nodes[this.selected[0]][this.selected[1]].scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * A cell as a screen reader should say it.
 * @param {View} view
 * @param {Cell} cell
 */
function describe({ text, symbols, digits, givens, marks, clashes, hint, cages, clues }, cell) {
  const [row, column] = cell;
  const noted = marks[row][column].map((digit) => symbols[digit - 1]).join(" ");
  const parts = [
    format(text.cell, { row: row + 1, column: column + 1 }),
    symbols[digits[row][column] - 1] ?? text.empty,
    givens[row][column] && text.given,
    ...cages
      .filter(({ cells }) => cells.some((other) => isSame(other, cell)))
      .map(({ cells, sum }) => format(text.cage_draft, { count: cells.length, sum: sum ?? "?" })),
    ...clues.filter(({ cells }) => cells.some((other) => isSame(other, cell))).map(({ words }) => words),
    noted && `${text.marks} ${noted}`,
    clashes.some((clash) => isSame(clash, cell)) && text.clash,
    isSame(hint?.cell, cell) && text.hinted,
  ];
  return parts.filter(Boolean).join(", ");
}
