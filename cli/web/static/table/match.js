// The screen of a match: whose turn it is, the players, the board, and the controls under it.

import { classes, h, remembered } from "../dom.js";
import { fetched } from "../loading.js";
import { icon } from "../icons.js";
import { button, iconButton, spinner } from "../widgets.js";
import { clockFace } from "./clock.js";
import { badges } from "./lobby.js";
import { outcome } from "./outcome.js";
import { toldLine } from "./stamps.js";

/** @import { Child } from "../dom.js" */
/** @import { PiecePlay } from "./piece-play.js" */
/** @import { TilePlay } from "./tile-play.js" */
/** @import { Sheet } from "./sheets.js" */
/** @import { Table } from "./table.js" */

// The last move is seen for this long before the finale covers it.
const LAST_MOVE_MILLISECONDS = 1100;
// On a phone, a longer heading takes the place of the game's name.
const LETTERS_IN_A_LINE = 15;

/** @type {Map<string, (new (table: Table) => TilePlay | PiecePlay) | null>} */
const plays = new Map();

/**
 * The class that plays a kind of game, or null while it is being fetched. Most evenings need one.
 * @param {"tile" | "piece"} kind
 * @param {() => void} redraw
 */
function playFor(kind, redraw) {
  if (!plays.has(kind)) {
    plays.set(kind, null);
    void fetched(import(`./${kind}-play.js`)).then((module) => {
      plays.set(kind, module.TilePlay ?? module.PiecePlay);
      redraw();
    });
  }
  return plays.get(kind);
}

/** One game of a match. */
export class MatchScreen {
  /** @type {TilePlay | PiecePlay | null} */
  #play = null;
  /** The outcome that has been put away, and the lesson that has. */
  #putAway = "";
  #learnt = "";
  /** @type {"unseen" | "playing" | "lingering" | "over"} */
  #phase = "unseen";
  #isLettingGo = false;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {string} key */
  press(key) {
    const { match, dock } = this.#table.state;
    return Boolean(match.isSeated && !dock && this.#play?.press(key));
  }

  /** @param {{tools: Child, phones: Child, sheet: Sheet | null}} pieces */
  view({ tools, phones, sheet }) {
    const table = this.#table;
    const { state, label } = table;
    this.#follow();
    const { match, turn, players } = state;
    const isNotebook = table.sheet === "notebook" && this.#play && state.guesses && !state.dock;
    const open = isNotebook
      ? { title: label("notebook"), body: /** @type {PiecePlay} */ (this.#play).notebook() }
      : sheet;
    const showsOutcome =
      this.#outcome() && this.#outcome() !== this.#putAway && this.#phase !== "lingering";
    const kinds = {
      watching: !match.isSeated,
      "of-pieces": state.guesses,
      over: match.isOver,
      "between-games": state.held,
      "own-turn": turn.isOwn,
      "with-sheet": open,
      "with-notebook": isNotebook,
      "with-games": open && table.sheet === "games",
      "with-outcome": showsOutcome,
    };
    return h(
      "main.match",
      { class: classes(kinds) },
      h(
        "header.bar",
        null,
        h(
          "h1",
          { class: classes({ long: turn.text.length > LETTERS_IN_A_LINE }) },
          h("span", null, turn.text),
          h("small", null, match.title),
        ),
        clockFace(state.clock),
        tools,
      ),
      h(
        "div.side",
        null,
        remembered(players, () =>
          h(
            "ol.players",
            { "aria-label": label("players"), "data-count": players.length },
            players.map(player),
          ),
        ),
        phones && !showsOutcome && h("div.corner", null, phones),
        this.#story(),
      ),
      h(
        "section.stage",
        { "aria-label": label("board") },
        this.#banner(),
        this.#lesson(),
        this.#stage(),
      ),
      showsOutcome && outcome(table, phones, () => this.#showOutcome(false)),
      open && this.#drawer(open),
      h("div.dock", null, this.#dock(Boolean(showsOutcome))),
    );
  }

  #follow() {
    const { state, page } = this.#table;
    const Play = playFor(state.match.kind, page.redraw);
    if (Play && (state.tiles || state.guesses)) this.#play ??= new Play(this.#table);
    this.#play?.follow();
    if (!state.finale) {
      this.#phase = "playing";
    } else if (this.#phase === "playing") {
      this.#phase = "lingering";
      setTimeout(() => {
        this.#phase = "over";
        this.#table.open(this.#table.sheet === "chat" ? "chat" : "");
      }, LAST_MOVE_MILLISECONDS);
    }
    if (state.held?.seconds && !this.#isLettingGo) {
      this.#isLettingGo = true;
      const order = { do: "go-on", game: state.held.game, unasked: true };
      setTimeout(() => page.state.held && page.request(order), 1000 * state.held.seconds);
    }
  }

  /** Names what there is to lay over the board, if anything. */
  #outcome() {
    const { offer, stage, stopped, finale } = this.#table.state;
    return offer ? `offer ${stage}` : stopped || finale ? "end" : "";
  }

  /** @param {boolean} shown */
  #showOutcome(shown) {
    this.#putAway = shown ? "" : this.#outcome();
    this.#table.redraw();
  }

  #stage() {
    const { state, label } = this.#table;
    const { settingUp, digits } = state.match;
    if (settingUp) {
      return h(
        "div.setting-up",
        null,
        h("p.inline", { role: "status" }, spinner(), settingUp),
        digits && [h("p.code", null, digits), h("p.note", null, label("say-digits"))],
      );
    }
    const last = state.tiles && !state.held && !state.match.isOver && state.story.lines.at(-1);
    return [
      this.#play?.stage(),
      h("p.ticker", { key: state.story.count }, last && toldLine(state, last)),
    ];
  }

  #story() {
    const { state, label } = this.#table;
    const { lines, count } = state.story;
    const line = (/** @type {any} */ told, /** @type {number} */ at) =>
      h("li", { key: count - lines.length + at }, toldLine(state, told));
    return remembered(state.story, () =>
      h("ol.told", { "aria-label": label("moves") }, lines.map(line).reverse()),
    );
  }

  #banner() {
    const { banner } = this.#table.state;
    const buttons = banner?.buttons.map((/** @type {any} */ each) => this.#table.button(each));
    return banner && h("div.banner", null, h("p", { role: "status" }, banner.text), buttons);
  }

  #lesson() {
    const { state, label, redraw } = this.#table;
    const learn = () => {
      this.#learnt = state.lesson;
      redraw();
    };
    if (!state.lesson || state.lesson === this.#learnt || state.banner || state.dock) return null;
    return h(
      "div.lesson",
      null,
      h("p", null, state.lesson),
      iconButton("check", label("understood"), learn),
    );
  }

  /** @param {Sheet} sheet */
  #drawer({ title, body }) {
    const table = this.#table;
    const props = {
      key: table.sheet,
      tabindex: -1,
      "aria-label": title,
      created: (/** @type {HTMLElement} */ element) => element.focus({ preventScroll: true }),
    };
    return h(
      "section.drawer",
      props,
      h(
        "div.heading",
        null,
        h("h2", null, title),
        iconButton("close", table.label("close"), () => table.open("")),
      ),
      h("div.drawn.stack", { tabindex: 0 }, body),
    );
  }

  /** @param {boolean} showsOutcome */
  #dock(showsOutcome) {
    const table = this.#table;
    const { dock, match, hand, colours } = table.state;
    const isHidden = this.#outcome() && !showsOutcome && this.#phase !== "lingering";
    const back =
      isHidden && button(table.label("result"), () => this.#showOutcome(true), { icon: "crown" });
    if (dock)
      return [
        dock.text && h("p.prompt.said", null, dock.text),
        back,
        table.footButtons(dock.buttons),
      ];
    return back || ((hand || colours) && !match.settingUp && this.#play?.controls());
  }
}

/** @param {any} seat */
function player({ name: [name, mark], isOwn, isAwaited, isWinner, marks, figures }) {
  const shown = figures.map((/** @type {[string, string, unknown]} */ [kind, label, value]) =>
    h(
      "span.figure",
      { "data-kind": kind },
      h("b", null, String(value)),
      " ",
      h("small", null, label),
    ),
  );
  return h(
    "li",
    {
      class: classes({ own: isOwn, awaited: isAwaited, marked: marks.length }),
      "aria-current": isAwaited || null,
    },
    h("span.name", null, isWinner && icon("crown"), h("bdi", null, name), mark),
    h("span.marks", null, badges(marks)),
    h("span.figures", null, shown),
  );
}
