// The page itself: it opens the link, and lets the screen that the state names draw that state.
//
// A screen is a folder with a style.css and a main.js. The module exports `open(page)`, which
// gives a `Screen`.

import { h, render } from "./dom.js";
import { openLink } from "./link/link.js";
import { toast } from "./widgets.js";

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
 * @property {(order: object) => Promise<any>} request gives the reply or `{refused}`, and shows nothing
 * @property {() => void} redraw for when the screen's own variables have changed
 * @property {(name: string) => string} label one of the part `labels`
 */

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));

/** @type {{name: string, screen?: Screen, sheet?: HTMLElement}} */
let shown = { name: "" };

/** @type {Page} */
const page = {
  state: {},
  request: (order) => link.send(order),
  async send(order) {
    const reply = await page.request(order);
    if (reply?.refused) {
      toast(reply.refused, { grave: true });
      return null;
    }
    return reply ?? {};
  },
  redraw() {
    if (shown.screen && shown.name === page.state.screen) render(root, shown.screen.view(page.state));
  },
  label: (name) => page.state.labels?.[name] ?? name,
};

const link = openLink({
  onState(parts) {
    page.state = { ...page.state, ...parts };
    if (page.state.screen === shown.name) page.redraw();
    else void show(page.state.screen);
  },
  onLink(status) {
    document.body.classList.toggle("unlinked", status !== "up");
    const notice = status !== "up" && h("p", null, page.label("lost"));
    render(/** @type {HTMLElement} */ (document.getElementById("link")), notice);
  },
});

/** @param {string} name */
async function show(name) {
  shown.screen?.close?.();
  /** @type {typeof shown} */
  const next = { name };
  shown = next;
  const [module] = await Promise.all([import(`./${name}/main.js`), loadStyle(`${name}/style.css`)]);
  if (shown !== next) return;
  render(root);
  next.screen = module.open(page);
  page.redraw();
  scrollTo(0, 0);
}

/** @param {string} href */
function loadStyle(href) {
  if (document.querySelector(`link[href="${href}"]`)) return;
  return new Promise((onload) => {
    const sheet = { rel: "stylesheet", href, onload, onerror: onload };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
}
