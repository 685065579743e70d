// All that is not needed from move to move: settings, other puzzles, saving and sharing.

/** @import {Game} from "./game.js" */
/** @import {Choices, ShelvedGame, View} from "./view.js" */
import { element, find, findAll, format } from "./dom.js";
import { isPicture } from "./photo.js";

// In bytes. A saved game of five thousand moves is far smaller.
const LARGEST_FILE = 1024 * 1024;

export const MENU = `
<div class="sh-row">
  <button data-do="camera" data-text="camera"></button><button data-do="photo" data-text="photo"></button>
  <input type="file" name="camera" accept="image/*" capture="environment" hidden>
  <input type="file" name="photo" accept="image/*" hidden>
</div>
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
    <textarea name="text" rows="2" spellcheck="false" autocapitalize="off" data-label="paste_here"></textarea>
    <button data-do="paste" data-text="load"></button>
  </div>
</details>
<details class="sh-shelf"><summary data-text="shelf"></summary><div></div></details>
<details>
  <summary data-text="keeping"></summary>
  <div class="sh-row">
    <button data-do="share" data-text="share"></button><button data-do="copy" data-text="copy"></button>
  </div>
  <div class="sh-row"><input name="copied" readonly hidden data-label="copied_text"></div>
  <div class="sh-row">
    <button data-do="save" data-text="save"></button><button data-do="choose" data-text="open_file"></button>
  </div>
  <input type="file" name="file" hidden>
</details>
<details>
  <summary data-text="solving"></summary>
  <div class="sh-families" role="group" data-label="techniques"></div>
  <div class="sh-row">
    <button data-do="fill_all" data-text="fill_all"></button><button data-do="solve" data-text="solve"></button>
  </div>
  <div class="sh-row">
    <button data-do="rate" data-text="rate"></button><button data-do="edit" data-text="edit_givens"></button>
    <button data-do="restart" data-text="restart"></button>
  </div>
</details>
<details class="sh-keys"><summary data-text="keys"></summary><p data-text="keys_help"></p></details>`;

/** @param {Choices} choices */
const options = (choices) => choices.map(([value, label]) => new Option(label, value));

/** @param {string} value */
const checkbox = (value) => element("input", { type: "checkbox", name: "family", value });

export class Menu {
  isSaving = false;

  /**
   * @param {Game} game
   * @param {HTMLElement} node
   */
  constructor(game, node) {
    this.game = game;
    this.node = node;
    this.text = find(node, "textarea", HTMLTextAreaElement);
    node.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) this.onSelect(target);
      if (target instanceof HTMLInputElement) this.onInput(target);
    });
  }

  /** @param {string} name */
  select(name) {
    return find(this.node, `[name=${name}]`, HTMLSelectElement);
  }

  /** @param {string} name */
  input(name) {
    return find(this.node, `[name=${name}]`, HTMLInputElement);
  }

  /**
   * @param {View} view
   * @param {View | undefined} before
   */
  show(view, before) {
    const isTranslated = view.lang !== before?.lang;
    if (isTranslated) this.drawWords(view);
    if (isTranslated || view.layout !== before.layout || view.game !== before.game) this.drawLayouts(view);
    if (isTranslated || JSON.stringify(view.shelf) !== JSON.stringify(before.shelf)) this.drawShelf(view);
    this.input("candidates").checked = view.candidates;
    for (const box of this.familyBoxes()) box.checked = view.families.includes(box.value);
    if (view.fragment !== before?.fragment) this.input("copied").hidden = true;
    if (view.file && this.isSaving) this.download(view.file);
  }

  /** @param {View} view */
  drawWords({ text, menus, lang }) {
    this.text.placeholder = text.paste_here;
    this.select("language").replaceChildren(...options(menus.languages));
    this.select("language").value = lang;
    this.select("sample").replaceChildren(...options([["", text.samples], ...menus.samples]));
    const boxes = menus.families.map(([value, label]) => element("label", {}, checkbox(value), label));
    find(this.node, ".sh-families", HTMLElement).replaceChildren(...boxes);
  }

  /** @param {View} view */
  drawLayouts({ text, menus, layout }) {
    const own = layout === "current" ? [new Option(text.current, layout)] : [];
    this.select("layout").replaceChildren(...own, ...options(menus.layouts));
    this.select("layout").value = layout;
    this.drawGoals();
  }

  drawGoals() {
    const { text, menus, impossible } = this.game.view;
    const goal = this.select("goal");
    const chosen = goal.value;
    /** @param {"levels" | "cages" | "techniques"} name */
    const group = (name) => {
      const possible = menus[name].filter(([value]) => !impossible[this.layout].includes(value));
      return element("optgroup", { label: text[name] }, ...options(possible));
    };
    goal.replaceChildren(...[group("levels"), group("cages"), group("techniques")].filter((it) => it.firstChild));
    goal.value = chosen;
    if (!goal.value) goal.selectedIndex = 0;
  }

  /** @param {View} view */
  drawShelf({ text, shelf }) {
    /** @param {ShelvedGame} shelved */
    const row = ({ id, layout, size, open, start }) => {
      const grid = layout === "current" ? `${size}×${size}` : text[layout];
      const resume = element("button", { onclick: () => this.leaveWith("resume", { id }) });
      resume.append(format(text.shelved_game, { grid, start, open }));
      const forget = element("button", { className: "sh-narrow" }, text.forget);
      forget.onclick = () => confirm(text.really_forget) && this.game.send("forget", { id });
      return element("div", { className: "sh-row" }, resume, forget);
    };
    find(this.node, ".sh-shelf", HTMLElement).hidden = !shelf.length;
    find(this.node, ".sh-shelf div", HTMLElement).replaceChildren(...shelf.map(row));
  }

  get layout() {
    return this.select("layout").value;
  }

  familyBoxes() {
    return findAll(this.node, "[name=family]").filter((box) => box instanceof HTMLInputElement);
  }

  /**
   * Sends an action whose outcome is on the board, which on a phone is a screen away.
   * @param {string} name
   * @param {Record<string, unknown>} details
   */
  leaveWith(name, details = {}) {
    this.game.send(name, details);
    this.game.grid.board.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} name */
  act(name) {
    const { game, layout } = this;
    if (name === "new") this.leaveWith(name, { layout, goal: this.select("goal").value });
    else if (name === "blank") {
      game.cages.startsDrawing = layout === "killer";
      this.leaveWith(name, { layout });
    } else if (name === "paste") this.paste(this.text.value, layout);
    else if (name === "copy") this.copy(game.view.puzzle, "copied_puzzle");
    else if (name === "share") this.share();
    else if (name === "choose") this.input("file").click();
    else if (name === "photo" || name === "camera") this.input(name).click();
    else if (name === "save") {
      this.isSaving = true;
      game.send(name);
    } else this.leaveWith(name);
  }

  /** @param {HTMLSelectElement} select */
  onSelect(select) {
    if (select.name === "language") this.game.send("language", { lang: select.value });
    if (select.name === "layout") this.drawGoals();
    if (select.name === "sample" && select.value) {
      this.leaveWith("sample", { name: select.value });
      select.value = "";
    }
  }

  /** @param {HTMLInputElement} input */
  onInput(input) {
    if (input.name === "candidates") this.leaveWith("candidates", { on: input.checked });
    if (input.name === "family") {
      const chosen = this.familyBoxes().filter((box) => box.checked);
      this.game.send("families", { families: chosen.map((box) => box.value) });
    }
    if (input.files?.[0]) {
      this.openFile(input.files[0]);
      input.value = "";
    }
  }

  /**
   * @param {string} text
   * @param {string} layout
   */
  paste(text, layout) {
    if (new Blob([text]).size > LARGEST_FILE) this.game.banner.flash(this.game.view.text.too_large);
    else if (text.trim()) this.leaveWith("paste", { text: text.toWellFormed(), layout });
  }

  /** @param {File} file */
  async openFile(file) {
    if (isPicture(file)) await this.game.photo.read(file);
    else this.paste(await file.slice(0, LARGEST_FILE + 1).text(), this.layout);
  }

  /** @param {string} contents */
  download(contents) {
    this.isSaving = false;
    const href = URL.createObjectURL(new Blob([contents], { type: "application/json" }));
    element("a", { href, download: "sudoku-game.json" }).click();
  }

  async share() {
    const { host, view } = this.game;
    const url = (host.address ?? "") + view.fragment;
    await this.copy(url, host.address ? "copied_address" : "copied_position");
    // The sheet fails when the player dismisses it, and the address is copied either way.
    if (host.address && matchMedia("(pointer: coarse)").matches) navigator.share?.({ url }).catch(() => {});
  }

  /**
   * The text is shown too, since a browser may refuse the clipboard.
   * @param {string} value
   * @param {string} key What to say of it.
   */
  async copy(value, key) {
    const { banner, view } = this.game;
    Object.assign(this.input("copied"), { value, hidden: false });
    try {
      await navigator.clipboard.writeText(value);
      banner.flash(view.text[key]);
    } catch {
      this.input("copied").select();
      banner.flash(view.text.copy_by_hand);
    }
  }
}
