// Tiles, from the stamps that the program draws. A stamp points up, and has its centre on (0, 0).

import { h } from "../dom.js";

/** @import { State } from "../shell.js" */

/**
 * A tile by itself, as in a hand or a sentence.
 * @param {State} state
 * @param {string} tile
 */
export function looseTile(state, tile) {
  const props = { key: tile, viewBox: "-53 -61 106 93", role: "img", "aria-label": tile };
  return h("svg.loose.tiles", props, h("g", { drawing: state[`tile.${tile}`] ?? "" }));
}

/**
 * A line of the move list.
 * @param {State} state
 * @param {{text: string, tiles?: string[], mark?: string}} line
 */
export function toldLine(state, { text, tiles = [], mark }) {
  return [
    h("span", null, text),
    " ",
    tiles.map((tile) => looseTile(state, tile)),
    " ",
    mark && h("small.badge", null, mark),
  ];
}

/**
 * The props that lay something on a board. Its letters are turned back by the same angle.
 * @param {{x: number, y: number, angle: number}} pose
 */
export function posed({ x, y, angle }) {
  return { transform: `translate(${x} ${y}) rotate(${angle})`, vars: { "--angle": `${angle}deg` } };
}
