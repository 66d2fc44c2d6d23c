// A phone's arrival: its name and one tap, or the way back to the seat that it had.

import { h } from "../dom.js";
import { button, field, form, spinner } from "../widgets.js";
import { isWatching, setWatching } from "./watching.js";

/** @typedef {import("../shell.js").Page} Page */

/**
 * @param {Page} page
 * @returns {import("../shell.js").Screen}
 */
export function open(page) {
  let typedName = "";
  let nameError = "";
  let isPicking = false;
  if (isWatching()) watch();

  function watch() {
    setWatching(true);
    void page.send({ do: "watch" });
  }

  /** @param {string} name */
  async function sit(name, isNew = false) {
    typedName = name;
    const reply = await page.request({ do: "sit", name, is_new: isNew });
    nameError = reply?.refused ?? "";
    page.redraw();
  }

  /** @param {string} seat */
  async function claim(seat) {
    await page.send({ do: "claim", seat });
    setPicking(false);
  }

  /** @param {boolean} picks */
  function setPicking(picks) {
    isPicking = picks;
    page.redraw();
  }

  /** @param {string} label */
  const back = (label) => button(page.label(label), () => page.send({ do: "back" }), { kind: "quiet" });
  const justWatch = () => button(page.label("watch"), watch, { icon: "eye" });

  /** @param {any} step */
  function naming(step) {
    const name = {
      name: "name",
      value: typedName || step.name,
      error: nameError,
      autocomplete: "given-name",
      autocapitalize: "words",
      autofocus: !step.name,
      enterkeyhint: "go",
      spellcheck: "false",
    };
    return [
      step.text && h("p.callout", { role: "status" }, step.text),
      form(
        (values) => sit(values.name ?? ""),
        null,
        field(page.label("name"), name),
        h("p.note", null, page.state.invitation.trust),
        button(page.label("sit"), null, { kind: "primary" }),
      ),
      justWatch(),
      step.seats.length > 0 && button(page.label("had-seat"), () => setPicking(true), { kind: "quiet" }),
    ];
  }

  /** @param {{seat: string, name: string}[]} seats */
  function picking(seats) {
    return [
      h("h2", null, page.label("pick")),
      seats.map(({ seat, name }) => button(name, () => claim(seat), { key: seat })),
      button(page.label("back"), () => setPicking(false), { kind: "quiet" }),
    ];
  }

  /** @param {any} step */
  function controls(step) {
    const text = h("p.arrival-text", { role: "status" }, step.step === "waiting" && spinner(), step.text);
    switch (step.step) {
      case "claim":
        return [text, h("p.four-digits", null, step.digits), back("back")];
      case "namesake":
        return [
          text,
          button(page.label("me"), () => claim(step.seat), { kind: "primary" }),
          button(page.label("someone-else"), () => sit(typedName, true)),
          back("back"),
        ];
      case "waiting":
        return [text, justWatch(), back("stop-waiting")];
      case "no-seat":
        return [text, justWatch()];
      default:
        return isPicking ? picking(step.seats) : naming(step);
    }
  }

  return {
    view: ({ invitation, arrival }) =>
      h(
        "main.column.arrival",
        null,
        h(
          "div.arrival-table",
          null,
          h("img", { src: "icon.svg", alt: "", width: 56, height: 56 }),
          h("h1", null, invitation.title),
          h("p", null, invitation.table),
          h("p.note", null, invitation.terms.join(" · ")),
        ),
        h("div.stack.arrival-step", { key: arrival.step }, controls(arrival)),
      ),
  };
}
