// Each seat's guesses in Toprench: side by side where there is room, and else one at a time.

import { classes, h } from "../dom.js";
import { drawing } from "../widgets.js";

/** @import { Table } from "./table.js" */

export class Guesses {
  #chosen = 0;
  /** @type {WeakMap<Element, string>} */
  #scrolledFor = new WeakMap();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  view() {
    const { guesses, match, players } = this.#table.state;
    /** @type {any[]} */
    const columns = guesses.columns;
    const tabs = columns.map((column, at) => {
      const choose = () => {
        this.#chosen = at;
        this.#table.redraw();
      };
      const props = { type: "button", "aria-pressed": at === this.#chosen, onclick: choose };
      const figures = players[column.seat].figures.map(
        (/** @type {string[]} */ [, label, value]) => `${value} ${label}`,
      );
      const summary = [column.answer, ...figures].filter(Boolean).join(" · ");
      return h(
        "button.tab",
        props,
        h("span", null, column.tab),
        summary && h("small", null, summary),
      );
    });
    return h(
      "div.guesses",
      { class: classes({ [guesses.shape]: true, both: !match.isSeated }) },
      h("div.tabs", null, tabs),
      columns.map((column, at) => this.#column(column, at === this.#chosen)),
    );
  }

  /**
   * @param {any} column
   * @param {boolean} isChosen
   */
  #column({ seat, title, count }, isChosen) {
    const { state, label } = this.#table;
    const rows = Array.from({ length: count }, (_, at) =>
      h("li", null, drawing(state[`guess.${seat}.${at}`])),
    );
    const secret = state[`secret.${seat}`];
    const scrolling = {
      tabindex: 0,
      role: "group",
      "aria-label": title,
      updated: (/** @type {Element} */ list) => {
        const showing = `${count} ${list.clientWidth} ${list.clientHeight}`;
        if (this.#scrolledFor.get(list) !== showing) list.scrollTop = list.scrollHeight;
        this.#scrolledFor.set(list, showing);
      },
    };
    return h(
      "div.guesser",
      { key: seat, class: classes({ chosen: isChosen }) },
      h("h2", null, title),
      h(
        "div.scroller",
        scrolling,
        count ? h("ol", null, rows) : h("p.note", null, label("no-guesses")),
      ),
      secret &&
        h(
          "details.secret",
          { open: !secret.isCovered },
          h("summary", null, secret.title),
          drawing(secret.drawing),
        ),
    );
  }
}
