// What opens beside the table: the menu, the rules, the chat, and so on.
//
// During play a sheet covers only the board, so the turn, the clock and the hand stay in sight.

import { classes, h } from "../dom.js";
import { fetched } from "../loading.js";
import { button, choice, field, form, iconButton, spinner, toggle } from "../widgets.js";
import { codeCard, hostButtons, seatRow } from "./lobby.js";
import { eveningScore } from "./outcome.js";
import { prefer, preferences } from "./preferences.js";
import { toldLine } from "./stamps.js";

/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Table } from "./table.js" */
/** @typedef {{title: string, body: Child}} Sheet */

export class Sheets {
  /** What the open sheet has asked the program for: by what it was asked, and the reply. */
  #fetched = { key: "", reply: /** @type {any} */ (null) };
  /** @type {import("./next-game.js").NextGame | null} */
  #nextGame = null;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * The open sheet, if it is one of these and still has a point.
   * @returns {Sheet | null}
   */
  view() {
    const { state, label, sheet } = this.#table;
    if (sheet !== "games") this.#nextGame = null;
    if (!this.#fetched.key.startsWith(`${sheet} `)) this.#fetched = { key: "", reply: null };
    const titled = (/** @type {Child} */ body, name = sheet) => ({ title: label(name), body });
    if (sheet === "rules") return this.#rules();
    if (sheet === "chat" && state.chat) return titled(this.#chat());
    if (sheet === "rename" && state.seating) return titled(this.#rename());
    if (!state.match) return null;
    if (sheet === "menu") return { title: state.match.title, body: this.#menu() };
    if (sheet === "moves") return titled(this.#moves());
    if (sheet === "company") return titled(this.#company());
    if (sheet === "look") return titled(this.#look());
    if (sheet === "review") return titled(this.#review());
    if (sheet === "code") return titled(this.#code(), "join-continuation");
    if (sheet === "games" && state.dock && !state.offer) return titled(this.#games(), "other-game");
    return null;
  }

  /**
   * The reply to an order, or null until it has come. It is asked for again when `version` changes.
   * @param {object} order
   * @param {unknown} version
   */
  #fetch(order, version) {
    const key = `${this.#table.sheet} ${version}`;
    if (key !== this.#fetched.key) {
      const fetched = (this.#fetched = { ...this.#fetched, key });
      void this.#table.page.send(order).then((reply) => {
        fetched.reply = reply;
        if (!reply && fetched === this.#fetched) this.#table.sheet = "";
        this.#table.redraw();
      });
    }
    return this.#fetched.reply;
  }

  #waiting() {
    return h("p.inline", null, spinner(), this.#table.label("working"));
  }

  #rules() {
    const { state, label } = this.#table;
    const rules = this.#fetch({ do: "rules" }, `${state.stage} ${state.game?.title}`);
    if (!rules) return { title: label("rules"), body: this.#waiting() };
    return { title: `${label("rules")}: ${rules.title}`, body: h("div", { drawing: rules.html }) };
  }

  #review() {
    const review = this.#fetch({ do: "review" }, "");
    const style = h("link", { rel: "stylesheet", href: "start/review.css" });
    return [style, review ? h("div", { drawing: review.html }) : this.#waiting()];
  }

  #moves() {
    const { state } = this.#table;
    const all = this.#fetch({ do: "moves" }, state.story.count);
    if (!all) return this.#waiting();
    const lines = all.lines.map((/** @type {any} */ line) => h("li", null, toldLine(all, line)));
    return h("ol.told", null, lines.reverse());
  }

  #menu() {
    const table = this.#table;
    const { state, label } = table;
    const opener = (
      /** @type {string} */ opens,
      /** @type {IconName} */ icon,
      name = label(opens),
    ) => ({
      label: name,
      opens,
      icon,
    });
    const own = state.menu ?? [];
    const entries = [
      ...own.filter((/** @type {any} */ each) => each.order?.do === "switch"),
      opener("rules", "rules"),
      opener("moves", "list"),
      opener("company", "people"),
      state.phones && opener("phones", "phone", state.phones.labels.title),
      opener("look", "settings"),
      state.review && opener("review", "hint"),
      ...state.saves,
      ...own.filter((/** @type {any} */ each) => each.order?.do !== "switch"),
    ];
    return h(
      "div.menu",
      null,
      entries
        .filter(Boolean)
        .map((each) => table.button(each, { kind: `quiet ${each.kind ?? ""}` })),
    );
  }

  #company() {
    const table = this.#table;
    const { company, evening, codes = [], hosting = [] } = table.state;
    return [
      codes.map((/** @type {any} */ code) => codeCard(table, code)),
      h(
        "ol.list",
        null,
        company.seats.map((/** @type {any} */ seat) => seatRow(table, seat)),
      ),
      company.notes.map((/** @type {string} */ note) => h("p.note", null, note)),
      hostButtons(table, hosting),
      evening && eveningScore(evening),
    ];
  }

  #look() {
    const { state, label, page, redraw } = this.#table;
    const switched = (/** @type {"letters" | "sound"} */ name) =>
      toggle(label(name), preferences[name], (on) => {
        prefer({ [name]: on });
        redraw();
      });
    const chosen = (/** @type {"shape" | "palette"} */ name, /** @type {object} */ texts) =>
      choice(label(name), {
        name,
        value: state.look[name],
        options: Object.entries(texts).map(([value, text]) => ({ value, label: text })),
        onchange(value) {
          prefer({ [name]: value });
          void page.send({ do: "look", [name]: value });
        },
      });
    const setAuto = (/** @type {boolean} */ on) => page.send({ do: "switch", what: "auto", on });
    return [
      state.look &&
        (state.guesses
          ? chosen("shape", state.labels.shapes)
          : chosen("palette", state.labels.palettes)),
      !state.guesses && switched("letters"),
      state.match.isSeated && switched("sound"),
      state.hand && toggle(label("auto"), state.auto, setAuto),
    ];
  }

  #chat() {
    const { state, label, page } = this.#table;
    const { said, isOpen } = state.chat;
    const bubbles = said.map((/** @type {[string, string, boolean]} */ [name, text, own]) =>
      h(
        "li",
        { class: classes({ own }) },
        h("small.note", null, h("bdi", null, name)),
        h("p", { dir: "auto" }, text),
      ),
    );
    const say = async (/** @type {any} */ { text }, /** @type {HTMLFormElement} */ element) => {
      if (text.trim() && (await page.send({ do: "say", text }))) element.reset();
    };
    const box = { type: "text", name: "text", autocomplete: "off", enterkeyhint: "send" };
    return h(
      "div.chat",
      null,
      h(
        "div.scroller",
        { tabindex: 0, role: "log", "aria-label": label("chat") },
        bubbles.length ? h("ol", null, bubbles) : h("p.note", null, label("no-chat")),
      ),
      isOpen &&
        form(
          say,
          { class: "inline" },
          h("input", { ...box, "aria-label": label("message"), placeholder: label("message") }),
          iconButton("send", label("send"), null, { kind: "primary" }),
        ),
    );
  }

  #rename() {
    const { state, label } = this.#table;
    return form(
      ({ name }) => this.#submit({ do: "rename", text: name }),
      null,
      field(label("name"), { name: "name", value: state.name, autofocus: true }),
      button(label("save-name"), null, { kind: "primary" }),
    );
  }

  #code() {
    const { label } = this.#table;
    return form(
      ({ code }) => this.#submit({ do: "join-continuation", code }),
      null,
      field(label("new-code"), { name: "code", inputmode: "numeric" }),
      button(label("join"), null, { kind: "primary" }),
    );
  }

  /** @param {object} order */
  async #submit(order) {
    if (await this.#table.page.send(order)) this.#table.open("");
  }

  #games() {
    const cards = this.#fetch({ do: "games" }, "");
    if (cards && !this.#nextGame) {
      void fetched(import("./next-game.js")).then(({ NextGame }) => {
        this.#nextGame ??= new NextGame(this.#table, cards);
        this.#table.redraw();
      });
    }
    return this.#nextGame?.view() ?? this.#waiting();
  }
}
