// A tile move in the making: the tile that is picked, and the place and turn that are tried.

/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Way One legal way to put a tile down.
 * @property {string} option
 * @property {string} board
 * @property {string} tile
 * @property {number} x
 * @property {number} y
 * @property {number} angle
 * @property {string} spot the same for each turn of a tile on one place
 */
/** @typedef {{option: string, tile: string | null, label: string}} Action */

export class TileMove {
  /** @type {string | null} */
  tile = null;
  /** @type {Way | null} */
  tried = null;
  /** @type {{way: Way, over: object} | null} It stays in view until the position has it. */
  #sent = null;
  /** @type {Way[]} */
  #ways = [];
  /** @type {any} */
  #choice = null;
  /** @type {object | null} */
  #answered = null;
  #hinted = 0;
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** Take the latest state. */
  follow() {
    const { choice, hint, hand = [] } = this.#table.state;
    if (choice !== this.#choice) {
      const isSameQuestion = choice && choice.asked === this.#choice?.asked;
      this.#choice = choice;
      this.#ways = (choice?.ways ?? []).map(readWay);
      this.tried =
        this.#ways.find((way) => isSameQuestion && way.option === this.tried?.option) ?? null;
      if (!isSameQuestion) this.tile = choice && hand.length === 1 ? hand[0].tile : null;
    }
    if (hint && hint.number !== this.#hinted) {
      this.#hinted = hint.number;
      this.tried = this.#ways.find((way) => way.option === hint.option) ?? null;
      this.tile =
        (this.tried ?? this.#actions.find((each) => each.option === hint.option))?.tile ?? null;
    }
  }

  /** Whether a move is awaited, and has not been sent. */
  get isOpen() {
    return Boolean(this.#choice) && this.#choice !== this.#answered;
  }

  /** @returns {Action[]} */
  get #actions() {
    return this.#choice?.actions ?? [];
  }

  /** The moves that put nothing down: those of the picked tile, and those of no tile. */
  get actions() {
    return this.isOpen ? this.#actions.filter(({ tile }) => !tile || tile === this.tile) : [];
  }

  /** Where the picked tile can go. */
  get ways() {
    return this.isOpen ? this.#ways.filter((way) => way.tile === this.tile) : [];
  }

  /** One way for each place that is lit. */
  get spots() {
    return [...new Map(this.ways.reverse().map((way) => [way.spot, way])).values()].reverse();
  }

  /** The turns of the tile that is tried, on its place. */
  get turns() {
    return this.ways.filter((way) => way.spot === this.tried?.spot);
  }

  /** The tile to show on a board, though it is not in the position. */
  get preview() {
    if (this.#sent && this.#sent.over === this.#table.state.tiles) return this.#sent.way;
    return this.isOpen ? this.tried : null;
  }

  /** Whether any tile at all can be put down. */
  get canPlace() {
    return this.isOpen && this.#ways.length > 0;
  }

  /** Whether there is more than one thing to do. */
  get hasChoice() {
    return this.#ways.length + this.#actions.length > 1;
  }

  /** @param {string} tile */
  fits(tile) {
    return this.isOpen && this.#ways.some((way) => way.tile === tile);
  }

  /** @param {string} tile */
  canUse(tile) {
    return this.fits(tile) || this.#actions.some((action) => action.tile === tile);
  }

  /** @param {string | null} tile */
  pick(tile) {
    if (tile !== this.tile) this.tried = null;
    this.tile = tile;
    this.#table.redraw();
  }

  /** @param {string} spot The one that is tried already gets the tile's next turn. */
  tap(spot) {
    this.#tryNext(
      this.ways.filter((way) => way.spot === spot),
      1,
    );
  }

  /** @param {number} by steps through every place and turn */
  step(by) {
    this.#tryNext(this.ways, by);
  }

  /**
   * @param {Way[]} ways
   * @param {number} by
   */
  #tryNext(ways, by) {
    const at = ways.findIndex((way) => way === this.tried);
    this.tried = ways.at(at < 0 ? 0 : (at + by) % ways.length) ?? null;
    this.#table.redraw();
  }

  /**
   * @param {string} label
   * @param {Way | Action} chosen
   */
  async send(label, chosen) {
    const { asked } = this.#choice;
    this.#answered = this.#choice;
    this.#sent = "spot" in chosen ? { way: chosen, over: this.#table.state.tiles } : null;
    const reply = this.#table.commit(label, { do: "pick", asked, option: chosen.option });
    this.#table.redraw();
    if (await reply) return;
    this.#answered = null;
    this.#sent = null;
    this.#table.redraw();
  }
}

/**
 * @param {[string, string, string, number, number, number]} sent
 * @returns {Way}
 */
function readWay([option, board, tile, x, y, angle]) {
  return { option, board, tile, x, y, angle, spot: `${board} ${x} ${y}` };
}
