// The page itself: it opens the link, and lets the screen that the state names draw that state.
//
// A screen is a folder with a style.css and a main.js. The module exports `open(page)`, which
// gives a `Screen`.

import { h, render } from "./dom.js";
import { openLink, Refusal, saveFile } from "./link/link.js";
import { fetched } from "./loading.js";
import { button, field, form, toast } from "./widgets.js";

/** @typedef {Record<string, any>} State The latest of each part that the program has sent. */

/**
 * @typedef {object} Screen
 * @property {(state: State) => import("./dom.js").Child} view describes all of it
 * @property {() => void} [close] is called when another screen takes its place
 */

/**
 * @typedef {object} Page What a screen is given.
 * @property {State} state
 * @property {(order: object) => Promise<any>} send gives the reply. A refusal is shown, and gives
 *   null. A reply's file is saved.
 * @property {(order: object) => Promise<any>} request gives the reply, or else `{refused}`
 * @property {() => void} redraw for when the screen's own variables have changed
 * @property {(name: string) => string} label one of the part `labels`
 */

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
const linkNotice = /** @type {HTMLElement} */ (document.getElementById("link"));

/** @type {{name: string, screen?: Screen}} */
let shown = { name: "" };
/** @type {HTMLLinkElement | undefined} */
let screenStyle;

/** @type {Page} */
const page = {
  state: {},
  async request(order) {
    try {
      const reply = await link.send(order);
      if (!(reply instanceof File)) return reply ?? {};
      saveFile(reply);
      return {};
    } catch (error) {
      if (error instanceof Refusal) return { refused: error.message };
      throw error;
    }
  },
  async send(order) {
    const reply = await page.request(order);
    if (reply.refused === undefined) return reply;
    toast(reply.refused, { grave: true });
    return null;
  },
  redraw() {
    if (shown.screen) render(root, shown.screen.view(page.state));
  },
  label: (name) => page.state.labels?.[name] ?? name,
};

const link = openLink({
  onState(parts) {
    page.state = parts;
    if (parts.screen === shown.name) page.redraw();
    else void show(parts.screen);
  },
  onLink(status) {
    const isLost = status.state === "lost";
    document.body.classList.toggle("unlinked", isLost);
    render(linkNotice, isLost && h("p", null, status.message));
    if (status.state === "refused" || status.state === "dismissed") shutOut(status);
  },
});

/** @param {string} name */
async function show(name) {
  const next = replaceScreen(name);
  const script = fetched(import(`./${name}/main.js`));
  const [module, style] = await Promise.all([script, loadStyle(name)]);
  if (shown !== next) return style.remove();
  render(root);
  screenStyle?.remove();
  screenStyle = style;
  style.media = "all";
  next.screen = module.open(page);
  page.redraw();
  scrollTo(0, 0);
}

/** @param {string} name */
function replaceScreen(name) {
  shown.screen?.close?.();
  shown = { name };
  return shown;
}

/**
 * Say why this page is not let in, and take a code if one would help.
 * @param {import("./link/link.js").LinkStatus} status
 */
function shutOut({ message, takesCode, codeForm }) {
  replaceScreen("");
  const enter = (/** @type {Record<string, string>} */ { code = "" }) => {
    if (location.hash === `#${code}`) location.reload();
    else location.hash = code;
  };
  const asking =
    takesCode &&
    codeForm &&
    form(
      enter,
      null,
      field(codeForm.field, { name: "code", inputmode: "numeric", required: true }),
      button(codeForm.go, null, { kind: "primary" }),
    );
  const said = h("p", { role: "alert" }, message);
  render(root, h("main.column.centred", null, h("h1", null, "Toprench"), said, asking));
}

/**
 * A screen's stylesheet, which does not apply yet. Screens use the same names for different things.
 * @param {string} name
 * @returns {Promise<HTMLLinkElement>}
 */
function loadStyle(name) {
  return new Promise((loaded) => {
    const style = document.createElement("link");
    Object.assign(style, { rel: "stylesheet", href: `${name}/style.css`, media: "print" });
    style.onload = style.onerror = () => loaded(style);
    document.head.append(style);
  });
}
