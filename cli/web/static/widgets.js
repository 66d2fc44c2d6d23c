// The controls that every screen is made of. app.css gives them their look.

import { classes, h, render } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Props} Props */
/** @typedef {import("./icons.js").IconName} IconName */

const TOAST_MILLISECONDS = 3000;
const MILLISECONDS_A_LETTER = 45;

/**
 * A button. Its `kind` is "primary" (one on a screen), "quiet" or "danger". With no `onclick` it
 * submits its form. A `disabled` one keeps the focus, and does nothing.
 * @param {Child} label
 * @param {(() => unknown) | null} onclick
 * @param {Props & {kind?: string, icon?: IconName, disabled?: boolean}} [options]
 */
export function button(label, onclick, { kind, icon: name, disabled, ...props } = {}) {
  const attributes = {
    type: onclick ? "button" : "submit",
    class: kind,
    "aria-disabled": disabled || null,
    onclick: (/** @type {Event} */ event) => (disabled ? event.preventDefault() : onclick?.()),
  };
  return h("button.btn", { ...attributes, ...props }, name && icon(name), label);
}

/**
 * A button that shows only its icon.
 * @param {IconName} name
 * @param {string} label
 * @param {(() => unknown) | null} onclick
 * @param {Props} [options] as for `button`
 */
export function iconButton(name, label, onclick, options = {}) {
  const named = { "aria-label": label, title: label, key: name };
  return button("", onclick, { kind: "quiet", icon: name, ...named, ...options });
}

/**
 * A text box with its label, and under it a `note` or an `error`. Other props go to the input.
 * @param {string} label
 * @param {Props & {name: string, note?: string, error?: string}} options
 */
export function field(label, { note, error, ...props }) {
  const id = `field-${props.name}`;
  const under = error || note;
  const aria = { "aria-invalid": error ? true : null, "aria-describedby": under && `${id}-note` };
  return h(
    "div.field",
    { key: id },
    h("label", { for: id }, label),
    h("input", { id, type: "text", autocomplete: "off", ...aria, ...props }),
    under && h("p.note", { id: `${id}-note`, class: error && "error" }, under),
  );
}

/**
 * One of a few values, side by side.
 * @template T
 * @param {string} label
 * @param {{name: string, value: T, options: {value: T, label: Child}[], note?: string,
 *   onchange: (value: T) => unknown}} options
 */
export function choice(label, { name, value, options, note, onchange }) {
  const radios = options.map((option) => {
    const checked = option.value === value;
    const input = h("input", {
      type: "radio",
      name,
      checked,
      onchange: () => onchange(option.value),
    });
    return h("label", { key: String(option.value) }, input, h("span", null, option.label));
  });
  return h(
    "fieldset.field",
    { key: name },
    h("legend", null, label),
    h("div.segments", null, radios),
    note && h("p.note", null, note),
  );
}

/**
 * A switch.
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onchange
 * @param {string} [note]
 */
export function toggle(label, checked, onchange, note) {
  const changed = (/** @type {any} */ event) => onchange(event.target.checked);
  return h(
    "label.toggle",
    { key: label },
    h("span", null, label, note && h("small.note", null, note)),
    h("input", { type: "checkbox", role: "switch", checked, onchange: changed }),
  );
}

/**
 * A form, whose named fields are handed over when it is submitted.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} onsubmit
 * @param {Props | null} props
 * @param {...Child} children
 */
export function form(onsubmit, props, ...children) {
  const submitted = (/** @type {any} */ event) => {
    event.preventDefault();
    onsubmit(/** @type {any} */ (Object.fromEntries(new FormData(event.target))), event.target);
  };
  return h("form", { class: "stack", ...props, onsubmit: submitted }, children);
}

/**
 * A modal sheet, open for as long as it is described. Without `onclose` it must be answered.
 * @param {{key: string, title: string, onclose?: () => unknown, closeLabel?: string,
 *   grave?: boolean}} options
 * @param {...Child} children
 */
export function dialog({ key, title, onclose, closeLabel = "", grave }, ...children) {
  const props = {
    key,
    class: classes({ grave }),
    "aria-label": title,
    tabindex: -1,
    updated: (/** @type {HTMLDialogElement} */ element) => {
      if (element.open) return;
      element.showModal();
      // A key that was meant for the page behind must not press a button here.
      (element.querySelector("input[autofocus]") ?? /** @type {any} */ (element)).focus();
    },
    oncancel: (/** @type {Event} */ event) => {
      event.preventDefault();
      onclose?.();
    },
    onclose: (/** @type {any} */ event) => event.target.isConnected && event.target.showModal(),
    onclick: (/** @type {Event} */ event) => event.target === event.currentTarget && onclose?.(),
  };
  const close = onclose && iconButton("close", closeLabel, onclose);
  const heading = h("div.heading", null, h("h2", null, title), close);
  return h("dialog.sheet", props, h("div.stack", null, heading, children));
}

/**
 * SVG that the program has drawn.
 * @param {string} markup
 * @param {Props} [props]
 */
export function drawing(markup, props) {
  return h("span.drawing", { ...props, drawing: markup });
}

/** Three tiles that fade in turn, to show that something is awaited. */
export function spinner() {
  return h("span.spinner", { "aria-hidden": true }, h("i"), h("i"), h("i"));
}

let toastTimer = 0;

/**
 * Say something in passing. A `grave` one says why an order was refused.
 * @param {string} text
 * @param {{grave?: boolean}} [options]
 */
export function toast(text, { grave } = {}) {
  const holder = /** @type {HTMLElement} */ (document.getElementById("toast"));
  render(holder, h("p", { key: text, class: classes({ grave }) }, text));
  // Shown afresh, it lies above any dialog.
  holder.hidePopover?.();
  holder.showPopover?.();
  clearTimeout(toastTimer);
  const lasts = TOAST_MILLISECONDS + MILLISECONDS_A_LETTER * text.length;
  toastTimer = setTimeout(() => render(holder), lasts);
}

/**
 * Say something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  const holder = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  holder.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (holder.childElementCount > 5) holder.firstElementChild?.remove();
}
