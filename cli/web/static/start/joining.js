// The view that asks for a code, with the tables that are in sight.

import { h } from "../dom.js";
import { button, drawing, field, form, spinner } from "../widgets.js";

/** @type {import("./main.js").View} */
export function codeView({ send, redraw, label }) {
  /** @type {{code?: string, address?: string}} */
  let errors = {};

  /**
   * @param {Record<string, string>} typed
   * @param {HTMLFormElement} element
   */
  async function submit(typed, element) {
    errors = (await send({ do: "code", ...typed }))?.errors ?? {};
    redraw();
    /** @type {HTMLElement | null} */ (element.querySelector("[aria-invalid]"))?.focus();
  }

  /** A table shows only how its code begins. The rest must come from its host. */
  function beginCode(/** @type {string} */ digits) {
    const box = /** @type {HTMLInputElement} */ (document.getElementById("field-code"));
    if (!box.value.startsWith(digits)) box.value = digits;
    box.focus();
  }

  /** @param {any} table */
  const tableRow = ({ key, name, game, digits, begins, emblem }) =>
    h(
      "li",
      { key },
      h(
        "button.item",
        { type: "button", onclick: () => beginCode(digits) },
        drawing(emblem, { class: "emblem" }),
        h("span.grow", null, h("strong", { dir: "auto" }, name), h("span.note", null, `${game} · ${begins}`)),
      ),
    );

  /** @param {any} sight */
  const inSight = ({ title, tables, none, looking }) =>
    h(
      "section.stack.tight",
      null,
      h("h2", null, title),
      tables.length
        ? h("ul.items", null, tables.map(tableRow))
        : h("p.note.inline", { role: "status" }, looking && spinner(), none),
    );

  return ({ code, address, about, button: title, sight }) => {
    const addressBox = field(label("address"), {
      name: "address",
      value: address,
      note: label("address-about"),
      error: errors.address,
      autocapitalize: "none",
      spellcheck: "false",
    });
    const isNeeded = !sight?.looking || Boolean(address || errors.address);
    return [
      form(
        submit,
        null,
        field(label("code"), {
          name: "code",
          class: "code",
          value: code,
          note: about,
          error: errors.code,
          placeholder: "000-000-000",
          inputmode: "numeric",
          autofocus: true,
        }),
        sight ? h("details", { open: isNeeded }, h("summary", null, label("more")), addressBox) : addressBox,
        button(title, null, { kind: "primary" }),
      ),
      sight && inSight(sight),
    ];
  };
}
