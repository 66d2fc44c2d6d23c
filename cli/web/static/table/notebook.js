// Toprench's notebook: a cell for each colour on each place. A tap picks one, and buttons mark it.

import { classes, h } from "../dom.js";
import { drawing } from "../widgets.js";
import { PLACES } from "./arrangement.js";
import { tool } from "./table.js";

/** @import { Arrangement } from "./arrangement.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, string>} */
const SIGNS = { sure: "✓", out: "×" };

export class Notebook {
  #place = 0;
  #colour = 0;
  #table;
  #arrange;

  /**
   * @param {Table} table
   * @param {(change: (pieces: Arrangement) => unknown) => void} arrange changes the next guess
   */
  constructor(table, arrange) {
    this.#table = table;
    this.#arrange = arrange;
  }

  view() {
    const { state, label } = this.#table;
    const numbers = Array.from({ length: PLACES }, (_, place) =>
      h("b", { role: "columnheader" }, place + 1),
    );
    const corner = h("b", { role: "columnheader" }, h("span.unseen", null, label("pieces")));
    const rows = state.colours.map((/** @type {any} */ piece, /** @type {number} */ colour) =>
      h(
        "div",
        { role: "row" },
        drawing(piece.drawing, { role: "rowheader" }),
        numbers.map((_, place) => this.#cell(place, colour)),
      ),
    );
    const props = {
      role: "grid",
      tabindex: 0,
      "aria-label": label("notebook"),
      "aria-activedescendant": `cell-${this.#place}-${this.#colour}`,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#press(event),
    };
    const grid = h("div.cells", props, h("div", { role: "row" }, corner, numbers), rows);
    return h("div.notebook", null, grid, h("div.actions", null, this.#buttons()));
  }

  /**
   * @param {number} place
   * @param {number} colour
   */
  #cell(place, colour) {
    const [mark = "", basis = ""] = this.#table.state.notebook.cells[colour][place] ?? [];
    const props = {
      id: `cell-${place}-${colour}`,
      role: "gridcell",
      class: classes({
        [mark]: mark,
        [basis]: basis,
        "in-line": place === this.#place || colour === this.#colour,
      }),
      "aria-selected": place === this.#place && colour === this.#colour,
      "aria-label": mark ? this.#table.label(mark) : null,
      onclick: () => this.#pick(place, colour),
    };
    return h("span.cell", props, SIGNS[mark]);
  }

  /**
   * @param {number} place
   * @param {number} colour
   */
  #pick(place, colour) {
    this.#place = (place + PLACES) % PLACES;
    this.#colour = (colour + PLACES) % PLACES;
    this.#table.redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    this.#pick(this.#place + step[0], this.#colour + step[1]);
  }

  #buttons() {
    const { state, label, page } = this.#table;
    const [place, colour] = [this.#place, this.#colour];
    const [present, basis] = state.notebook.cells[colour][place] ?? [];
    /** @type {(number | null)[]} */
    const sure = state.notebook.sure;
    const marking = (/** @type {"check" | "close"} */ icon, /** @type {string} */ mark) => {
      const isOwn = present === mark && basis === "own";
      const order = { do: "mark", place, colour, mark: isOwn ? null : mark };
      return tool(icon, label(mark), () => page.send(order), { "aria-pressed": isOwn });
    };
    const useSure = (/** @type {Arrangement} */ pieces) =>
      sure.forEach((known, at) => known !== null && pieces.put(known, at));
    return [
      marking("check", "sure"),
      marking("close", "out"),
      tool("plus", label("put"), () => this.#arrange((pieces) => pieces.put(colour, place))),
      tool("list", label("use-sure"), () => this.#arrange(useSure), {
        disabled: sure.every((known) => known === null),
      }),
    ];
  }
}
