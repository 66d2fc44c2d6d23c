// tonomi.md: tiles, the table, the bag, and the entries of one game for two seats. A game's own rules have no cryptography.

import {
  EMPTY, G, O, Random, addPoints, check, exactly, hashToPoint, int, later, list, nilOr, point, proof, range, text, times,
} from './encoding.js';
import {
  keyStatement, keyWitness, makeShuffle, mapSlowly, noFitStatement, noFitWitness, passes, prove, sharesStatement, showStatement, shuffleStatement,
} from './proofs.js';

/** @import { Context, Fields, Point } from './encoding.js' */
/** @import { Ciphertext } from './proofs.js' */
/** @import { Part } from './record.js' */

// ── Tiles and the table ──
// A tile is known by its number, a·c + b.

/** @typedef {{tile: number, x: number, y: number, turn: number}} Placement */

/** For each side of a cell, in order: the cell that it touches, and that cell's side. @param {number} x @param {number} y */
const neighbours = (x, y) =>
  (x + y) % 2 === 0 ? [[x + 1, y, 2], [x, y + 1, 0], [x - 1, y, 1]] : [[x, y - 1, 1], [x + 1, y, 2], [x - 1, y, 0]];

export class Table {
  /** By cell. @type {Map<string, Placement>} */
  #placed = new Map();

  /** @param {number} colours @param {number} board */
  constructor(colours, board) {
    this.colours = colours;
    this.board = board;
    this.tiles = range(colours * colours);
  }

  /** @param {number} tile */
  coloursOf(tile) {
    return [Math.floor(tile / this.colours), tile % this.colours];
  }

  /** @param {Placement} placement */
  put(placement) {
    this.#placed.set(`${placement.x},${placement.y}`, placement);
  }

  /** @param {number} x @param {number} y */
  #at(x, y) {
    return this.#placed.get(`${x},${y}`);
  }

  /** @param {number} x @param {number} y */
  #isFree(x, y) {
    if (this.#placed.size === 0) return x === 0 && y === 0;
    const d = y >= 0 ? y : -y - 1;
    const onBoard = d < this.board && Math.abs(x) <= 2 * this.board - 1 - d;
    return onBoard && !this.#at(x, y) && neighbours(x, y).some(([nx, ny]) => this.#at(nx, ny));
  }

  /** The two halves that a placement shows on a side of its cell. @param {Placement} placement @param {number} side */
  #shows({ tile, turn }, side) {
    const [a, b] = this.coloursOf(tile);
    return [[b, b], [b, a], [a, a]][(side - turn + 3) % 3];
  }

  /** The reason to refuse a placement, or null. @param {Placement} placement */
  faultOf(placement) {
    const { tile, x, y, turn } = placement;
    const [a, b] = this.coloursOf(tile);
    if (!this.#isFree(x, y)) return 'bad-cell'; // TABLE-1
    if (turn < 0 || turn > (a === b || this.#placed.size === 0 ? 0 : 2)) return 'bad-turn'; // TABLE-2
    const matches = neighbours(x, y).every(([nx, ny, theirSide], side) => {
      const other = this.#at(nx, ny);
      if (!other) return true;
      const [ours, theirs] = [this.#shows(placement, side), this.#shows(other, theirSide)];
      return ours[0] === theirs[1] && ours[1] === theirs[0];
    });
    return matches ? null : 'no-match'; // TABLE-3
  }

  /** The tiles that fit, each with one of its placements. */
  fitting() {
    const placed = [...this.#placed.values()];
    const cells = [[0, 0], ...placed.flatMap(({ x, y }) => neighbours(x, y))].filter(([x, y]) => this.#isFree(x, y));
    /** @type {Map<number, Placement>} */
    const found = new Map();
    for (const tile of this.tiles.filter((tile) => !placed.some((other) => other.tile === tile))) {
      const placement = cells.flatMap(([x, y]) => range(3).map((turn) => ({ tile, x, y, turn }))).find((p) => !this.faultOf(p));
      if (placement) found.set(tile, placement);
    }
    return found;
  }
}

// ── The bag ──

/**
 * @typedef {Ciphertext & {shown: number | null, ruledOut: Set<number>}} Slot
 * @typedef {{slot: number, drawer: number, how: 'deal' | 'deal openly' | 'turn up', given: Set<number>}} Draw
 * @typedef {{verb: string, put: Placement[]}} Move No verb of Penta uses `tile` or `target`, so they are left out here.
 * @typedef {{holds: number[], lacks: Set<number>}} Claim
 *
 * @typedef {object} Rules What a game's own file adds.
 * @property {Map<string, number>} verbs Each with the number of placements in its `put`.
 * @property {number} mover
 * @property {number[] | null} scores
 * @property {() => void} setUp
 * @property {(tile: number) => void} turnedUp
 * @property {(move: Move) => Claim} claim The game's own checks.
 * @property {(move: Move, slots: number[]) => void} play The move's effect.
 * @property {(tiles: number[]) => Move} choose The bot's move with these tiles in hand.
 */

/** @type {Map<string, Point>} */
const knownMessages = new Map();

const small = int(-128, 127);

/** @implements {Part} */
export class TonomiGame {
  /** By seat. @type {{X: Point, ctx: Context}[]} */
  #keys = [];
  #shuffles = 0;
  /** @type {Slot[]} */
  #slots = [];
  #taken = 0;
  /** By ascending slot. @type {Draw[]} */
  #pending = [];
  /** @type {Set<number>[]} */
  hands = [new Set(), new Set()];

  /** @param {Fields} options @param {number} starter @param {(game: TonomiGame) => Rules} makeRules */
  constructor(options, starter, makeRules) {
    this.order = [starter, 1 - starter];
    this.openDraws = options.get('open-draws') === true;
    this.table = new Table(Number(options.get('colours')), Number(options.get('board')));
    this.#fill(this.table.tiles.map((tile) => ({ A: O, B: this.#message(tile) })));
    this.rules = makeRules(this);
  }

  /** @param {Ciphertext[]} ciphertexts */
  #fill(ciphertexts) {
    this.#slots = ciphertexts.map(({ A, B }) => ({ A, B, shown: null, ruledOut: new Set() }));
  }

  /** A tile's T. @param {number} tile */
  #message(tile) {
    const colours = this.table.coloursOf(tile);
    const T = knownMessages.get(`${colours}`) ?? hashToPoint('tile', colours);
    knownMessages.set(`${colours}`, T);
    return T;
  }

  /** @param {Point} T */
  #tileOf(T) {
    return this.table.tiles.findIndex((tile) => this.#message(tile).equals(T));
  }

  /** @param {number[]} slots */
  #ciphertexts(slots) {
    return slots.map((slot) => this.#slots[slot]);
  }

  get #jointKey() {
    return addPoints(this.#keys.map(({ X }) => X));
  }

  get bagIsEmpty() {
    return this.#taken === this.#slots.length;
  }

  /** @param {Draw['how']} how @param {number} drawer */
  draw(how, drawer) {
    this.#pending.push({ slot: this.#taken++, drawer, how, given: new Set() });
  }

  /** @param {number} seat */
  drawIntoHand(seat) {
    this.draw(this.openDraws ? 'deal openly' : 'deal', seat);
  }

  dealHands() {
    for (const slot of range(10)) this.draw('deal', this.order[slot % 2]);
  }

  /** The draws for which a seat owes a share. @param {number} seat */
  #owed(seat) {
    return this.#pending.filter(({ drawer, how, given }) => !given.has(seat) && (seat !== drawer || (how !== 'deal' && given.has(1 - seat))));
  }

  get scores() {
    return this.rules.scores;
  }

  get due() {
    const keyless = this.order.find((seat) => !this.#keys[seat]);
    if (keyless !== undefined) return { seat: keyless, kind: 'key' };
    if (this.#shuffles < 2) return { seat: this.order[this.#shuffles], kind: 'shuffle' };
    if (this.scores) return null;
    const owing = this.order.findLast((seat) => this.#owed(seat).length > 0);
    return owing !== undefined ? { seat: owing, kind: 'shares' } : { seat: this.rules.mover, kind: 'move' };
  }

  // ── Entries ──

  /** @type {Part['apply']} */
  async apply(kind, body, ctx) {
    if (kind === 'key') await this.#key(body, ctx);
    else if (kind === 'shuffle') await this.#shuffle(body, ctx);
    else if (kind === 'shares') await this.#shares(body, ctx);
    else await this.#move(body, ctx);
  }

  /** BAG-1. @param {Fields} body @param {Context} ctx */
  async #key(body, ctx) {
    const entry = exactly(body, { key: point, proof });
    check(!entry.key.equals(O) && (await passes(keyStatement(entry.key), ctx, entry.proof)), 'bad-bag-key');
    this.#keys[ctx[2]] = { X: entry.key, ctx };
  }

  /** BAG-2. @param {Fields} body @param {Context} ctx */
  async #shuffle(body, ctx) {
    const points = list(point, this.#slots.length);
    const entry = exactly(body, { a: points, b: points, commitments: points, links: points, proof });
    check(await passes(await shuffleStatement(ctx, this.#jointKey, this.#slots, entry), ctx, entry.proof), 'bad-shuffle');
    this.#fill(entry.a.map((A, i) => ({ A, B: entry.b[i] })));
    if (++this.#shuffles === 2) this.rules.setUp();
  }

  /** BAG-3. @param {Fields} body @param {Context} ctx */
  async #shares(body, ctx) {
    const seat = ctx[2];
    const owed = this.#owed(seat);
    const slots = this.#ciphertexts(owed.map(({ slot }) => slot));
    const entry = exactly(body, { shares: list(point, owed.length), proof });
    check(await passes(sharesStatement(this.#keys[seat].X, slots, entry.shares), ctx, entry.proof), 'false-share');
    for (const [i, slot] of slots.entries()) slot.B = slot.B.subtract(entry.shares[i]);
    for (const { given } of owed) given.add(seat);

    if (this.order.some((other) => this.#owed(other).length > 0)) return;
    for (const { slot, drawer, how } of this.#pending.splice(0)) {
      if (how !== 'turn up') this.hands[drawer].add(slot);
      if (how === 'deal') continue;
      const tile = this.#tileOf(this.#slots[slot].B);
      this.#slots[slot].shown = tile;
      if (how === 'turn up') this.rules.turnedUp(tile);
    }
  }

  /** @param {Fields} body @param {Context} ctx */
  async #move(body, ctx) {
    const hand = this.hands[ctx[2]];
    const { X } = this.#keys[ctx[2]];
    const entry = exactly(body, { move: later, slots: later, shows: later, masks: later, lacks: later });
    const move = this.#readMove(entry.move);
    const { holds, lacks } = this.rules.claim(move);

    // Steps 5 to 7: BAG-4.
    const slots = list(int(0, 255), holds.length)(entry.slots);
    check(slots.every((slot, i) => hand.has(slot) && [null, holds[i]].includes(this.#slots[slot].shown)), 'tile-not-held');
    const shows = proof(entry.shows);
    const show = this.#showStatement(X, slots, holds);
    check(show ? await passes(show, ctx, shows) : shows.length === 0, 'tile-not-held');

    // Steps 8 to 11: BAG-5.
    check(this.#ciphertexts([...hand]).every(({ shown }) => shown === null || !lacks.has(shown)), 'tile-fits');
    const doubtful = this.#doubtful(hand, lacks);
    const masks = list(point, doubtful.length)(entry.masks);
    const noFit = proof(entry.lacks);
    check(doubtful.length > 0 ? await passes(this.#noFitStatement(X, doubtful, masks), ctx, noFit) : noFit.length === 0, 'tile-fits');

    for (const [i, slot] of slots.entries()) this.#slots[slot].shown = holds[i];
    for (const slot of hand) for (const tile of lacks) this.#slots[slot].ruledOut.add(tile);
    this.rules.play(move, slots);
  }

  /**
   * Steps 1 and 2: MOVE-1. Step 3 cannot fail, since a move of Penta names at most one tile.
   * @param {unknown} value
   * @returns {Move}
   */
  #readMove(value) {
    const { colours } = this.table;
    const shape = { verb: text(), tile: nilOr(list(small, 2)), put: list(list(small, 5)), target: nilOr(small) };
    const { verb, tile, put, target } = exactly(value, shape);
    check(put.length === this.rules.verbs.get(verb) && tile === null && target === null, 'bad-move');
    check(put.every(([a, b]) => a >= 0 && a < colours && b >= 0 && b < colours), 'bad-move');
    return { verb, put: put.map(([a, b, x, y, turn]) => ({ tile: a * colours + b, x, y, turn })) };
  }

  /** The statement of step 7, or null if no slot is hidden. @param {Point} X @param {number[]} slots @param {number[]} tiles */
  #showStatement(X, slots, tiles) {
    const hidden = range(slots.length).filter((i) => this.#slots[slots[i]].shown === null);
    if (hidden.length === 0) return null;
    return showStatement(X, hidden.map((i) => this.#slots[slots[i]]), hidden.map((i) => this.#message(tiles[i])));
  }

  /** Step 9: the doubtful slots, each with its candidates that are not in P. @param {Set<number>} hand @param {Set<number>} lacks */
  #doubtful(hand, lacks) {
    const shown = new Set(this.#slots.map((slot) => slot.shown));
    const hidden = [...hand].filter((slot) => this.#slots[slot].shown === null).sort((a, b) => a - b);
    return hidden.flatMap((slot) => {
      const candidates = this.table.tiles.filter((tile) => !shown.has(tile) && !this.#slots[slot].ruledOut.has(tile));
      const others = candidates.filter((tile) => !lacks.has(tile));
      return others.length < candidates.length ? [{ slot, others }] : [];
    });
  }

  /** @param {Point} X @param {{slot: number, others: number[]}[]} doubtful @param {Point[]} masks */
  #noFitStatement(X, doubtful, masks) {
    const candidates = doubtful.map(({ others }) => others.map((tile) => this.#message(tile)));
    return noFitStatement(X, this.#ciphertexts(doubtful.map(({ slot }) => slot)), masks, candidates);
  }

  // ── Making entries ──

  /** @type {Part['make']} */
  async make(kind, ctx, seed) {
    if (kind === 'shuffle') return makeShuffle(ctx, seed, this.#jointKey, this.#slots);
    if (kind === 'move') return this.makeMove(ctx, seed, (tiles) => this.rules.choose(tiles));
    const { x, X } = this.#ownKey(ctx, seed);
    if (kind === 'key') return { key: X, proof: await prove(keyStatement(X), ctx, seed, keyWitness(x)) };
    const slots = this.#ciphertexts(this.#owed(ctx[2]).map(({ slot }) => slot)); // BAG-6
    const shares = slots.map(({ A }) => times(x, A));
    return { shares, proof: await prove(sharesStatement(X, slots, shares), ctx, seed, keyWitness(x)) };
  }

  /** @param {Context} ctx @param {Uint8Array} seed */
  #ownKey(ctx, seed) {
    const x = new Random(seed, this.#keys[ctx[2]]?.ctx ?? ctx).scalar('bag-key', 0);
    return { x, X: times(x, G) };
  }

  /** @param {Context} ctx @param {Uint8Array} seed @param {Rules['choose']} choose */
  async makeMove(ctx, seed, choose) {
    const { x, X } = this.#ownKey(ctx, seed);
    const hand = [...this.hands[ctx[2]]];
    const tiles = await mapSlowly(this.#ciphertexts(hand), ({ A, B, shown }) => shown ?? this.#tileOf(B.subtract(times(x, A))));
    const move = choose(tiles);
    const { holds, lacks } = this.rules.claim(move);

    const slots = holds.map((tile) => hand[tiles.indexOf(tile)]);
    const show = this.#showStatement(X, slots, holds);

    const doubtful = this.#doubtful(this.hands[ctx[2]], lacks);
    const hidden = doubtful.map(({ slot }) => tiles[hand.indexOf(slot)]);
    const blinds = doubtful.map(({ slot }) => new Random(seed, ctx).scalar('mask', slot));
    const masks = hidden.map((tile, i) => this.#message(tile).add(times(blinds[i], G)));
    const witnesses = noFitWitness(x, blinds, doubtful.map(({ others }, i) => others.indexOf(hidden[i])));

    const put = move.put.map(({ tile, x, y, turn }) => [...this.table.coloursOf(tile), x, y, turn]);
    return {
      move: { verb: move.verb, tile: null, put, target: null },
      slots,
      shows: show ? await prove(show, ctx, seed, keyWitness(x)) : EMPTY,
      masks,
      lacks: doubtful.length > 0 ? await prove(this.#noFitStatement(X, doubtful, masks), ctx, seed, witnesses) : EMPTY,
    };
  }
}
