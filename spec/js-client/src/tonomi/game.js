// tonomi.md, "What is due", "Entries" and "The match": one game of any of the Tonomi games.

import { check, range } from '../basics.js';
import { exactly, list, point, proof } from '../encoding/forms.js';
import { O, addPoints } from '../encoding/group.js';
import { shuffleStatement } from '../proofs/shuffle.js';
import { keyStatement, sharesStatement } from '../proofs/statements.js';
import { passes } from '../proofs/system.js';
import { Bag } from './bag.js';
import { makeEntry } from './making.js';
import { judgeMove } from './move.js';

/** @import { Point } from '../encoding/group.js' */
/** @import { Context } from '../encoding/hashing.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Game } from '../games/games.js' */
/** @import { Header } from '../record/header.js' */
/** @import { Part } from '../record/match.js' */
/** @import { Rules } from './rules.js' */

/** @implements {Part} */
export class TonomiGame {
  /** By seat, with the context of its entry. @type {{X: Point, ctx: Context}[]} */
  keys = [];
  #shuffles = 0;

  /** @param {Header} header @param {number} starter @param {typeof Rules} GameRules */
  constructor(header, starter, GameRules) {
    const seats = header.seats.length;
    this.atTable = header.atTable;
    this.bag = new Bag(Number(header.options.get('colours')), range(seats).map((i) => (starter + i) % seats));
    this.rules = new GameRules(this.bag, header);
  }

  get jointKey() {
    return addPoints(this.keys.map(({ X }) => X));
  }

  get scores() {
    return this.rules.scores;
  }

  get mover() {
    return this.rules.mover;
  }

  get due() {
    const { order, debtor } = this.bag;
    const keyless = order.find((seat) => !this.keys[seat]);
    if (keyless !== undefined) return { seat: keyless, kind: 'key' };
    if (this.#shuffles < order.length) return { seat: order[this.#shuffles], kind: 'shuffle' };
    if (this.scores) return null;
    return debtor !== undefined ? { seat: debtor, kind: 'shares' } : { seat: this.rules.mover, kind: 'move' };
  }

  /** @type {Part['make']} */
  make(kind, ctx, seed, byClock = false) {
    return makeEntry(this, kind, ctx, seed, byClock);
  }

  /** @type {Part['apply']} */
  async apply(kind, body, ctx) {
    if (kind === 'key') await this.#key(body, ctx);
    else if (kind === 'shuffle') await this.#shuffle(body, ctx);
    else if (kind === 'shares') await this.#shares(body, ctx);
    else await judgeMove(this, body, ctx);
  }

  /** BAG-1. @param {Fields} body @param {Context} ctx */
  async #key(body, ctx) {
    const entry = exactly(body, { key: point, proof });
    check(!entry.key.equals(O) && (await passes(keyStatement(entry.key), ctx, entry.proof)), 'bad-bag-key');
    this.keys[ctx[2]] = { X: entry.key, ctx };
  }

  /** BAG-2. @param {Fields} body @param {Context} ctx */
  async #shuffle(body, ctx) {
    const { bag } = this;
    const points = list(point, bag.slots.length);
    const entry = exactly(body, { a: points, b: points, commitments: points, links: points, proof });
    check(await passes(shuffleStatement(ctx, this.jointKey, bag.slots, entry), ctx, entry.proof), 'bad-shuffle');
    bag.fill(entry.a.map((A, i) => ({ A, B: entry.b[i] })));
    if (++this.#shuffles === bag.order.length) this.rules.setUp();
  }

  /** BAG-3. @param {Fields} body @param {Context} ctx */
  async #shares(body, ctx) {
    const seat = ctx[2];
    const slots = this.bag.pick(this.bag.owedBy(seat));
    const entry = exactly(body, { shares: list(point, slots.length), proof });
    check(await passes(sharesStatement(this.keys[seat].X, slots, entry.shares), ctx, entry.proof), 'false-share');
    for (const tile of this.bag.takeShares(seat, entry.shares)) this.rules.turnedUp(tile);
  }
}

/**
 * What the header and the match need to know of a Tonomi game.
 * @param {typeof Rules} GameRules
 * @param {((...totals: number[]) => number) | null} best gives the best total, in a game that has winners
 * @param {Pick<Game, 'options'> & Partial<Game>} particulars
 * @returns {Game}
 */
export const tonomi = (GameRules, best, particulars) => ({
  seats: 2,
  mostAtTable: 6,
  hasWinners: best !== null,
  begin: (header, starter) => new TonomiGame(header, starter, GameRules),
  winners(games, totals, played) {
    if (played < games) return null;
    return range(totals.length).filter((seat) => totals[seat] === best?.(...totals));
  },
  ...particulars,
});
