// Playing a tile game: the cloth, the hand, and the buttons under it.

import { classes, h } from "../dom.js";
import { Cloth } from "./cloth.js";
import { drag } from "./drag.js";
import { looseTile } from "./stamps.js";
import { tool } from "./table.js";
import { TileMove } from "./tile-move.js";

/** @import { Table } from "./table.js" */

// A hand of more tiles than this has two rows: on a phone, and on anything larger.
const TILES_IN_A_ROW = 7;
const TILES_IN_A_WIDE_ROW = 12;

export class TilePlay {
  #table;
  #move;
  #cloth;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#move = new TileMove(table);
    this.#cloth = new Cloth(table, this.#move);
  }

  follow() {
    this.#move.follow();
  }

  stage() {
    return this.#cloth.view();
  }

  controls() {
    return [
      h("p.prompt", null, this.#prompt()),
      this.#hand(),
      h("div.actions", null, this.#buttons()),
    ];
  }

  /**
   * Left and right pick a tile. Up and down try each of its places, and Enter then confirms.
   * @param {string} key
   */
  press(key) {
    const move = this.#move;
    const by = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
    if (!move.isOpen) return false;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      /** @type {string[]} */
      const held = this.#table.state.hand.map((/** @type {any} */ each) => each.tile);
      const usable = held.filter((tile) => move.canUse(tile));
      const at = usable.indexOf(move.tile ?? "");
      move.pick(usable.at(at < 0 ? 0 : (at + by) % usable.length) ?? null);
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      move.step(by);
    } else {
      return false;
    }
    return true;
  }

  #prompt() {
    const { state, label } = this.#table;
    const move = this.#move;
    if (!move.isOpen) return "";
    const isHinted = [move.tried, ...move.actions].some(
      (each) => each?.option === state.hint?.option,
    );
    if (state.hint && isHinted) return state.hint.text;
    if (move.tried) return label(move.turns.length > 1 ? "turn-how" : "ready");
    if (move.ways.length > 0) return label("pick-place");
    return move.tile && move.canPlace && !move.canUse(move.tile)
      ? label("no-place")
      : state.choice.prompt;
  }

  #hand() {
    const { state, label } = this.#table;
    const move = this.#move;
    if (state.tiles.isPile) return null;
    const tiles = state.hand.map((/** @type {{tile: string, note: string}} */ { tile, note }) => {
      const props = {
        key: tile,
        type: "button",
        class: classes({
          placeable: move.fits(tile),
          idle: move.isOpen && !move.canUse(tile),
          gone: move.preview?.tile === tile,
        }),
        "aria-label": `${label("tile")} ${tile} ${note}`.trim(),
        "aria-pressed": move.isOpen && tile === move.tile,
        "aria-disabled": !move.isOpen || null,
        onclick: () => move.isOpen && move.pick(tile),
        onpointerdown: (/** @type {PointerEvent} */ event) =>
          move.isOpen &&
          drag(event, { start: () => move.pick(tile), drop: (x, y) => this.#cloth.tapAt(x, y) }),
      };
      return h("button.held", props, looseTile(state, tile), note && h("small", null, note));
    });
    const inARow = innerWidth >= 600 && innerHeight >= 544 ? TILES_IN_A_WIDE_ROW : TILES_IN_A_ROW;
    const rows = tiles.length > inARow ? 2 : 1;
    const vars = { "--across": Math.max(Math.ceil(tiles.length / rows), 1) };
    const mixed = state.hand.some(
      (/** @type {any} */ { tile }) => move.canUse(tile) && !move.fits(tile),
    );
    const scrolls = tiles.length > 2 * inARow;
    return h(
      "div.rack",
      {
        role: "group",
        "aria-label": label("hand"),
        vars,
        class: classes({ scrolls, mixed, "two-rows": rows === 2 }),
      },
      tiles,
    );
  }

  #buttons() {
    const table = this.#table;
    const { state, label } = table;
    const move = this.#move;
    const { tried, actions } = move;
    const { asked, canUndo, mayHint } = move.isOpen ? state.choice : /** @type {any} */ ({});
    // With no tile to put down, the first of the other moves takes the place of "Confirm".
    const lead =
      move.ways.length > 0 || (move.canPlace && !move.tile && !canUndo) ? null : actions[0];
    const others = actions.map((action) => {
      const options = { kind: action === lead ? "primary" : "" };
      return table.footButton(action.label, () => move.send(action.label, action), options);
    });
    const confirm = table.footButton(
      label("confirm"),
      () => tried && move.send(label("confirm"), tried),
      {
        kind: "primary",
        disabled: !tried || !move.isOpen,
      },
    );
    return [
      canUndo && tool("undo", label("undo"), () => table.page.send({ do: "undo", asked })),
      mayHint &&
        move.hasChoice &&
        tool("hint", label("hint"), () => table.page.send({ do: "hint", asked })),
      move.turns.length > 1 && tool("turn", label("turn"), () => tried && move.tap(tried.spot)),
      lead ? others.reverse() : [others, confirm],
    ];
  }
}
