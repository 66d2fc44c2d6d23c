// Choosing a game and filling in a form, for the start page and for the next game at a table.
// The program decides the fields, their values and their words: see cli/web/forms.py.

import { h } from "../dom.js";
import { choice, drawing, toggle } from "../widgets.js";

/** @typedef {string | number | boolean | null} Value */
/** @typedef {Record<string, Value>} Picked */
/**
 * @typedef {{name: string, label: string, about: string, value: Value,
 *   options: {value: Value, label: string}[]}} Field
 */
/** @typedef {{fields: Field[], picked: Picked, note: string, problem: string}} Form */
/**
 * @typedef {{name: string, title: string, about: string, players: string, alone: boolean,
 *   emblem: string}} Card
 */

// Values stand side by side if their words are no longer than this in all.
const LETTERS_IN_A_ROW = 28;

const sheet = h("link", { rel: "stylesheet", href: "start/terms.css" });

/**
 * The games, each a button.
 * @param {Card[]} cards
 * @param {(card: Card) => unknown} onpick
 */
export function gameList(cards, onpick) {
  const items = cards.map((card) => h("li", { key: card.name }, gameCard(card, () => onpick(card))));
  return [sheet, h("ul.games", null, items)];
}

/**
 * A game's picture, and what it is.
 * @param {Card} card
 * @param {() => unknown} [onclick]
 */
export function gameCard(card, onclick) {
  const id = `about-${card.name}`;
  const title = onclick ? cardButton(card.title, id, onclick) : h("strong", null, card.title);
  return h(
    "div.game",
    null,
    drawing(card.emblem, { class: "emblem" }),
    h("span.named", null, title, h("span.note", null, card.players)),
    h("span.about.note", { id }, card.about),
  );
}

/**
 * A card's title, as a button that takes a tap anywhere on the card.
 * @param {string} title
 * @param {string | undefined} about the id of what describes it
 * @param {() => unknown} onclick
 */
export function cardButton(title, about, onclick) {
  const props = { type: "button", "aria-describedby": about, onclick };
  return h("button.whole-card", props, h("strong", null, title));
}

/** A form that is being filled in. Each pick is sent, and the reply is the form as it then stands. */
export class Filling {
  /** @type {Form | null} */
  form = null;
  /** @type {Picked | null} Null until the program has said what the form starts with. */
  picked = null;
  #ask;
  #redraw;

  /**
   * @param {(picked: Picked | null) => Promise<Form | null>} ask
   * @param {() => void} redraw
   */
  constructor(ask, redraw) {
    this.#ask = ask;
    this.#redraw = redraw;
    /** Settles once the form can be shown. */
    this.ready = this.#refresh();
  }

  async #refresh() {
    const picked = this.picked;
    const form = await this.#ask(picked);
    // A later pick has its own reply on the way.
    if (!form || picked !== this.picked) return;
    this.form = form;
    this.picked = form.picked;
    this.#redraw();
  }

  /**
   * @param {Field} field
   * @param {Value} value
   */
  #pick(field, value) {
    this.picked = { ...this.picked, [field.name]: value };
    field.value = value;
    this.#redraw();
    void this.#refresh();
  }

  /** The fields, and under them the form's note. Show `problem` beside the form's button. */
  view() {
    const fields = this.form?.fields.map((field) => control(field, (v) => this.#pick(field, v)));
    const note = this.form?.note;
    return [sheet, h("div.fields", null, fields), note && h("p.note", { key: "note" }, note)];
  }

  /** Why the form cannot be submitted, if it cannot. */
  problem() {
    const problem = this.form?.problem;
    return problem && h("p.callout.grave", { role: "alert" }, problem);
  }
}

/**
 * @param {Field} field
 * @param {(value: Value) => void} onchange
 */
function control({ name, label, about, value, options }, onchange) {
  if (typeof value === "boolean") return toggle(label, value, onchange, about);
  if (name === "players") {
    const counts = options.map((option) => ({ value: option.value, label: String(option.value) }));
    return choice(label, { name, value, options: counts, note: about, onchange });
  }
  if (options.map((option) => option.label).join("").length <= LETTERS_IN_A_ROW) {
    return choice(label, { name, value, options, note: about, onchange });
  }
  const id = `field-${name}`;
  const props = {
    id,
    value: String(value),
    "aria-describedby": about ? `${id}-note` : null,
    onchange: (/** @type {any} */ event) =>
      onchange(options[event.target.selectedIndex]?.value ?? null),
  };
  const listed = options.map((option) => h("option", { value: String(option.value) }, option.label));
  return h(
    "div.field",
    { key: name },
    h("label", { for: id }, label),
    h("div.listed", null, h("select", props, listed)),
    about && h("p.note", { id: `${id}-note` }, about),
  );
}
