// The rules of the puzzle, each beside its sign, and then the setter's own words.

/** @import {View} from "./view.js" */
import { element } from "./dom.js";

/** @param {[string, string]} rule */
const stated = ([svg, sentence]) =>
  element("li", {}, element("span", { className: "sh-picture", ariaHidden: "true", innerHTML: svg }), sentence);

export class Rules {
  node = element("section", { className: "sh-rules" });
  shown = "";

  /** @param {HTMLElement} parent */
  constructor(parent) {
    parent.append(this.node);
  }

  /** @param {View} view */
  show({ rules, instructions, text }) {
    // A screen reader would lose its place in a list that is rewritten.
    const content = JSON.stringify([rules, instructions]);
    if (content === this.shown) return;
    this.shown = content;
    this.node.hidden = !rules.length && !instructions;
    this.node.ariaLabel = text.rules_heading;
    const list = element("ul", { hidden: !rules.length }, ...rules.map(stated));
    this.node.replaceChildren(list, element("p", { hidden: !instructions, dir: "auto" }, instructions ?? ""));
  }
}
