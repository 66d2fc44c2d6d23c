// The start page. The program keeps a stack of views, and names the kind of the one in front.

import { h } from "../dom.js";
import { iconButton, spinner, toast } from "../widgets.js";
import { formView, gamesView } from "./choosing.js";
import { homeView, nameView } from "./home.js";
import { codeView } from "./joining.js";
import { matchesView, matchView } from "./matches.js";
import { oracleView, reviewView, rulesView, standingsView, statisticsView } from "./reading.js";

/** @typedef {import("../dom.js").Child} Child */

/**
 * @typedef {object} Context What a view is given.
 * @property {(order: object) => Promise<any>} send gives the reply, or null for a refusal, which
 *   it shows
 * @property {(order: object) => Promise<any>} request gives the reply, or else `{refused}`
 * @property {() => void} redraw
 * @property {(name: string) => string} label
 */

/** @typedef {(context: Context) => (content: any) => Child} View It is called when it opens. */

/** @type {Record<string, View>} */
const VIEWS = {
  code: codeView,
  form: formView,
  games: gamesView,
  home: homeView,
  match: matchView,
  matches: matchesView,
  name: nameView,
  oracle: oracleView,
  review: reviewView,
  rules: rulesView,
  standings: standingsView,
  statistics: statisticsView,
};

/**
 * @param {import("../shell.js").Page} page
 * @returns {import("../shell.js").Screen}
 */
export function open(page) {
  /** @type {{at: number, describe?: (content: any) => Child}} */
  let front = { at: NaN };

  const back = () => page.send({ do: "back", at: front.at });
  // The browser's history has one entry of ours while there is a view to go back to.
  const popped = () => {
    if (page.state.view.depth && !history.state?.deep) void back();
  };
  const pressed = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) void back();
  };
  addEventListener("popstate", popped);
  addEventListener("keydown", pressed);

  return {
    view({ view, content, work }) {
      if (view.at !== front.at) {
        front = { at: view.at, describe: VIEWS[view.kind]?.(contextAt(page, view.at)) };
        if (view.depth && !history.state?.deep) history.pushState({ deep: true }, "");
      }
      const isEmpty = Object.keys(content).length === 0;
      const backButton = view.depth > 0 && iconButton("back", page.label("back"), back);
      return h(
        "main.start.column",
        { key: view.at, class: `at-${view.kind}`, tabindex: -1, created: enter },
        view.kind !== "home" && h("div.heading", null, backButton, h("h1", null, view.title)),
        view.problem && h("p.callout.grave", { role: "alert" }, view.problem),
        work && working(work),
        !isEmpty && front.describe?.(content),
      );
    },
    close() {
      removeEventListener("popstate", popped);
      removeEventListener("keydown", pressed);
    },
  };
}

/**
 * @param {import("../shell.js").Page} page
 * @param {number} at the number of the view, which each of its orders names
 * @returns {Context}
 */
function contextAt(page, at) {
  const noted = (/** @type {any} */ reply) => {
    // A form's own note stands under its fields.
    if (reply?.note && !reply.fields) toast(reply.note);
    return reply;
  };
  return {
    send: (order) => page.send({ ...order, at }).then(noted),
    request: (order) => page.request({ ...order, at }).then(noted),
    redraw: page.redraw,
    label: page.label,
  };
}

/** @param {HTMLElement} main */
function enter(main) {
  scrollTo(0, 0);
  /** @type {HTMLElement} */ (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
}

/** @param {[string, number]} work what is being done, and the percentage of it that is */
function working([label, percent]) {
  const bar = h("progress", { max: 100, value: percent, "aria-label": label });
  return h("div.working", null, h("p.inline", { role: "status" }, spinner(), label), bar);
}
