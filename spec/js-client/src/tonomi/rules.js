// What the rules of every Tonomi game have in common. Rules see only public state, and have no cryptography.

/** @import { Header } from '../record/header.js' */
/** @import { Bag } from './bag.js' */
/** @import { Placement } from './table.js' */
/** @import { Tile } from './tiles.js' */

/**
 * @typedef {{verb: string, tile: Tile | null, put: Placement[], target: number | null}} Move
 * @typedef {{holds?: Tile[], lacks?: Tile[]}} Claim
 * @typedef {{tile?: true, put?: 'one' | 'some', target?: true}} Parts The parts of a move that a verb uses.
 */

/** @type {(verb: string, parts?: Partial<Move>) => Move} */
export const moveOf = (verb, parts) => ({ verb, tile: null, put: [], target: null, ...parts });

export class Rules {
  /** @type {Record<string, Parts>} */
  verbs = {};
  /** By seat, once the game is decided. @type {number[] | null} */
  scores = null;

  /** @param {Bag} bag @param {Header} header */
  constructor(bag, header) {
    this.bag = bag;
    this.options = header.options;
    this.seats = header.seats.length;
    this.mover = bag.order[0];
  }

  get nextSeat() {
    return (this.mover + 1) % this.seats;
  }

  /** The mover's. */
  get hand() {
    return this.bag.hands[this.mover];
  }

  drawIntoHand() {
    this.bag.draw(this.options.get('open-draws') ? 'open' : 'deal', this.mover);
  }

  // ── What each game fills in ──

  /** Asks for the first draws. */
  setUp() {}

  /** Takes a tile that has been turned up. @param {Tile} _tile */
  turnedUp(_tile) {}

  /** Step 4 of a move: the game's own checks, which change nothing. @param {Move} _move @returns {Claim} */
  claim(_move) {
    return {};
  }

  /** The effect of a move. @param {Move} _move @param {number[]} _slots those that its entry names */
  play(_move, _slots) {}

  /**
   * Moves to try with these tiles in hand, the bot's favourite first. At least one is legal.
   * @param {Tile[]} _tiles @returns {Move[]}
   */
  candidates(_tiles) {
    return [];
  }
}
