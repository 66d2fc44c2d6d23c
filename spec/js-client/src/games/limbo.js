// limbo.md: LIMBO-1, LIMBO-2, and a bot.

import { check, range } from '../basics.js';
import { tonomi } from '../tonomi/game.js';
import { Rules, moveOf } from '../tonomi/rules.js';
import { Table, pointsUp } from '../tonomi/table.js';

/** @import { Cell, Placement } from '../tonomi/table.js' */
/** @import { Tile } from '../tonomi/tiles.js' */

const FEWEST = 4;
const MOST = 6;
const NO_TILES = new Table(Infinity);

/** @param {Cell} cell */
export const cornersOf = ({ x, y }) =>
  pointsUp({ x, y }) ? [[x, y], [x + 1, y + 1], [x - 1, y + 1]] : [[x - 1, y], [x + 1, y], [x, y + 1]];

/** Whether all these cells share a corner. @param {Cell[]} cells */
function isFan(cells) {
  const corners = cells.map((cell) => cornersOf(cell).map(String));
  return corners[0].some((corner) => corners.every((others) => others.includes(corner)));
}

export class LimboRules extends Rules {
  /** @type {Rules['verbs']} */
  verbs = { lay: { put: 'some' }, add: { put: 'some', target: true }, give: { tile: true } };
  /** @type {{owner: number, table: Table}[]} */
  limbos = [];
  laid = false;

  setUp() {
    this.bag.dealHands();
    this.drawIntoHand();
    this.drawIntoHand();
  }

  /** @param {Table} table @param {Placement} placement */
  #keepsShape(table, placement) {
    return this.options.get('limbo-shape') !== 'fan' || isFan([...table.placed, placement]);
  }

  /** Checks 2 to 5 of `lay` and `add`, and their result. @param {number | null} target @param {Placement[]} put */
  #extended(target, put) {
    let table = target === null ? NO_TILES : this.limbos[target]?.table;
    check(table && table.placed.length + put.length <= MOST, 'bad-limbo');
    for (const placement of put) {
      table.check(placement);
      check(this.#keepsShape(table, placement), 'bad-limbo');
      table = table.with(placement);
    }
    check(table.placed.length >= FEWEST, 'bad-limbo');
    return table;
  }

  /** @type {Rules['claim']} */
  claim({ verb, tile, put, target }) {
    if (verb === 'give') return { holds: tile ? [tile] : [] }; // A secret gift names no tile.
    check(!this.laid, 'not-now');
    this.#extended(target, put);
    return { holds: put.map((placement) => placement.tile) };
  }

  /** @type {Rules['play']} */
  play({ verb, put, target }, slots) {
    const isGift = verb === 'give';
    for (const slot of slots) this.hand.delete(slot);
    if (isGift) this.bag.hands[this.nextSeat].add(slots[0]);
    else if (target === null) this.limbos.push({ owner: this.mover, table: this.#extended(null, put) });
    else this.limbos[target].table = this.#extended(target, put);
    this.laid = !isGift;

    const sizes = range(this.seats).map((seat) =>
      this.limbos.filter(({ owner }) => owner === seat).map(({ table }) => table.placed.length),
    );
    if (this.hand.size === 0 || sizes.every((own) => own.includes(MOST)) || (isGift && this.bag.isEmpty)) {
      this.scores = sizes.map((own, seat) => own.reduce((a, b) => a + b, 0) - this.bag.hands[seat].size);
    } else if (isGift) {
      this.mover = this.nextSeat;
      this.drawIntoHand();
    }
  }

  // ── The bot ──

  /** It lays or adds as many tiles as it readily finds, and gives its oldest tile. @type {Rules['candidates']} */
  candidates(tiles) {
    const starts = tiles.map((tile) => ({ tile, x: 0, y: 0, turn: 0 }));
    const lays = starts.map((first) => moveOf('lay', { put: [first, ...this.#grow(NO_TILES.with(first), tiles)] }));
    const adds = this.limbos.map(({ table }, target) => moveOf('add', { put: this.#grow(table, tiles), target }));
    const longest = [...lays.filter(({ put }) => put.length >= FEWEST), ...adds.filter(({ put }) => put.length > 0)]
      .sort((one, other) => other.put.length - one.put.length);
    return [...longest, ...tiles.map((tile) => moveOf('give', { tile }))];
  }

  /**
   * Further placements for a limbo, each the first that it takes.
   * @param {Table} table @param {Tile[]} tiles @returns {Placement[]}
   */
  #grow(table, tiles) {
    const next = table.placementsOf(tiles).find((placement) => this.#keepsShape(table, placement));
    return next && table.placed.length < MOST ? [next, ...this.#grow(table.with(next), tiles)] : [];
  }
}

export const Limbo = tonomi(LimboRules, Math.max, {
  options: ['games', 'colours', 'open-draws', 'limbo-shape'],
  extraTiles: 2,
});
