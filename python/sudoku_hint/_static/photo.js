// "From a photo": takes a picture, has it read, and lets the player check the reading before it is played.

/** @import {Game} from "./game.js" */
/** @import {View} from "./view.js" */
import { element, find, format } from "./dom.js";

/**
 * What src/game/photo.rs read. Cells are numbered in reading order.
 * @typedef {object} Reading
 * @property {string} picture The straightened grid, as JPEG in base64.
 * @property {number[]} digits
 * @property {boolean[]} givens
 * @property {number[]} doubtful
 * @property {number} grids
 */

// More pixels read no better.
const MOST_PIXELS = 1_400_000;
/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: -9, ArrowDown: 9, ArrowLeft: -1, ArrowRight: 1 };

export const PHOTO = `
<div class="sh-reading">
  <div class="sh-photo"><canvas aria-hidden="true"></canvas><div role="group" data-label="photo_cells"></div></div>
  <div class="sh-checking">
    <div class="sh-row"><canvas aria-hidden="true" width="160" height="160"></canvas><p aria-live="polite"></p></div>
    <div class="sh-figures" role="group" data-label="digits"></div>
    <div class="sh-row">
      <button name="blank" data-text="skip"></button><button name="given" data-text="photo_printed"></button>
      <button name="right" data-text="photo_right" class="sh-offer"></button>
    </div>
    <div class="sh-row">
      <button name="cancel" data-text="cancel"></button><button name="play" data-text="photo_play"></button>
    </div>
  </div>
</div>`;

/**
 * The browser decodes it, so whatever it can show can be read.
 * @param {Blob} file
 */
async function asSmallJpeg(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
  const canvas = element("canvas", { width, height });
  const context = contextOf(canvas);
  Object.assign(context, { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  picture.close();
  return canvas.toDataURL("image/jpeg", 0.92).split(",")[1];
}

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @param {File} file */
export const isPicture = (file) => file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);

export class Photo {
  isAwaited = false;
  /** @type {Reading} */
  reading = { picture: "", digits: [], givens: [], doubtful: [], grids: 0 };
  /** @type {number | undefined} */
  selected;

  /**
   * @param {Game} game
   * @param {HTMLDialogElement} dialog
   */
  constructor(game, dialog) {
    this.game = game;
    this.dialog = dialog;
    this.canvas = find(dialog, ".sh-photo canvas", HTMLCanvasElement);
    this.cells = Array.from({ length: 81 }, (_, cell) => element("button", { onclick: () => this.select(cell) }));
    find(dialog, ".sh-photo div", HTMLElement).append(...this.cells);
    const key = (/** @type {string} */ figure) =>
      element("button", { onclick: () => this.set(Number(figure)) }, figure);
    find(dialog, ".sh-figures", HTMLElement).append(...[..."123456789"].map(key));
    this.button("blank").onclick = () => this.set(0);
    this.button("given").onclick = () => this.toggleGiven();
    this.button("right").onclick = () => this.confirm();
    this.button("cancel").onclick = () => dialog.close();
    this.button("play").onclick = () => this.play();
    dialog.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** @param {string} name */
  button(name) {
    return find(this.dialog, `[name=${name}]`, HTMLButtonElement);
  }

  /** @param {Blob} file */
  async read(file) {
    const { game } = this;
    game.expectAnswer("scan");
    const picture = await asSmallJpeg(file).catch(() => null);
    this.isAwaited = picture !== null;
    if (picture) game.menu.leaveWith("scan", { picture });
    else game.stopWaiting(game.view.text.not_a_picture);
  }

  /** @param {View} view */
  async show({ reading }) {
    if (!reading || !this.isAwaited) return;
    this.isAwaited = false;
    const jpeg = Uint8Array.from(atob(reading.picture), (character) => character.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([jpeg]));
    contextOf(Object.assign(this.canvas, { width: picture.width, height: picture.height })).drawImage(picture, 0, 0);
    this.reading = structuredClone(reading);
    if (!this.dialog.open) this.dialog.showModal();
    this.next();
  }

  next() {
    this.select(this.reading.doubtful[0]);
    this.button(this.selected === undefined ? "play" : "right").focus();
  }

  /** @param {number | undefined} cell */
  select(cell) {
    this.selected = cell;
    this.draw();
  }

  confirm() {
    this.reading.doubtful = this.reading.doubtful.filter((cell) => cell !== this.selected);
    this.next();
  }

  /** @param {number} digit */
  set(digit) {
    if (this.selected === undefined) return;
    this.reading.digits[this.selected] = digit;
    // A digit that was missed altogether stays selected, to be marked as printed or not.
    if (digit && !this.cells[this.selected].firstChild) this.draw();
    else this.confirm();
  }

  toggleGiven() {
    if (this.selected === undefined) return;
    this.reading.givens[this.selected] = !this.reading.givens[this.selected];
    this.draw();
  }

  play() {
    const { digits, givens } = this.reading;
    const only = (/** @type {boolean} */ isGiven) =>
      digits.map((digit, cell) => (givens[cell] === isGiven ? digit : 0));
    this.dialog.close();
    this.game.menu.leaveWith("play_scanned", { givens: only(true), entries: only(false) });
    this.game.panel.button("hint").focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;
    // The game behind must not take it.
    event.stopPropagation();
    if (/^\d$/.test(key)) this.set(Number(key));
    else if (key === "Delete" || key === "Backspace") this.set(0);
    else if (key in ARROWS) this.select(this.selected === undefined ? 0 : (this.selected + ARROWS[key] + 81) % 81);
    else return;
    event.preventDefault();
  }

  /** @param {number} cell */
  describe(cell) {
    const { text } = this.game.view;
    const { digits, givens } = this.reading;
    const place = format(text.cell, { row: Math.floor(cell / 9) + 1, column: (cell % 9) + 1 });
    if (!digits[cell]) return `${place}: ${text.empty}`;
    return `${place}: ${digits[cell]}${givens[cell] ? `, ${text.given}` : ""}`;
  }

  draw() {
    const { selected } = this;
    const { text } = this.game.view;
    const { digits, givens, doubtful, grids } = this.reading;
    for (const [cell, node] of this.cells.entries()) {
      node.replaceChildren(...(digits[cell] ? [element(givens[cell] ? "b" : "i", {}, String(digits[cell]))] : []));
      Object.assign(node, { tabIndex: -1, ariaLabel: this.describe(cell), ariaCurrent: String(cell === selected) });
      node.classList.toggle("sh-doubtful", doubtful.includes(cell));
    }
    const advice = doubtful.length ? format(text.photo_check, { count: doubtful.length }) : text.photo_checked;
    const words = [selected !== undefined && this.describe(selected), advice, grids > 1 && text.photo_several];
    find(this.dialog, "p", HTMLElement).textContent = words.filter(Boolean).join("\n");
    this.dialog.classList.toggle("sh-unselected", selected === undefined);
    this.button("given").ariaPressed = String(selected !== undefined && givens[selected]);
    this.button("play").classList.toggle("sh-offer", !doubtful.length);
    if (selected !== undefined) this.enlarge(selected);
  }

  /** @param {number} cell */
  enlarge(cell) {
    const glass = find(this.dialog, ".sh-checking canvas", HTMLCanvasElement);
    // As src/scan/straight.rs has it, a cell is 28 parts in 256, and 32 with its margin.
    const [pitch, side] = [28, 32].map((parts) => (this.canvas.width * parts) / 256);
    const [left, top] = [(cell % 9) * pitch, Math.floor(cell / 9) * pitch];
    contextOf(glass).drawImage(this.canvas, left, top, side, side, 0, 0, glass.width, glass.height);
  }
}
