// What every piece of the table's screen shares: the state, the open sheet, and the buttons.

import { h } from "../dom.js";
import { button, dialog, iconButton, toast } from "../widgets.js";

/** @import { Page } from "../shell.js" */
/** @import { IconName } from "../icons.js" */

/**
 * @typedef {object} Offered A button that the program offers: see cli/web/table/parts.py.
 * @property {string} label
 * @property {any} [order]
 * @property {string} [opens]
 * @property {IconName} [icon]
 * @property {string} [kind]
 * @property {string} [asks]
 */

// A tap that comes this soon after another was meant for the same button.
const DOUBLE_TAP_MILLISECONDS = 400;
const SPENT_MILLISECONDS = 3000;

export class Table {
  /** The name of the open sheet, if one is. */
  sheet = "";
  /** @type {Offered | null} */
  #inDoubt = null;
  /** @type {string | null} */
  #justPressed = null;
  /** @type {Offered | null} It is not pressed again before the program has had time to act. */
  #spent = null;
  #settling = 0;
  /** @type {HTMLElement | null} It gets the focus back when the sheet closes. */
  #opener = null;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.label = page.label;
    this.redraw = page.redraw;
  }

  get state() {
    return this.page.state;
  }

  /** @param {string} sheet Opening the one that is open closes it. */
  toggle(sheet) {
    this.open(sheet === this.sheet ? "" : sheet);
  }

  /** @param {string} sheet */
  open(sheet) {
    if (!this.sheet) this.#opener = /** @type {HTMLElement | null} */ (document.activeElement);
    this.sheet = sheet;
    this.redraw();
    if (!sheet) this.#opener?.focus({ preventScroll: true });
  }

  /**
   * Send an order that may put another button under the finger.
   * @param {string} label of the button that was pressed
   * @param {object} order
   */
  commit(label, order) {
    this.#justPressed = label;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#justPressed = null;
      this.redraw();
    }, DOUBLE_TAP_MILLISECONDS);
    return this.page.send(order);
  }

  /**
   * A button at the foot of the screen. One that has just taken another's place waits a moment.
   * @param {string} label
   * @param {() => unknown} onclick
   * @param {Record<string, any>} [options]
   */
  footButton(label, onclick, options = {}) {
    const isNew = this.#justPressed !== null && this.#justPressed !== label && !options.disabled;
    const waiting = isNew ? { disabled: true, "data-settling": true } : {};
    return button(h("span", null, label), onclick, { key: label, ...options, ...waiting });
  }

  /** @param {Offered} offered */
  press(offered) {
    if (offered.asks) {
      this.#inDoubt = offered;
    } else {
      if (offered.order?.do === "save" && offered.order.kind !== "record") {
        toast(this.label("working"));
      }
      if (offered.kind === "primary") this.#spend(offered);
      if (offered.order) void this.commit(offered.label, offered.order);
      this.sheet = offered.opens ?? "";
    }
    this.redraw();
  }

  /** @param {Offered} offered */
  #spend(offered) {
    this.#spent = offered;
    setTimeout(() => {
      if (this.#spent === offered) this.#spent = null;
      this.redraw();
    }, SPENT_MILLISECONDS);
  }

  /**
   * @param {Offered} offered
   * @param {Record<string, any>} [options]
   */
  button(offered, options) {
    const { label, icon, kind } = offered;
    return button(label, () => this.press(offered), { key: label, icon, kind, ...options });
  }

  /** @param {Offered} offered */
  iconButton(offered) {
    return iconButton(offered.icon ?? "forward", offered.label, () => this.press(offered));
  }

  /** @param {Offered[]} buttons */
  footButtons(buttons) {
    const each = (/** @type {Offered} */ offered) =>
      this.footButton(offered.label, () => this.press(offered), {
        kind: offered.kind,
        disabled: offered === this.#spent,
      });
    return buttons.length > 0 && h("div.buttons.foot", null, buttons.map(each));
  }

  /** Asks whether a grave button was meant. */
  doubt() {
    const offered = this.#inDoubt;
    if (!offered) return null;
    const onclose = () => {
      this.#inDoubt = null;
      this.redraw();
    };
    const goAhead = () => {
      this.#inDoubt = null;
      this.press({ ...offered, asks: "" });
    };
    return dialog(
      { key: "doubt", title: offered.label, onclose, closeLabel: this.label("close") },
      h("p", null, offered.asks),
      h(
        "div.buttons",
        null,
        button(this.label("cancel"), onclose),
        button(offered.label, goAhead, { kind: "danger" }),
      ),
    );
  }
}

/**
 * A small button beside "Confirm", with its word under its icon.
 * @param {IconName} icon
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Record<string, any>} [options]
 */
export function tool(icon, label, onclick, options) {
  return button(label, onclick, { key: icon, icon, kind: "quiet tool", ...options });
}
