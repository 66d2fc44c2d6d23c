// What lies over the board when play has stopped: the next offer, the finale, or a caught cheat.

import { classes, h } from "../dom.js";
import { icon } from "../icons.js";
import { button } from "../widgets.js";
import { codeCard, gameCard, seating } from "./lobby.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {Child} phones
 * @param {() => void} putAway shows the board instead
 */
export function outcome(table, phones, putAway) {
  const { state, label } = table;
  const { offer, finale, stopped, evening, isWatcher } = state;
  const review =
    state.review &&
    !stopped &&
    button(label("review"), () => table.open("review"), { icon: "hint" });
  const buttons = [
    button(label("show-board"), putAway, { icon: "eye" }),
    review,
    !isWatcher && state.saves.map((/** @type {any} */ each) => table.button(each)),
  ];
  return h(
    "section.outcome",
    { key: offer ? "offer" : "outcome", tabindex: 0, "aria-label": label("result") },
    h(
      "div.results",
      null,
      offer && offered(table),
      offer && phones && h("div.corner", null, phones),
      stopped && cheat(stopped),
      finale && !(offer && isWatcher) && ranking(finale),
      evening && !(offer && isWatcher) && eveningScore(evening),
    ),
    h("div.afterwards", { class: classes({ few: isWatcher }) }, buttons),
  );
}

/** @param {Table} table */
function offered(table) {
  const { offer, game, codes = [] } = table.state;
  const [title, ...lines] = offer;
  const joining = codes.find((/** @type {any} */ code) => code.kind === "join");
  return h(
    "div.stack",
    { key: "offer" },
    h("h2.offer", null, title),
    game && gameCard(table, game),
    lines.map((/** @type {string} */ line) => h("p.callout", null, line)),
    seating(table),
    joining && codeCard(table, joining),
  );
}

/** @param {any} finale */
function ranking({ headline, rows, legend, notes }) {
  const hasWinner = rows.some((/** @type {any} */ row) => row.is_winner);
  const items = rows.map((/** @type {any} */ row) =>
    h(
      "li",
      { class: classes({ winner: row.is_winner, own: row.isOwn }) },
      row.place && h("span.rank", null, row.place),
      h("span.grow", null, h("bdi", null, row.name), row.note && h("small.note", null, row.note)),
      h("b.total", null, row.total),
    ),
  );
  return h(
    "div.finale",
    null,
    h("h2.headline", null, hasWinner && icon("crown"), h("span", null, headline)),
    h("ol.ranking", null, items),
    h("p.note", null, [legend, ...notes].join(" ")),
  );
}

/** @param {any} stopped */
function cheat({ headline, lines, notes }) {
  return h(
    "div.stopped.stack",
    { role: "alert" },
    h("h2.headline", null, icon("warning"), h("span", null, headline)),
    lines.length > 0 && h("p.callout.grave", null, h("strong", null, lines[0]), " ", lines[1]),
    notes.map((/** @type {string} */ note, /** @type {number} */ at) =>
      h(at ? "p.note" : "p", null, note),
    ),
  );
}

/**
 * @param {any} evening
 * @returns {Child}
 */
export function eveningScore({ title, rows }) {
  const items = rows.map((/** @type {any} */ row) =>
    h(
      "li",
      { class: classes({ leads: row.leads }) },
      h("span.rank", null, row.rank),
      h("span.grow", null, h("bdi", null, row.name), h("small.note", null, row.places)),
      h("b.total", null, row.points),
    ),
  );
  return h(
    "div.card.evening",
    null,
    h("h2", null, title),
    h("ol.list", null, items),
  );
}
