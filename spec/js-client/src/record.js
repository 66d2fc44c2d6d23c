// record.md: the header, entries, the course of a match, and the record file.

import {
  Fault, Random, bytes, check, decode, encode, equal, exactly, ext, fields, hash32, int, isSigned, later, list, map, sign, signingKey, text, u32,
} from './encoding.js';
import { Penta } from './penta.js';
import { Toprench } from './toprench.js';

/** @import { Context, Fields } from './encoding.js' */

/**
 * @typedef {{seat: number, kind: string}} Due
 *
 * @typedef {object} Part The coin flip, or one game.
 * @property {Due | null} due
 * @property {number[] | null} scores By seat, once a game is decided.
 * @property {(kind: string, body: Fields, ctx: Context) => Promise<void>} apply
 *   Steps 9 and 10 for the due entry, whose body comes without `kind` and `ext`. It changes nothing if it throws.
 * @property {(kind: string, ctx: Context, seed: Uint8Array) => Promise<object>} make The fields of the due entry, as the bot plays.
 *
 * @typedef {object} Game
 * @property {number} seats
 * @property {string[]} options
 * @property {(options: Fields, starter: number) => Part} begin
 * @property {(options: Fields, totals: number[], decided: number) => number[] | null} winners Null while the match has no result.
 */

// ── The header ──

/** @type {Map<string, Game>} */
export const GAMES = new Map(Object.entries({ toprench: Toprench, penta: Penta }));

/** @type {(least: number, most: number) => number[]} */
const between = (least, most) => Array.from({ length: most - least + 1 }, (_, i) => least + i);

/** @type {Record<string, {values: unknown[], usual: (earlier: Fields) => unknown}>} */
export const OPTIONS = {
  games: { values: between(1, 100), usual: () => 1 },
  feedback: { values: ['count', 'positions'], usual: () => 'count' },
  'equal-turns': { values: [false, true], usual: () => false },
  colours: { values: between(4, 12), usual: () => 9 },
  board: { values: [...between(2, 12), 20], usual: (earlier) => Math.max(5, Number(earlier.get('colours')) - 4) },
  'open-draws': { values: [false, true], usual: () => false },
};

/** @typedef {ReturnType<typeof readHeader>} Header */

/**
 * HEAD-1 to HEAD-6.
 * @param {Uint8Array} data
 */
export function readHeader(data, isOffer = false) {
  check(data.length <= 4096, 'too-large');
  const value = decode(data);
  check(fields(value, { version: int(0, 65_535) }).version === 1, 'unknown-version');
  const header = exactly(value, { version: later, requires: list(text()), game: later, options: later, seats: later, ext: later });
  check(header.requires.length === 0, 'unknown-feature');
  const game = GAMES.get(text()(header.game));
  check(game, 'unknown-game');
  const unreadSeats = list(later)(header.seats);
  check(unreadSeats.length === game.seats - Number(isOffer), 'unknown-seats');
  const options = map(header.options);
  for (const [name, choice] of options) check(game.options.includes(name) && OPTIONS[name].values.includes(choice), 'unknown-option');
  check(options.size === game.options.length, 'bad-field');
  ext(header.ext);
  const seats = unreadSeats.map((seat) => exactly(seat, { name: text(64), key: signingKey, nonce: bytes(32) }));
  return {
    data,
    game,
    options,
    seats,
    /** The bytes of this header with other seats. */
    withSeats: (/** @type {object[]} */ others) => encode({ ...header, seats: others }),
  };
}

// ── Entries ──

const LARGEST_ENTRY = 2_097_152;

/** The fault of an entry that its seat signed and linked, so from step 4 on. */
export class Offence extends Fault {
  /** @param {string} reason @param {number} seat @param {number} number */
  constructor(reason, seat, number) {
    super(reason);
    this.seat = seat;
    this.number = number;
  }
}

/** A header and its chain. It judges the entries of a record, the opponent's and one's own alike. */
export class Match {
  /** @type {{data: Uint8Array, hash: Uint8Array, seat: number}[]} */
  entries = [];
  /** Null once the chain is complete. @type {Part | null} */
  part;
  /** Null until the match has its result. @type {number[] | null} */
  winners = null;
  #decided = 0;
  #coin;

  /** @param {Header} header */
  constructor(header) {
    this.header = header;
    this.id = hash32('match', header.data);
    this.totals = header.seats.map(() => 0);
    this.part = this.#coin = new CoinFlip(header.seats.length);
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

  /**
   * Signs the next entry, which is yet to be judged.
   * @param {number} seat @param {Uint8Array} secret @param {object} content the body, but for `ext`
   */
  signEntry(seat, secret, content) {
    const number = this.entries.length;
    const body = encode({ ...content, ext: {} });
    const signature = sign(hash32('entry', this.id, number, this.head, seat, body), secret);
    return Buffer.concat([u32(number), this.head, Uint8Array.of(seat), signature, body]);
  }

  /**
   * Judges an entry. It appends it and returns true, returns false if it is already on the chain, or throws.
   * @param {Uint8Array} data
   */
  async judge(data) {
    check(data.length >= 101 && data.length <= LARGEST_ENTRY, 'bad-envelope'); // CHAIN-1
    const number = readU32(data, 0);
    check(number < 500_000, 'bad-envelope');
    const [previous, seat, signature, body] = [data.subarray(4, 36), data[36], data.subarray(37, 101), data.subarray(101)];
    const hash = hash32('entry', this.id, number, previous, seat, body);
    check(this.#isSignedBy(seat, signature, hash), 'bad-signature'); // CHAIN-2
    check(number <= this.entries.length && equal(previous, this.headAfter(number)), 'bad-link'); // CHAIN-3

    const rival = this.entries.at(number);
    if (rival && equal(rival.hash, hash)) return false;
    if (rival) throw new Offence(rival.seat === seat ? 'fork' : 'out-of-turn', seat, number); // CHAIN-4, CHAIN-5
    try {
      await this.#apply(body, [this.id, previous, seat]);
    } catch (error) {
      throw error instanceof Fault ? new Offence(error.reason, seat, number) : error; // CHAIN-7
    }
    this.entries.push({ data, hash, seat });
    return true;
  }

  /** Steps 5 to 10. @param {Uint8Array} data @param {Context} ctx */
  async #apply(data, ctx) {
    const { part, due } = this;
    check(part && due && due.seat === ctx[2], 'out-of-turn'); // CHAIN-5
    const body = map(decode(data));
    const { kind } = fields(body, { kind: text(), ext });
    check(kind === due.kind || (kind === 'resign' && !this.winners), 'wrong-kind'); // CHAIN-6
    body.delete('kind');
    body.delete('ext');

    if (kind === 'resign') {
      const { resignation } = exactly(body, { resignation: bytes(65) });
      check(this.#isResignation(resignation), 'forged-resignation'); // RESIGN-1
      this.winners = [1 - resignation[0]];
      this.part = null;
      return;
    }

    const wasDecided = part.scores !== null;
    await part.apply(kind, body, ctx);

    // MATCH-1
    const { game, options } = this.header;
    if (part.scores && !wasDecided) {
      this.totals = part.scores.map((score, seat) => this.totals[seat] + score);
      this.winners = game.winners(options, this.totals, ++this.#decided);
    }
    if (!part.due) this.part = this.winners ? null : game.begin(options, (this.#coin.first + this.#decided) % game.seats);
  }

  /** Checks a resignation that comes off the chain, and returns its seat. @param {Uint8Array} resignation */
  readResignation(resignation) {
    check(this.#isResignation(bytes(65)(resignation)), 'bad-signature'); // CHAIN-2
    return resignation[0];
  }

  /** @param {Uint8Array} resignation */
  #isResignation(resignation) {
    return this.#isSignedBy(resignation[0], resignation.subarray(1), hash32('resign', this.id, resignation[0]));
  }

  /** @param {number} seat @param {Uint8Array} signature @param {Uint8Array} hash */
  #isSignedBy(seat, signature, hash) {
    return seat < this.header.seats.length && isSigned(signature, hash, this.header.seats[seat].key);
  }
}

/** @implements {Part} */
class CoinFlip {
  /** @type {{hash: Uint8Array, ctx: Context}[]} */
  #commits = [];
  #opened = 0;
  first = 0;
  scores = null;

  /** @param {number} seats */
  constructor(seats) {
    this.seats = seats;
  }

  get due() {
    if (this.#commits.length < this.seats) return { seat: this.#commits.length, kind: 'coin-commit' };
    return this.#opened < this.seats ? { seat: this.#opened, kind: 'coin-open' } : null;
  }

  /** @type {Part['apply']} */
  async apply(kind, body, ctx) {
    if (kind === 'coin-commit') {
      this.#commits.push({ ...exactly(body, { hash: bytes(32) }), ctx });
      return;
    }
    const { value, salt } = exactly(body, { value: int(0, this.seats - 1), salt: bytes(32) });
    const commit = this.#commits[this.#opened];
    check(equal(hash32('coin', commit.ctx, salt, value), commit.hash), 'bad-coin'); // COIN-1
    this.first = (this.first + value) % this.seats;
    this.#opened++;
  }

  /** @type {Part['make']} */
  async make(kind, ctx, seed) {
    const random = new Random(seed, kind === 'coin-commit' ? ctx : this.#commits[this.#opened].ctx);
    const value = random.below(this.seats, 'coin-value', 0);
    const salt = random.bytes('coin-salt', 0).subarray(0, 32);
    return kind === 'coin-commit' ? { hash: hash32('coin', ctx, salt, value) } : { value, salt };
  }
}

// ── The record file ──

export const LARGEST_RECORD = 536_870_912;
export const RECORD_START = Buffer.from('89544f5052454e43480d0a1a0a' + '0001', 'hex');
export const ITEM = { header: 1, entry: 2, evidence: 3, resignation: 4 };

/** @type {(type: number, data: Uint8Array) => Uint8Array} */
export const item = (type, data) => Buffer.concat([Uint8Array.of(type), u32(data.length), data]);

/** @type {(data: Uint8Array, at: number) => number} */
export const readU32 = (data, at) => Buffer.from(data.subarray(at, at + 4)).readUInt32BE();

/** From best to worst. */
const VERDICTS = /** @type {const} */ (['valid', 'unfinished', 'unsupported', 'damaged', 'forked', 'cheated']);

/**
 * @typedef {object} Verdict
 * @property {(typeof VERDICTS)[number]} verdict
 * @property {string} record The file that it is about.
 * @property {Match} [match] The entries accepted, if the header was read.
 * @property {string} [reason]
 * @property {number} [seat]
 * @property {number} [entry]
 */

export const isUnsupported = (/** @type {Fault} */ fault) => fault.reason.startsWith('unknown-');

/** @type {(fault: Fault, record: string, match?: Match) => Verdict} */
export function verdictOf(fault, record, match) {
  const about = { record, match, reason: fault.reason };
  if (fault instanceof Offence) return { verdict: fault.reason === 'fork' ? 'forked' : 'cheated', ...about, seat: fault.seat, entry: fault.number };
  return { verdict: isUnsupported(fault) ? 'unsupported' : 'damaged', ...about };
}

/**
 * Yields the items of a file, each before the next is read, and null where the file is cut.
 * @param {Uint8Array} file
 * @returns {Generator<{type: number, data: Uint8Array} | null, void, void>}
 */
function* itemsOf(file) {
  check(file.length >= 15 && equal(file.subarray(0, 13), RECORD_START.subarray(0, 13)), 'not-a-record'); // REC-1
  check(equal(file.subarray(0, 15), RECORD_START), 'unknown-version'); // HEAD-1
  for (let at = 15; at < file.length; ) {
    if (file.length - at < 5) return yield null;
    const type = file[at];
    check(at === 15 ? type === ITEM.header : type >= ITEM.entry && type <= ITEM.resignation, 'bad-item'); // REC-2
    const length = readU32(file, at + 1);
    const end = at + 5 + length;
    check(length <= LARGEST_ENTRY && end <= LARGEST_RECORD, 'too-large'); // REC-3
    if (end > file.length) return yield null;
    yield { type, data: file.subarray(at + 5, end) };
    at = end;
  }
}

/**
 * Verifies a record from step 2 on. Step 1 is for whoever reads the file.
 * @param {Uint8Array} file @param {string} record the file's name
 * @returns {Promise<Verdict>}
 */
export async function verify(file, record) {
  /** @type {Match | undefined} */
  let match;
  const resigned = new Set();
  try {
    for (const next of itemsOf(file)) {
      if (!next) {
        check(!match?.winners, 'bad-item'); // REC-2
      } else if (!match) {
        match = new Match(readHeader(next.data));
      } else if (next.type === ITEM.entry) {
        check(await match.judge(next.data), 'bad-link');
      } else if (next.type === ITEM.evidence) {
        await match.judge(next.data);
        throw new Fault('bad-evidence'); // REC-4
      } else {
        const seat = match.readResignation(next.data);
        check(!resigned.has(seat), 'bad-item'); // REC-2
        resigned.add(seat);
      }
    }
    check(match, 'bad-item'); // REC-2
    return { verdict: match.winners ? 'valid' : 'unfinished', record, match }; // REC-6, REC-7
  } catch (error) {
    if (error instanceof Fault) return verdictOf(error, record, match);
    throw error;
  }
}

/**
 * REC-5, REC-8: the verdict of two records together.
 * @param {Verdict} first @param {Verdict} second
 */
export function compare(first, second) {
  const all = [first, second];
  const [ours, theirs] = [first.match, second.match];
  if (ours && theirs) {
    const number = ours.entries.findIndex(({ hash }, i) => i < theirs.entries.length && !equal(hash, theirs.entries[i].hash));
    if (!equal(ours.id, theirs.id)) all.push(verdictOf(new Fault('other-match'), first.record, ours));
    else if (number >= 0) all.push(verdictOf(new Offence('fork', ours.entries[number].seat, number), first.record, ours));
  }
  return all.reduce((worst, next) => (VERDICTS.indexOf(next.verdict) > VERDICTS.indexOf(worst.verdict) ? next : worst));
}
