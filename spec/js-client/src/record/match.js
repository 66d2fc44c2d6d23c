// record.md, "Entries" and "The course of a match".

import { Fault, check, equal, hex, readU32, u32 } from '../basics.js';
import { bytes, exactly, ext, fields, map, text } from '../encoding/forms.js';
import { hash32 } from '../encoding/hashing.js';
import { isSigned } from '../encoding/signatures.js';
import { decode, encode } from '../encoding/values.js';
import { CoinFlip } from './coin.js';

/** @import { Context } from '../encoding/hashing.js' */
/** @import { Signer } from '../encoding/signatures.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Header } from './header.js' */

/**
 * @typedef {object} Part The coin flip, or one game.
 * @property {{seat: number, kind: string} | null} due
 * @property {number[] | null} scores By seat, once a game is decided.
 * @property {(kind: string, body: Fields, ctx: Context) => Promise<void>} apply
 *   Steps 9 and 10 for the due entry, whose body comes without `kind` and `ext`. It changes nothing if it throws.
 * @property {(kind: string, ctx: Context, seed: Uint8Array, byClock?: boolean) => Promise<object>} make
 *   The fields of the due entry, as the bot plays or as the clock does.
 * @property {number} [mover] The seat on turn.
 *
 * @typedef {{played: number, totals: number[]}} Score
 * @typedef {{winners: number[], resigner: number | null}} Result
 */

export const LARGEST_ENTRY = 2_097_152;

/** The fault of an entry that its seat signed and linked, so from step 4 on. */
export class Offence extends Fault {
  /** @param {string} reason @param {number} seat @param {number} number */
  constructor(reason, seat, number) {
    super(reason);
    this.seat = seat;
    this.number = number;
  }
}

/** A header and its chain. It judges the entries of a record, those of other seats and one's own alike. */
export class Match {
  /** @type {{data: Uint8Array, hash: Uint8Array, seat: number, kind: string}[]} */
  entries = [];
  /** Null once the chain is complete. @type {Part | null} */
  part;
  /** @type {Result | null} */
  result = null;

  /** @param {Header} header */
  constructor(header) {
    const { seats, carried } = header;
    this.header = header;
    this.id = header.id;
    /** By seat, in hex. */
    this.keys = seats.map(({ key }) => hex(key));
    this.part = this.coin = new CoinFlip(seats.length);
    const totals = seats.map(({ key }) => carried?.totals[carried.keys.findIndex((old) => equal(old, key))] ?? 0);
    /** CARRY-2. @type {Score} */
    this.score = { played: carried?.played ?? 0, totals };
  }

  /** @param {string} key in hex */
  entriesBy(key) {
    return this.entries.filter(({ seat }) => this.keys[seat] === key);
  }

  /** RESIGN-5: the winners once a seat has resigned. @param {number} resigner */
  winnersWithout(resigner) {
    return this.keys.length === 2 && this.header.game.hasWinners ? [1 - resigner] : [];
  }

  /** @param {number} count */
  headAfter(count) {
    return count === 0 ? this.id : this.entries[count - 1].hash;
  }

  get head() {
    return this.headAfter(this.entries.length);
  }

  get due() {
    return this.part?.due ?? null;
  }

  /** Whether a `resign` entry may come next. At a table it waits for the last `coin-commit` (RESIGN-4). */
  get takesResignation() {
    return !this.result && !(this.header.atTable && this.due?.kind === 'coin-commit');
  }

  /**
   * Signs the next entry, which is yet to be judged.
   * @param {number} seat @param {Signer} signer @param {object} content the body, which may lack `ext`
   */
  signEntry(seat, signer, content) {
    const number = this.entries.length;
    const body = encode({ ext: {}, ...content });
    const signature = signer.sign(hash32('entry', this.id, number, this.head, seat, body));
    return Buffer.concat([u32(number), this.head, Uint8Array.of(seat), signature, body]);
  }

  /** @param {number} seat @param {Uint8Array} signature @param {Uint8Array} hash */
  isSignedBy(seat, signature, hash) {
    const { seats } = this.header;
    return seat < seats.length && isSigned(signature, hash, seats[seat].key);
  }

  /** @param {Uint8Array} resignation 65 bytes */
  isResignation(resignation) {
    return this.isSignedBy(resignation[0], resignation.subarray(1), hash32('resign', this.id, resignation[0]));
  }

  /**
   * Judges an entry. It appends it and returns true, returns false if it is already on the chain, or throws.
   * @param {Uint8Array} data
   */
  async judge(data) {
    check(data.length >= 101 && data.length <= LARGEST_ENTRY, 'bad-envelope'); // CHAIN-1
    const number = readU32(data, 0);
    check(number < 500_000, 'bad-envelope');
    const [previous, seat, body] = [data.subarray(4, 36), data[36], data.subarray(101)];
    const hash = hash32('entry', this.id, number, previous, seat, body);
    check(this.isSignedBy(seat, data.subarray(37, 101), hash), 'bad-signature'); // CHAIN-2
    check(number <= this.entries.length && equal(previous, this.headAfter(number)), 'bad-link'); // CHAIN-3

    const rival = this.entries.at(number);
    if (rival && equal(rival.hash, hash)) return false;
    if (rival) throw new Offence(rival.seat === seat ? 'fork' : 'out-of-turn', seat, number); // CHAIN-4, CHAIN-5
    try {
      const kind = await this.#apply(body, [this.id, previous, seat]);
      this.entries.push({ data, hash, seat, kind });
    } catch (error) {
      throw error instanceof Fault ? new Offence(error.reason, seat, number) : error; // CHAIN-7
    }
    return true;
  }

  /** Steps 5 to 10, which give the entry's kind. @param {Uint8Array} data @param {Context} ctx */
  async #apply(data, ctx) {
    const { part, due } = this;
    check(part && due && due.seat === ctx[2], 'out-of-turn'); // CHAIN-5
    const body = map(decode(data));
    const { kind } = fields(body, { kind: text(), ext });
    check(kind === due.kind || (kind === 'resign' && this.takesResignation), 'wrong-kind'); // CHAIN-6
    body.delete('kind');
    body.delete('ext');
    if (kind === 'resign') this.#resign(body);
    else await this.#advance(part, kind, body, ctx);
    return kind;
  }

  /** MATCH-1. @param {Part} part @param {string} kind @param {Fields} body @param {Context} ctx */
  async #advance(part, kind, body, ctx) {
    const { header } = this;
    const wasDecided = part.scores !== null;
    await part.apply(kind, body, ctx);
    if (part.scores && !wasDecided) this.#addScores(part.scores);
    if (part.due) return;
    const starter = (this.coin.first + this.score.played) % header.seats.length;
    this.part = this.result ? null : header.game.begin(header, starter);
  }

  /** @param {number[]} scores */
  #addScores(scores) {
    const { game, options } = this.header;
    const played = this.score.played + 1;
    const totals = this.score.totals.map((total, seat) => total + scores[seat]);
    this.score = { played, totals };
    const winners = game.winners(Number(options.get('games')), totals, played);
    this.result = winners && { winners, resigner: null };
  }

  /** @param {Fields} body */
  #resign(body) {
    const { resignation } = exactly(body, { resignation: bytes(65) });
    check(this.isResignation(resignation), 'forged-resignation'); // RESIGN-1
    const resigner = resignation[0];
    this.result = { winners: this.winnersWithout(resigner), resigner };
    this.part = null;
  }
}
