// The host picks the next game and its terms, with the start page's own form.

import { h } from "../dom.js";
import { Filling, gameList } from "../start/terms.js";
import { button, iconButton } from "../widgets.js";

/** @import { Card } from "../start/terms.js" */
/** @import { Table } from "./table.js" */

export class NextGame {
  /** @type {{card: Card, filling: Filling} | null} */
  #chosen = null;
  #table;
  #cards;

  /**
   * @param {Table} table
   * @param {Card[]} cards
   */
  constructor(table, cards) {
    this.#table = table;
    this.#cards = cards;
  }

  view() {
    const { label } = this.#table;
    if (!this.#chosen) return gameList(this.#cards, (card) => this.#choose(card));
    const { card, filling } = this.#chosen;
    const offer = async () => {
      const order = {
        do: "offer",
        stage: this.#table.state.stage,
        game: card.name,
        picked: filling.picked,
      };
      if (await this.#table.page.send(order)) this.#table.open("");
    };
    return h(
      "div.stack",
      null,
      h(
        "div.heading",
        null,
        iconButton("back", label("all-games"), () => this.#choose(null)),
        h("h3", null, card.title),
      ),
      filling.view(),
      filling.problem(),
      button(label("offer"), offer, {
        kind: "primary sticky",
        disabled: !filling.form || Boolean(filling.form.problem),
      }),
    );
  }

  /** @param {Card | null} card */
  #choose(card) {
    const { page, redraw } = this.#table;
    const ask = (/** @type {object | null} */ picked) =>
      page.send({ do: "terms", game: card?.name, picked: picked ?? {} });
    this.#chosen = card && { card, filling: new Filling(ask, redraw) };
    redraw();
  }
}
