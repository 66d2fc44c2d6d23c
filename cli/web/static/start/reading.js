// The views that are only read: rules, a review, standings, statistics and the oracle.

import { classes, h } from "../dom.js";
import { button, drawing } from "../widgets.js";

/**
 * What stands in the place of an empty list.
 * @param {string} frieze
 * @param {string} text
 */
export function nothingYet(frieze, text) {
  return h("div.nothing", null, drawing(frieze, { class: "frieze" }), h("p", null, text));
}

/**
 * Counts, with a name at the head of each row.
 * @param {string[]} heading
 * @param {(string | number)[][]} rows
 */
function table([first, ...titles], rows) {
  const cell = (/** @type {string | number} */ count) => h("td", { class: classes({ none: !Number(count) }) }, count);
  const head = h("tr", null, [first, ...titles].map((title) => h("th", { scope: "col" }, h("span", null, title))));
  const body = rows.map(([name, ...counts]) => h("tr", null, h("th", { scope: "row" }, name), counts.map(cell)));
  return h("div.counts.card", null, h("table", null, h("thead", null, head), h("tbody", null, body)));
}

/** @type {import("./main.js").View} */
export function rulesView() {
  return ({ game, html }) => [h("h2.unseen", null, game), h("div", { drawing: html })];
}

/** @type {import("./main.js").View} */
export function reviewView() {
  const sheet = h("link", { rel: "stylesheet", href: "start/review.css" });
  return ({ html }) => [sheet, h("div", { drawing: html })];
}

/** @type {import("./main.js").View} */
export function standingsView() {
  return ({ heading, rows, notes: [counted, ...notes], frieze }) => [
    rows.length ? [table(heading, rows), h("p.note", null, counted)] : nothingYet(frieze, counted),
    notes.map((/** @type {string} */ note) => h("p.callout", null, note)),
  ];
}

/** @param {{title: string, guesses: number[], best: number, lines: string[]}} solves */
function solvesChart({ title, guesses, best, lines }) {
  const most = Math.max(...guesses);
  const bars = guesses.map((count) =>
    h("li", { class: classes({ best: count === best }), vars: { "--share": count / most } }, count),
  );
  const told = lines.map((line) => h("p.note", null, line));
  return h("section.stack.tight", null, h("h2", null, title), h("ol.bars.card", null, bars), told);
}

/** @type {import("./main.js").View} */
export function statisticsView({ label }) {
  return ({ heading, rows, solves, tallies, none, frieze }) => {
    if (!rows.length) return nothingYet(frieze, none);
    return [
      h("section.stack.tight", null, h("h2", null, label("by-game")), table(heading, rows)),
      solves.map(solvesChart),
      tallies.rows.length > 0 &&
        h("section.stack.tight", null, h("h2", null, label("tally")), table(tallies.heading, tallies.rows)),
      tallies.warnings.map((/** @type {string} */ text) => h("p.callout.grave", null, text)),
    ];
  };
}

/** @type {import("./main.js").View} */
export function oracleView({ send, label }) {
  const place = (/** @type {[string, string]} */ [name, tile]) =>
    h("figure", { key: name + tile }, drawing(tile), h("figcaption", null, name));
  return ({ tiles, sentences, note }) => [
    h("div.spread.lettered", null, tiles.map(place)),
    h("div.stack", { role: "status" }, sentences.map((/** @type {string} */ text) => h("p", null, text))),
    h("p.note", null, note),
    h("div.foot", null, button(label("ask-again"), () => send({ do: "ask" }), { icon: "shuffle" })),
  ];
}
