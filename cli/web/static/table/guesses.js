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
    const { guesses, notebook, match } = this.#table.state;
    /** @type {any[]} */
    const columns = guesses.columns;
    const tabs = columns.map((column, at) => {
      const choose = () => {
        this.#chosen = at;
        this.#table.redraw();
      };
      const props = { type: "button", "aria-pressed": at === this.#chosen, onclick: choose };
      return h("button.tab", props, h("span", null, column.title));
    });
    return h(
      "div.guesses",
      { class: classes({ [guesses.shape]: true, both: !match.isSeated }) },
      h("div.tabs", null, tabs),
      columns.map((column, at) => this.#column(column, at === this.#chosen, at === 0 && notebook?.standing)),
    );
  }

  /**
   * @param {any} column
   * @param {boolean} isChosen
   * @param {string | false} standing
   */
  #column({ seat, title, count, objectives }, isChosen, standing) {
    const { state, label } = this.#table;
    const rows = Array.from({ length: count }, (_, at) => h("li", null, drawing(state[`guess.${seat}.${at}`])));
    const secret = state[`secret.${seat}`];
    const remark = standing || objectives.join(" ");
    const scrolling = {
      tabindex: 0,
      role: "group",
      "aria-label": title,
      updated: (/** @type {Element} */ list) => {
        const showing = `${count} ${isChosen} ${this.#table.sheet} ${state.lesson} ${remark}`;
        if (this.#scrolledFor.get(list) !== showing) list.scrollTop = list.scrollHeight;
        this.#scrolledFor.set(list, showing);
      },
    };
    return h(
      "div.guesser",
      { key: seat, class: classes({ chosen: isChosen }) },
      h("h2", null, title),
      h("div.scroller", scrolling, count ? h("ol", null, rows) : h("p.note", null, label("no-guesses"))),
      secret && h("details.secret", { open: !secret.isCovered }, h("summary", null, secret.title), drawing(secret.drawing)),
      remark && h("p.note.standing", null, remark),
    );
  }
}
