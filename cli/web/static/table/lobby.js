// A match that is being arranged: the game on offer, the codes, and who has sat down.

import { classes, h } from "../dom.js";
import { icon } from "../icons.js";
import { button, drawing, spinner } from "../widgets.js";
import { secondsSince } from "./clock.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "./table.js" */

/**
 * The screen before the first match.
 * @param {Table} table
 * @param {{tools: Child, phones: Child}} pieces
 */
export function lobbyScreen(table, { tools, phones }) {
  const { lobby, game, codes = [], hosting = [] } = table.state;
  const heading = h(
    "div.heading",
    null,
    h("h1", null, lobby.title || "Toprench"),
    tools,
    lobby.leave && table.iconButton(lobby.leave),
  );
  const seats = seating(table);
  const ways = [phones, codes.map((/** @type {any} */ code) => codeCard(table, code))];
  const isInviting = codes.length > 0 || Boolean(table.state.phones?.link && phones);
  const card = game && gameCard(table, game);
  const notes = lobby.notes?.map((/** @type {string} */ note) => h("p.note", null, note));
  // Those who come need the way in first, and those who have come need the game.
  const columns = isInviting
    ? [ways, [seats, card, hostButtons(table, hosting)]]
    : [[card, notes, !seats && ways], seats && [seats, ways, hostButtons(table, hosting)]];
  return h(
    "main.lobby",
    { class: classes({ "two-columns": columns[1] }) },
    heading,
    columns.map((column) => column && h("div.stack", null, column)),
    h(
      "div.lobby-foot",
      null,
      lobby.text &&
        h("p.inline.waiting", { role: "status" }, spinner(), h("span", null, lobby.text)),
      table.footButtons(lobby.buttons ?? []),
    ),
  );
}

/**
 * @param {Table} table
 * @param {import("./table.js").Offered[]} buttons
 */
export function hostButtons(table, buttons) {
  return (
    buttons.length > 0 &&
    h(
      "div.buttons",
      null,
      buttons.map((each) => table.button(each)),
    )
  );
}

/**
 * @param {Table} table
 * @param {any} game
 */
export function gameCard(table, { title, emblem, about, terms }) {
  const rules = () => table.open("rules");
  return h(
    "div.card.stack.tight",
    { key: "game" },
    h(
      "div.heading",
      null,
      drawing(emblem, { class: "emblem" }),
      h("h2", null, title),
      !table.state.isWatcher &&
        button(table.label("rules"), rules, { icon: "rules", kind: "quiet" }),
    ),
    about && h("p", null, about),
    h(
      "ul.terms",
      null,
      terms.map((/** @type {string} */ term) => h("li.badge", null, term)),
    ),
  );
}

/**
 * @param {Table} table
 * @param {any} code
 */
export function codeCard(table, { kind, title, code, how, commands }) {
  return h(
    "div.card.code-card",
    { key: kind },
    h("h2", null, title),
    h("p.code", null, code),
    h("p.note", null, how),
    h(
      "details",
      null,
      h("summary", null, table.label("commands")),
      commands.map((/** @type {string} */ line) => h("p", null, h("code", null, line))),
    ),
  );
}

/** @param {Table} table */
export function seating(table) {
  const { seating: part, labels } = table.state;
  if (!part) return null;
  const free = Array.from({ length: part.free }, (_, at) =>
    h(
      "li.free",
      { key: `free-${at}` },
      h("span.seat-mark"),
      h("span.note", null, labels["free-seat"]),
    ),
  );
  const seatBot = ([level, name] = ["", ""]) =>
    button(name, () => table.page.send({ ...part.addBot, level }), {
      "aria-label": `${labels["add-bot"]}: ${name}`,
    });
  const startsIn = part.startsIn !== null && Math.max(part.startsIn - secondsSince(part), 0);
  return h(
    "div.card",
    { key: "seating" },
    h("h2", null, part.title),
    h(
      "ol.list",
      null,
      part.seats.map((/** @type {any} */ seat) => seatRow(table, seat)),
      free,
    ),
    part.addBot &&
      h(
        "div.stack.tight",
        null,
        h("p.inline.note", null, icon("bot"), labels["add-bot"]),
        h("div.buttons", null, Object.entries(labels.levels).map(seatBot)),
      ),
    startsIn !== false && h("p.callout", null, `${labels["starts-in"]} ${startsIn} s`),
  );
}

/**
 * @param {Table} table
 * @param {any} seat
 */
export function seatRow(table, { name, fingerprint, marks, button: offered }) {
  return h(
    "li",
    { key: `${fingerprint} ${name}` },
    h("span.seat-mark"),
    h(
      "span.grow",
      null,
      h("strong", null, h("bdi", null, name)),
      " ",
      badges(marks),
      h("small.note.key", null, fingerprint),
    ),
    offered && table.iconButton(offered),
  );
}

/** @param {[kind: string, text: string][]} marks */
export function badges(marks) {
  return marks.map(([kind, text]) => [h("span.badge", { "data-kind": kind }, text), " "]);
}
