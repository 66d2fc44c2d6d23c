// The lists of saved matches, and one match with its replay.

import { classes, h } from "../dom.js";
import { button, drawing, field, form, iconButton, spinner, toggle } from "../widgets.js";
import { confirmation } from "./confirmation.js";
import { nothingYet } from "./reading.js";

/** @typedef {import("./main.js").Context} Context */
/** @typedef {{step: number, scores: string[], fault: boolean, html: string}} Position */

/** @type {Record<string, number>} */
const STEPS_BY_KEY = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {number} seconds since 1970 */
function dated(seconds) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const language = document.documentElement.lang;
  const own = navigator.languages.find((each) => each.startsWith(language));
  return new Date(1000 * seconds).toLocaleString(own ?? language, style);
}

/** @param {any} match */
function stateBadge({ result, state }) {
  return h("span.badge", { class: result }, state);
}

/** @type {import("./main.js").View} */
export function matchesView({ send, label }) {
  /**
   * @param {any} match
   * @param {string} emblem
   * @param {boolean} resumes
   */
  const row = (match, emblem, resumes) => {
    const order = (/** @type {string} */ name) => () => send({ do: name, match: match.key });
    const summary = h(
      "span.grow",
      null,
      h("span.named", null, h("strong", null, match.title), " ", stateBadge(match)),
      match.opponents && h("span.opponents", null, match.opponents),
      h("span.note", null, dated(match.changed)),
    );
    return h(
      "li",
      { key: match.key },
      h("button.item", { type: "button", onclick: order("match") }, drawing(emblem, { class: "emblem" }), summary),
      resumes && button(label("resume"), order("resume")),
    );
  };

  return ({ matches, emblems, none, frieze, unreadable, resumes }) => [
    unreadable.map((/** @type {string} */ text) => h("p.callout.grave", null, text)),
    matches.length
      ? h("ul.items", null, matches.map((/** @type {any} */ match) => row(match, emblems[match.game], resumes)))
      : nothingYet(frieze, none),
  ];
}

/** Steps through a match. It asks for one position at a time, and then for the latest wanted. */
class Replay {
  /** @type {Position} */
  position;
  #wanted;
  #isAsking = false;
  #moves;
  #context;

  /**
   * @param {{moves: string[], opening: Position}} replay
   * @param {Context} context
   */
  constructor({ moves, opening }, context) {
    this.position = opening;
    this.#wanted = opening.step;
    this.#moves = moves;
    this.#context = context;
  }

  /** @param {number} step */
  async #go(step) {
    this.#wanted = Math.min(Math.max(step, 0), this.#moves.length - 1);
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#wanted !== this.position.step) {
      const position = await this.#context.send({ do: "step", step: this.#wanted });
      if (position?.html === undefined) break;
      this.position = position;
      this.#context.redraw();
    }
    this.#isAsking = false;
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const by = STEPS_BY_KEY[event.key];
    if (!by || event.altKey) return;
    event.preventDefault();
    void this.#go(this.#wanted + by);
  }

  /** @param {boolean} lettered */
  view(lettered) {
    const { label } = this.#context;
    const { step, scores, fault, html } = this.position;
    const last = this.#moves.length - 1;
    const slider = h("input", {
      type: "range",
      max: last,
      value: this.#wanted,
      "aria-label": label("step"),
      "aria-valuetext": `${step + 1} / ${last + 1}`,
      oninput: (/** @type {any} */ event) => this.#go(event.target.valueAsNumber),
    });
    const stepper = h(
      "div.inline",
      null,
      iconButton("back", label("previous"), () => this.#go(this.#wanted - 1), { kind: "", disabled: step === 0 }),
      slider,
      iconButton("forward", label("next"), () => this.#go(this.#wanted + 1), { kind: "", disabled: step === last }),
    );
    const told = h("p.told", { class: classes({ error: fault }), role: "status", tabindex: 0 }, this.#moves[step]);
    return h(
      "section.replay",
      { onkeydown: (/** @type {any} */ event) => this.#pressed(event) },
      h("h2.unseen", null, label("moves")),
      h("div.stepper", null, stepper, told),
      h("div.position", { class: classes({ lettered }), drawing: html }),
      scores.map((line) => h("p.note", null, line)),
    );
  }
}

/** @type {import("./main.js").View} */
export function matchView(context) {
  const { send, request, redraw, label } = context;
  /** @type {Replay | undefined} */
  let stepping;
  let letters = false;
  let saving = "";
  let addressError = "";
  const resigning = confirmation(context, "resign", { do: "act", action: "resign" });
  const closing = confirmation(context, "abandon", { do: "act", action: "abandon" });

  const act = (/** @type {string} */ action) => () => send({ do: "act", action });

  const setLetters = (/** @type {boolean} */ shown) => {
    letters = shown;
    redraw();
  };

  /**
   * @param {string} kind
   * @param {import("../icons.js").IconName} icon
   */
  const saver = (kind, icon) => {
    const save = async () => {
      saving = kind;
      redraw();
      await send({ do: "save", kind, letters });
      saving = "";
      redraw();
    };
    return button(label(`save-${kind}`), save, { key: kind, icon, disabled: Boolean(saving) });
  };

  const resumeAt = async (/** @type {Record<string, string>} */ { address }) => {
    addressError = (await request({ do: "resume-at", address })).refused ?? "";
    redraw();
  };

  const elsewhere = () => {
    const box = field(label("address"), {
      name: "address",
      note: label("address-about"),
      error: addressError,
      required: true,
      autocapitalize: "none",
      spellcheck: "false",
    });
    const asking = form(resumeAt, null, box, button(label("resume-there"), null));
    return h("details", { key: "elsewhere" }, h("summary", null, label("moved")), asking);
  };

  return (match) => {
    const { replay } = match;
    if (replay) stepping ??= new Replay(replay, context);
    const result = h(
      "div.result.stack.tight",
      null,
      replay?.headline && h("p.headline", { class: classes({ error: replay.grave }) }, replay.headline),
      h("p.note", null, stateBadge(match), " ", [match.opponents, dated(match.changed)].filter(Boolean).join(" · ")),
      match.remarks.map((/** @type {string} */ remark) => h("p.note", null, remark)),
      match.delivery && h("p.callout", { key: "delivery", role: "status" }, match.delivery),
      match.open && button(label("resume"), act("resume"), { key: "resume", kind: "primary" }),
      match.dials && elsewhere(),
      match.continues && button(label("play-on"), act("continue"), { key: "continue" }),
      match.continues && h("p.note", { key: "play-on" }, label("play-on-about")),
      replay?.reviews && button(label("review"), act("review"), { key: "review", icon: "hint" }),
    );
    const rest = h(
      "div.rest.stack.tight",
      null,
      match.tiles && toggle(label("letters"), letters, setLetters),
      h("h2.inline", null, label("keep"), saving && spinner()),
      saver("picture", "picture"),
      saver("page", "send"),
      saver("record", "save"),
      replay && h("p.verdict.note", null, h("strong", null, replay.verdict[0]), " ", replay.verdict[1]),
      match.resigning && resigning.button({ icon: "flag" }),
      match.open && closing.button(),
    );
    return [
      h("div.match", null, result, stepping?.view(letters), rest),
      resigning.question(match.resigning),
      closing.question(label("ask-abandon")),
    ];
  };
}
