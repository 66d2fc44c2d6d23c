// Small line drawings for buttons, on a square of 24.

import { h } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bot: "M6 9h12v10H6zM12 9V5M10 13v1M14 13v1M3 13v2M21 13v2",
  chat: "M4 5h16v11H10l-4 4v-4H4z",
  check: "M5 13l4 4L19 7",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18M12 7v5l3 2",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
  eye: "M2 12q10-13 20 0-10 13-20 0M12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M6 21V4h12l-3 4 3 4H6",
  forward: "M9 5l7 7-7 7",
  hint: "M9 16c0-2-3-3-3-7a6 6 0 0112 0c0 4-3 5-3 7zM10 20h4",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  menu: "M4 7h16M4 12h16M4 17h16",
  notebook: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  pause: "M9 5v14M15 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6M3 20c0-7 12-7 12 0M16 5c4 0 4 6 0 6M18 15q3 1 3 5",
  phone: "M7 3h10v18H7zM11 18h2",
  picture: "M3 5h18v14H3zM3 17l6-7 5 6 3-3 4 4",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  rules: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  send: "M4 12h15M13 6l6 6-6 6",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  turn: "M20 12a8 8 0 11-3-6.2M18 2v5h-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  warning: "M12 4l10 16H2zM12 10v4M12 17v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
