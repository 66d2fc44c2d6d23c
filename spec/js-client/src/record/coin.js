// record.md, "The coin flip", and table.md, "Check digits".

import { check, equal, fromBigEndian } from '../basics.js';
import { bytes, exactly, int } from '../encoding/forms.js';
import { Random, hash32 } from '../encoding/hashing.js';

/** @import { Context } from '../encoding/hashing.js' */
/** @import { Part } from './match.js' */

/** @implements {Part} */
export class CoinFlip {
  /** @type {{hash: Uint8Array, ctx: Context}[]} */
  #commits = [];
  /** Of the coins opened so far. @type {Uint8Array[]} */
  #salts = [];
  first = 0;
  scores = null;

  /** @param {number} seats */
  constructor(seats) {
    this.seats = seats;
  }

  get due() {
    if (this.#commits.length < this.seats) return { seat: this.#commits.length, kind: 'coin-commit' };
    return this.#salts.length < this.seats ? { seat: this.#salts.length, kind: 'coin-open' } : null;
  }

  /** CHECK-1, once every coin is open. @param {Uint8Array} matchId */
  checkDigits(matchId) {
    return String(fromBigEndian(hash32('check', matchId, this.#salts)) % 1_000_000n).padStart(6, '0');
  }

  /** @type {Part['apply']} */
  async apply(kind, body, ctx) {
    if (kind === 'coin-commit') {
      this.#commits.push({ ...exactly(body, { hash: bytes(32) }), ctx });
      return;
    }
    const { value, salt } = exactly(body, { value: int(0, this.seats - 1), salt: bytes(32) });
    const commit = this.#commits[ctx[2]];
    check(equal(hash32('coin', commit.ctx, salt, value), commit.hash), 'bad-coin'); // COIN-1
    this.first = (this.first + value) % this.seats;
    this.#salts.push(salt);
  }

  /** @type {Part['make']} */
  async make(kind, ctx, seed) {
    const random = new Random(seed, kind === 'coin-commit' ? ctx : this.#commits[ctx[2]].ctx);
    const value = random.below(this.seats, 'coin-value', 0);
    const salt = random.bytes('coin-salt', 0).subarray(0, 32);
    return kind === 'coin-commit' ? { hash: hash32('coin', ctx, salt, value) } : { value, salt };
  }
}
