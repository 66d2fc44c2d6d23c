// The cloth of a tile game: its boards, with their tiles and the places that are lit.

import { h, remembered } from "../dom.js";
import { iconButton } from "../widgets.js";
import { Camera, viewBox } from "./camera.js";
import { looseTile, posed } from "./stamps.js";

/** @import { Table } from "./table.js" */
/** @import { TileMove, Way } from "./tile-move.js" */
/** @typedef {[tile: string, x: number, y: number, angle: number, mark: string]} Laid */
/** @typedef {{name: string, title: string, tiles: Laid[]}} Board */

// In a board's units: from a tile's centre to its corners, and to those of its neighbours.
const TO_CORNER = 60;
const TO_NEIGHBOURS = 118;
// A tap this near to a lit place is meant for it, however small the tiles are.
const REACH_PIXELS = 30;
const GLIMPSE_MILLISECONDS = 2000;

export class Cloth {
  #camera;
  /** @type {string[]} Another's open draw, which lingers however soon the next move comes. */
  #glimpse = [];
  #glimpsedAt = 0;
  #table;
  #move;

  /**
   * @param {Table} table
   * @param {TileMove} move
   */
  constructor(table, move) {
    this.#table = table;
    this.#move = move;
    this.#camera = new Camera(table.redraw);
  }

  view() {
    const { state, label } = this.#table;
    const { tiles } = state;
    /** @type {Board[]} */
    const boards = [...tiles.boards];
    const isMissing = (/** @type {Way} */ way) => boards.every(({ name }) => name !== way.board);
    const opening = [...this.#move.spots, this.#move.preview].find((way) => way && isMissing(way));
    if (opening) boards.push({ name: opening.board, title: label("new-limbo"), tiles: [] });
    const rows = [...tiles.rows, ...this.#glimpseRows()].map((row) =>
      h(
        "li",
        null,
        row.label,
        row.tiles.map((/** @type {string} */ tile) => looseTile(state, tile)),
      ),
    );
    return h(
      "div.cloth",
      { onclick: (/** @type {MouseEvent} */ event) => this.tapAt(event.clientX, event.clientY) },
      h("ul.beside", null, rows),
      tiles.isTable ? boards.map((board) => this.#large(board)) : this.#small(boards),
      tiles.caption && !opening && h("p.caption", null, tiles.caption),
      this.#camera.isMoved &&
        iconButton("fit", label("fit"), () => this.#camera.refit(), { kind: "refit" }),
    );
  }

  /**
   * Try the lit place that is nearest to a point of the screen, if one is near.
   * @param {number} x
   * @param {number} y
   */
  tapAt(x, y) {
    if (!document.elementFromPoint(x, y)?.closest(".cloth svg")) return;
    let nearest = { spot: "", distance: Infinity };
    for (const element of document.querySelectorAll(".spot")) {
      const centre = /** @type {SVGGraphicsElement} */ (element).getScreenCTM();
      if (!centre) continue;
      const distance = Math.hypot(centre.e - x, centre.f - y);
      const reach = Math.max(REACH_PIXELS, TO_CORNER * Math.hypot(centre.a, centre.b));
      if (distance < reach && distance < nearest.distance) {
        nearest = { spot: element.getAttribute("data-spot") ?? "", distance };
      }
    }
    if (nearest.spot) this.#move.tap(nearest.spot);
  }

  #glimpseRows() {
    const { glimpse } = this.#table.state.tiles;
    if (glimpse.length > 0 && String(glimpse) !== String(this.#glimpse)) {
      this.#glimpse = glimpse;
      this.#glimpsedAt = performance.now();
      setTimeout(this.#table.redraw, GLIMPSE_MILLISECONDS + 50);
    } else if (!glimpse.length && performance.now() - this.#glimpsedAt > GLIMPSE_MILLISECONDS) {
      this.#glimpse = [];
    }
    return this.#glimpse.length
      ? [{ label: this.#table.label("glimpse"), tiles: this.#glimpse }]
      : [];
  }

  /** @param {Board} board */
  #large(board) {
    const { ground, finale, hand } = this.#table.state;
    // Tiles start at about the size of a thumb, and at twice that on a large screen.
    const least = Math.min(Math.max(Math.min(innerWidth, innerHeight) / 1.35, 360), 800);
    const margin = hand && !finale ? TO_NEIGHBOURS : TO_CORNER + 20;
    const fitted = around(board.tiles, margin, least, ground.reach);
    const lines = [0, 60, 120].map((angle) =>
      h("path", { d: ground.lines, transform: `rotate(${angle})` }),
    );
    return h(
      "svg.board.large.tiles",
      { role: "group", "aria-label": board.title, ...this.#camera.props(fitted) },
      ground.outline && h("g.hexagon", null, h("polygon", { points: ground.outline }), lines),
      this.#contents(board),
    );
  }

  /** @param {Board[]} all */
  #small(all) {
    // With a tile picked, only those that it can join: each is then larger, and in sight.
    const open = all.filter(({ name }) => this.#move.spots.some((way) => way.board === name));
    const boards = open.length > 0 ? open : all;
    const cards = boards.map((board) => {
      const isOnly = boards.length === 1 && this.#move.canPlace;
      const lit = this.#move.spots.filter((way) => way.board === board.name);
      /** @type {Laid[]} */
      const held = [
        ...board.tiles,
        ...lit.map((way) => /** @type {Laid} */ (["", way.x, way.y, 0, ""])),
      ];
      const least = this.#table.state.tiles.isPile ? 0 : 200;
      const box = isOnly ? around(board.tiles, TO_NEIGHBOURS, 300) : around(held, TO_CORNER, least);
      const props = { viewBox: viewBox(box), role: "group", "aria-label": board.title };
      return h(
        "li",
        { key: board.name },
        h("svg.board.tiles", props, this.#contents(board)),
        h("p", { "aria-hidden": true }, board.title),
      );
    });
    const across = Math.ceil(Math.sqrt(boards.length));
    const props = {
      vars: { "--across": Math.max(across, 1) },
      tabindex: boards.length > 3 ? 0 : null,
    };
    return h("ul.boards", props, cards);
  }

  /** @param {Board} board */
  #contents(board) {
    const { state } = this.#table;
    const points = state.ground.tile;
    const preview = this.#move.preview;
    const spots = this.#move.spots.filter((way) => way.board === board.name);
    return [
      remembered(board, () => this.#laid(board)),
      h(
        "g.spots",
        null,
        spots.map((way, at) => this.#spot(way, `${at + 1}/${spots.length}`)),
      ),
      preview?.board === board.name &&
        h(
          "g.preview",
          { key: preview.spot, ...posed(preview) },
          h("g", { drawing: state[`tile.${preview.tile}`] }),
          h("polygon", { points }),
        ),
    ];
  }

  /** @param {Board} board */
  #laid(board) {
    const { state } = this.#table;
    const tiles = board.tiles.map(([tile, x, y, angle, mark]) => {
      const stamp = h("g", {
        drawing: state[`tile.${tile}`],
        class: mark === "latest" && "arriving",
      });
      return h("g", { key: tile, ...posed({ x, y, angle }) }, stamp);
    });
    const marks = board.tiles
      .filter((laid) => laid[4])
      .map(([tile, x, y, angle, mark]) =>
        h("polygon.mark", {
          key: tile,
          class: mark,
          points: state.ground.tile,
          ...posed({ x, y, angle }),
        }),
      );
    const named = { role: "img", "aria-label": board.tiles.map(([tile]) => tile).join(" ") };
    return h("g.laid", tiles.length ? named : null, tiles, marks);
  }

  /**
   * @param {Way} way
   * @param {string} number
   */
  #spot(way, number) {
    const props = {
      key: way.spot,
      "data-spot": way.spot,
      transform: posed(way).transform,
      role: "button",
      tabindex: 0,
      "aria-label": `${this.#table.label("spot")} ${number}`,
      "aria-pressed": way.spot === this.#move.tried?.spot,
      onclick: (/** @type {Event} */ event) => {
        event.stopPropagation();
        this.#move.tap(way.spot);
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.#move.tap(way.spot);
      },
    };
    return h(
      "g.spot",
      props,
      h("polygon", { points: this.#table.state.ground.tile }),
      h("circle", { r: 7 }),
    );
  }
}

/**
 * The box that holds these tiles and a margin, and no more than a board's `reach` from its centre.
 * @param {Laid[]} tiles
 * @param {number} margin
 * @param {number} least its width and height
 * @param {number[]} [reach]
 */
function around(tiles, margin, least, reach = []) {
  const span = (/** @type {1 | 2} */ axis) => {
    const centres = tiles.length ? tiles.map((laid) => laid[axis]) : [axis === 1 ? 0 : 58];
    const limit = (reach[axis - 1] ?? Infinity) + 12;
    const low = Math.max(Math.min(...centres) - margin, -limit);
    const high = Math.min(Math.max(...centres) + margin, limit);
    const size = Math.max(high - low, least);
    return { start: (low + high - size) / 2, size };
  };
  const [across, down] = [span(1), span(2)];
  return { x: across.start, y: down.start, width: across.size, height: down.size };
}
