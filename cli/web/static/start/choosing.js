// The views that choose a game, and those that fill in a form.

import { h } from "../dom.js";
import { button, drawing, field, form, spinner } from "../widgets.js";
import { Filling, gameCard, gameList } from "./terms.js";

/** @type {import("./main.js").View} */
export function gamesView({ send }) {
  return ({ games }) => gameList(games, (card) => send({ do: "game", game: card.name }));
}

/** @type {import("./main.js").View} */
export function formView({ send, redraw, label }) {
  const ask = async (/** @type {object | null} */ picked) => {
    const reply = await send({ do: "form", picked });
    return reply?.fields ? reply : null;
  };
  const filling = new Filling(ask, redraw);
  let isBusy = false;

  /** @param {Record<string, string>} values */
  async function submit({ name = "" }) {
    if (isBusy) return;
    isBusy = true;
    redraw();
    await send({ do: "submit", picked: filling.picked, name });
    isBusy = false;
    redraw();
  }

  /** @param {import("./terms.js").Card} game */
  const aboutGame = (game) => {
    const rules = button(label("read-rules"), () => send({ do: "rules" }), { kind: "quiet", icon: "rules" });
    return h("div.chosen.card", null, gameCard(game), rules);
  };

  return ({ game, about, name, button: title }) => {
    const previews = /** @type {string[]} */ (Object(filling.form).preview ?? []);
    const disabled = isBusy || Boolean(filling.form?.problem);
    const go = button(title, null, { kind: "primary", disabled });
    return form(
      submit,
      { class: "stack grow" },
      game && aboutGame(game),
      about && h("p", null, about),
      previews.map((markup) => drawing(markup, { class: "frieze" })),
      name && field(label("your-name"), { name: "name", value: name.value, note: name.about }),
      filling.view(),
      filling.form && h("div.foot", null, filling.problem(), h("div.inline", null, go, isBusy && spinner())),
    );
  };
}
