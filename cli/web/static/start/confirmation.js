// A button whose order cannot be undone, and the question that it asks first.

import { h } from "../dom.js";
import { button, dialog } from "../widgets.js";

/**
 * @param {import("./main.js").Context} context
 * @param {string} name the label of the button, and of the question
 * @param {object} order
 */
export function confirmation({ send, redraw, label }, name, order) {
  let isAsked = false;

  const ask = (/** @type {boolean} */ asked) => () => {
    isAsked = asked;
    redraw();
  };

  const confirmed = () => {
    ask(false)();
    return send(order);
  };

  return {
    /** @param {Parameters<typeof button>[2]} [options] */
    button: (options) => button(label(name), ask(true), { key: name, kind: "danger", ...options }),

    /** @param {string} text */
    question: (text) =>
      isAsked &&
      dialog(
        { key: name, title: label(name), onclose: ask(false), closeLabel: label("close"), grave: true },
        h("p", null, text),
        h("div.buttons", null, button(label("cancel"), ask(false)), button(label(name), confirmed, { kind: "danger" })),
      ),
  };
}
