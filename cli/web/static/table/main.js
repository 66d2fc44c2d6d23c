// The screen of a table, for a seat or for a watcher. cli/web/table says what each part holds.

import { h } from "../dom.js";
import { fetched } from "../loading.js";
import { button, dialog, iconButton } from "../widgets.js";
import { alertTo, call } from "./alerts.js";
import { reading } from "./clock.js";
import { lobbyScreen } from "./lobby.js";
import { MatchScreen } from "./match.js";
import { preferences } from "./preferences.js";
import { Sheets } from "./sheets.js";
import { Table } from "./table.js";

/** @import { Page, State } from "../shell.js" */

const TICK_MILLISECONDS = 250;

/** @param {Page} page */
export function open(page) {
  return new TableScreen(page);
}

class TableScreen {
  /** @type {State} */
  #seen;
  /** @type {{key: string, screen: MatchScreen} | null} */
  #match = null;
  /** @type {Partial<typeof import("../phones/panel.js")> | null} Empty while it is being loaded. */
  #phones = null;
  #chatRead = 0;
  #time = "";
  #wasNearEnd = false;
  #closed = new AbortController();
  #table;
  #sheets;
  #ticking;

  /** @param {Page} page */
  constructor(page) {
    this.#table = new Table(page);
    this.#sheets = new Sheets(this.#table);
    this.#seen = page.state;
    this.#ticking = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    addEventListener("keydown", (event) => this.#press(event), this.#closed);
    addEventListener("resize", page.redraw, this.#closed);
    this.#applyLook();
  }

  close() {
    clearInterval(this.#ticking);
    this.#closed.abort();
    document.title = "Toprench";
    document.documentElement.classList.remove("television");
  }

  /** @param {State} state */
  view(state) {
    const table = this.#table;
    this.#follow(state);
    if (state.goodbye) return this.#goodbye(state.goodbye);
    const phones = state.phones && this.#phones?.panel?.(table.page, state.phones);
    const isPhones = table.sheet === "phones" && state.phones;
    const sheet = isPhones
      ? { title: state.phones.labels.title, body: phones }
      : this.#sheets.view();
    const tools = this.#tools();
    const onclose = () => table.open("");
    return [
      this.#match
        ? this.#match.screen.view({
            tools,
            sheet,
            phones: !state.match.isSeated && !isPhones && phones,
          })
        : lobbyScreen(table, { tools, phones: state.lobby.text && phones }),
      !this.#match &&
        sheet &&
        dialog(
          { key: table.sheet, title: sheet.title, onclose, closeLabel: table.label("close") },
          sheet.body,
        ),
      table.doubt(),
      this.#warning() || this.#question(),
      state.phones && this.#phones?.overlay?.(table.page, state.phones),
    ];
  }

  /** @param {State} state */
  #follow(state) {
    const table = this.#table;
    if (state !== this.#seen) {
      alertTo(this.#seen, state, table.sheet === "chat");
      const isNewMatch = state.match?.id !== this.#seen.match?.id;
      if (isNewMatch && table.sheet !== "chat") table.sheet = "";
      if (state.look && !this.#seen.look) this.#applyLook();
      this.#seen = state;
    }
    if (table.sheet === "chat") this.#chatRead = state.chat?.count ?? 0;
    const key = state.match && `${state.match.id} ${state.match.number} ${state.match.isSeated}`;
    if (key !== this.#match?.key)
      this.#match = key ? { key, screen: new MatchScreen(table) } : null;
    if (state.phones && !this.#phones) {
      this.#phones = {};
      void fetched(import("../phones/panel.js")).then((module) => {
        this.#phones = module;
        table.redraw();
      });
    }
    document.body.classList.toggle("lettered", preferences.letters);
    document.documentElement.classList.toggle(
      "television",
      Boolean(state.isWatcher || state.match?.isSeated === false),
    );
    const title = state.turn?.isOwn ? `${state.turn.text} · Toprench` : "Toprench";
    if (document.title !== title) document.title = title;
  }

  /** What was chosen in this browser goes before the computer's settings. */
  #applyLook() {
    const { shape, palette } = preferences;
    if (this.#table.state.look && (shape || palette))
      void this.#table.page.request({ do: "look", shape, palette });
  }

  #tick() {
    const { clock, seating } = this.#table.state;
    const now = reading(clock);
    const isNearEnd = Boolean(now?.isNearEnd && clock.isOwn);
    if (isNearEnd && !this.#wasNearEnd) call();
    this.#wasNearEnd = isNearEnd;
    const time = String(now?.seconds);
    if (time !== this.#time || seating?.startsIn) this.#table.redraw();
    this.#time = time;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const target = /** @type {Element} */ (event.target);
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      target.closest("dialog")
    )
      return;
    if (event.key === "Escape") {
      this.#table.open("");
    } else if (!target.closest(".drawer, .scroller") && this.#match?.screen.press(event.key)) {
      event.preventDefault();
      /** @type {HTMLElement | null} */ (document.querySelector(".dock .primary"))?.focus();
    }
  }

  #tools() {
    const table = this.#table;
    const { state, label } = table;
    const opener = (
      /** @type {"chat" | "rules" | "menu"} */ name,
      /** @type {object} */ more = {},
    ) =>
      iconButton(name, label(name), () => table.toggle(name), {
        "aria-expanded": table.sheet === name,
        ...more,
      });
    return [
      state.match && !state.isWatcher && opener("rules", { "data-spare": Boolean(state.chat) }),
      state.chat && opener("chat", { "data-unread": state.chat.count > this.#chatRead }),
      state.match && opener("menu"),
    ];
  }

  #question() {
    const table = this.#table;
    const { question } = table.state;
    if (!question) return null;
    const onclose = question.dismiss ? () => table.page.send(question.dismiss) : undefined;
    return dialog(
      {
        key: `question ${question.number}`,
        title: question.title,
        onclose,
        closeLabel: table.label("close"),
      },
      question.digits && h("p.code.digits", null, question.digits),
      h("p", null, question.text),
      table.footButtons(question.buttons),
    );
  }

  #warning() {
    const { state, label, page } = this.#table;
    if (!state.warnings?.length) return null;
    const [warning, text] = state.warnings[0];
    return dialog(
      { key: `warning ${warning}`, title: label("warning"), grave: true },
      h("p", null, text),
      button(label("understood"), () => page.send({ do: "dismiss", warning }), { kind: "primary" }),
    );
  }

  /** @param {any} goodbye */
  #goodbye({ lines, buttons }) {
    const said = lines.map((/** @type {string} */ line) => h("p", { role: "status" }, line));
    return h(
      "main.column.centred",
      null,
      h("h1", null, "Toprench"),
      said,
      this.#table.footButtons(buttons),
    );
  }
}
