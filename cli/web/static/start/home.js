// The first view, and the question of a person's name.

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, drawing, field, form } from "../widgets.js";
import { confirmation } from "./confirmation.js";
import { cardButton } from "./terms.js";

/** @typedef {import("../icons.js").IconName} IconName */

/** @type {[string, IconName][]} */
const WAYS_IN = [["play", "play"], ["host", "plus"], ["join", "people"]];
/** @type {[string, IconName][]} */
const OTHERS = [
  ["rules", "rules"], ["watch", "eye"], ["matches", "clock"], ["standings", "crown"],
  ["statistics", "list"], ["print", "picture"], ["oracle", "hint"], ["settings", "settings"],
];

/** The box for a name, which stays until the program has taken what is in it. */
class NameBox {
  text = "";
  #error = "";
  #context;

  /** @param {import("./main.js").Context} context */
  constructor(context) {
    this.#context = context;
  }

  /** Gives whether the name was taken. */
  async submit() {
    const reply = await this.#context.request({ do: "name", name: this.text });
    this.#error = reply.refused ?? "";
    if (!this.#error) this.text = "";
    this.#context.redraw();
    return !this.#error;
  }

  /** @param {{about: string}} question */
  view({ about }) {
    return field(this.#context.label("your-name"), {
      name: "name",
      note: about,
      error: this.#error,
      autofocus: true,
      autocomplete: "nickname",
      autocapitalize: "words",
      enterkeyhint: "done",
      oninput: (/** @type {any} */ event) => (this.text = event.target.value),
    });
  }
}

/** @type {import("./main.js").View} */
export function nameView(context) {
  const box = new NameBox(context);
  const go = button(context.label("go-on"), null, { kind: "primary" });
  return (question) => form(() => box.submit(), null, box.view(question), go);
}

/** @type {import("./main.js").View} */
export function homeView(context) {
  const box = new NameBox(context);
  const quitting = confirmation(context, "quit", { do: "quit" });

  /** A name that has been typed needs no tap of its own. */
  const open = async (/** @type {string} */ item) => {
    if (!box.text.trim() || (await box.submit())) await context.send({ do: "open", item });
  };

  /**
   * @param {string} item
   * @param {IconName} name
   * @param {{title: string, about?: string}} words
   */
  const entry = (item, name, { title, about }) => {
    const id = about && `about-${item}`;
    const opener = cardButton(title, id, () => open(item));
    const words = h("span", null, opener, about && h("span.note", { id }, about));
    return h("div.entry", { key: item, class: item }, icon(name), words);
  };

  return ({ frieze, motto, question, you, items, waiting, complaint }) => [
    h(
      "header.hero",
      null,
      drawing(frieze, { class: "frieze" }),
      h("h1", null, "Toprench"),
      h("p.motto", null, motto),
      question ? form(() => box.submit(), null, box.view(question)) : h("p.you.note", null, you),
    ),
    h(
      "div.menu",
      null,
      complaint && h("p.callout.grave", null, complaint),
      waiting && entry("resume", "turn", { title: items.resume.title, about: waiting }),
      h("div.ways", null, WAYS_IN.map(([item, name]) => entry(item, name, items[item]))),
      h("div.others", null, OTHERS.map(([item, name]) => entry(item, name, { title: items[item].title }))),
      quitting.button({ kind: "quiet", icon: "leave" }),
    ),
    quitting.question(context.label("ask-quit")),
  ];
}
