// toprench.md: one game of Toprench.

import { check, equal, range } from '../basics.js';
import { bytes, exactly, int, list, nilOr, point, proof, scalar } from '../encoding/forms.js';
import { addScalars, scalarBytes } from '../encoding/group.js';
import { Random, hash32, hashToScalar, prf } from '../encoding/hashing.js';
import { bitsStatement, commit, opens } from '../proofs/statements.js';
import { mapSlowly, passes, prove } from '../proofs/system.js';
import { consistentGuess } from './guessing.js';

/** @import { Point } from '../encoding/group.js' */
/** @import { Context } from '../encoding/hashing.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Part } from '../record/match.js' */
/** @import { Game } from './games.js' */
/** @import { Clue } from './guessing.js' */

const GOLD = 9;
const TEN = range(10);
const LINES = [
  ...TEN.map((place) => TEN.map((colour) => 10 * place + colour)),
  ...TEN.map((colour) => TEN.map((place) => 10 * place + colour)),
];

/** The cells of a guess's or a secret's pieces, by ascending place. @param {(number | null)[]} colours */
const piecesOf = (colours) => colours.flatMap((colour, place) => (colour === null ? [] : [10 * place + colour]));
const isGold = (/** @type {number} */ cell) => cell % 10 === GOLD;

/** @type {(seed: Uint8Array, tag: Uint8Array) => Uint8Array} */
const saltOf = (seed, tag) => prf(seed, 'secret-salt', tag).subarray(0, 32);

/** @type {(salt: Uint8Array, cell: number) => bigint} */
const blindOf = (salt, cell) => hashToScalar('blind', salt, cell);

/** @type {(salt: Uint8Array, cells: number[]) => Uint8Array} */
const sumOver = (salt, cells) => scalarBytes(addScalars(cells.map((cell) => blindOf(salt, cell))));

/**
 * The parts of a `hide` that its `reveal` checks.
 * @param {Context} ctx @param {number[]} secret @param {Uint8Array} salt
 */
async function commitTo(ctx, secret, salt) {
  const pieces = piecesOf(secret);
  return {
    hash: hash32('secret', ctx, salt, Uint8Array.from(secret)),
    cells: await mapSlowly(range(100), (cell) => commit(Number(pieces.includes(cell)), blindOf(salt, cell))),
  };
}

/** @implements {Part} */
export class ToprenchGame {
  /** By seat. @type {{ctx: Context, hash: Uint8Array, tag: Uint8Array, cells: Point[]}[]} */
  #hides = [];
  /** Those of the guess that awaits its answer. @type {number[][] | null} */
  #questions = null;
  #answers = 0;
  #reveals = 0;
  /** The seats that hold gold, and the round in which they took it. @type {number[]} */
  gold = [];
  #goldRound = 0;
  /** The seats that hold the solution. @type {number[]} */
  solved = [];
  /** By seat, the hits of each guess. @type {number[][]} */
  hits = [[], []];
  /** What each seat has been told. @type {Clue[][]} */
  #clues = [[], []];
  /** By seat. @type {(number | null)[][]} */
  #lastGuess = [];
  /** What each seat that this client plays has hidden. @type {{secret: number[], salt: Uint8Array}[]} */
  #own = [];
  /** @type {number[] | null} */
  scores = null;

  /** @param {Fields} options @param {number} starter */
  constructor(options, starter) {
    this.byPositions = options.get('feedback') === 'positions';
    this.equalTurns = options.get('equal-turns') === true;
    this.order = [starter, 1 - starter];
  }

  /** The seat on turn. */
  get mover() {
    return this.order[this.#answers % 2];
  }

  get due() {
    const hiding = this.order.find((seat) => !this.#hides[seat]);
    if (hiding !== undefined) return { seat: hiding, kind: 'hide' };
    if (this.scores) return this.#reveals < 2 ? { seat: this.order[this.#reveals], kind: 'reveal' } : null;
    return this.#questions ? { seat: 1 - this.mover, kind: 'answer' } : { seat: this.mover, kind: 'guess' };
  }

  // ── Entries ──

  /** @type {Part['apply']} */
  async apply(kind, body, ctx) {
    if (kind === 'hide') await this.#hide(body, ctx);
    else if (kind === 'guess') this.#guess(body);
    else if (kind === 'answer') this.#answer(body, ctx[2]);
    else await this.#reveal(body, ctx[2]);
  }

  /** TOP-1. @param {Fields} body @param {Context} ctx */
  async #hide(body, ctx) {
    const shape = { hash: bytes(32), tag: bytes(32), cells: list(point, 100), sums: list(scalar, 20), proof };
    const hide = exactly(body, shape);
    const { hash, tag, cells, sums } = hide;
    check(LINES.every((line, i) => opens(line.map((cell) => cells[cell]), 1, sums[i])), 'not-a-permutation');
    check(await passes(bitsStatement(cells), ctx, hide.proof), 'not-a-permutation');
    this.#hides[ctx[2]] = { ctx, hash, tag, cells };
  }

  /** TOP-2. @param {Fields} body */
  #guess(body) {
    const { guess } = exactly(body, { guess: list(nilOr(int(0, 9)), 10) });
    const pieces = piecesOf(guess);
    check(pieces.length > 0 && new Set(pieces.map((cell) => cell % 10)).size === pieces.length, 'bad-guess');
    this.#lastGuess[this.mover] = guess;
    const alone = (/** @type {number} */ cell) => [cell];
    this.#questions = this.byPositions ? pieces.map(alone) : [pieces, ...pieces.filter(isGold).map(alone)];
  }

  /** TOP-3. @param {Fields} body @param {number} seat */
  #answer(body, seat) {
    const questions = this.#questions ?? [];
    const q = questions.length;
    const { counts, sums } = exactly(body, { counts: list(int(0, 10), q), sums: list(scalar, q) });
    const { cells } = this.#hides[seat];
    const isTrue = questions.every((question, i) => opens(question.map((cell) => cells[cell]), counts[i], sums[i]));
    check(isTrue, 'false-answer');

    const clues = questions.map((question, i) => ({ cells: question, count: counts[i] }));
    const hits = this.byPositions ? counts.reduce((a, b) => a + b) : counts[0];
    const hitsGold = clues.some((clue) => clue.cells.length === 1 && isGold(clue.cells[0]) && clue.count === 1);
    this.hits[1 - seat].push(hits);
    this.#clues[1 - seat].push(...clues);
    this.#questions = null;
    this.#score(1 - seat, hitsGold, hits === 10);
  }

  /** TOP-4. @param {Fields} body @param {number} seat */
  async #reveal(body, seat) {
    const { secret, salt } = exactly(body, { secret: list(int(0, 9), 10), salt: bytes(32) });
    const hide = this.#hides[seat];
    const { hash, cells } = await commitTo(hide.ctx, secret, salt);
    check(equal(hash, hide.hash) && cells.every((cell, k) => cell.equals(hide.cells[k])), 'false-reveal');
    this.#reveals++;
  }

  /** TOP-5: the result of a game. @param {number} guesser @param {boolean} hitsGold @param {boolean} solves */
  #score(guesser, hitsGold, solves) {
    const round = Math.ceil(++this.#answers / 2);
    const endsRound = this.#answers % 2 === 0;
    if (hitsGold && (this.gold.length === 0 || (this.equalTurns && round === this.#goldRound))) {
      this.gold.push(guesser);
      this.#goldRound = round;
    }
    if (solves) this.solved.push(guesser);

    const objectives = [this.gold, this.solved];
    const wins = (/** @type {number} */ seat) =>
      objectives.every((holders) => holders.includes(seat)) && objectives.some((holders) => holders.length === 1);
    const decided = this.solved.length > 0 ? endsRound || !this.equalTurns : endsRound && round === 200;
    if (decided) this.scores = [0, 1].map((seat) => Number(wins(seat)));
  }

  // ── The bot ──

  /** @type {Part['make']} */
  async make(kind, ctx, seed, byClock = false) {
    const seat = ctx[2];
    const random = new Random(seed, ctx);
    if (kind === 'hide') return this.makeHide(ctx, seed, random.order('bot-secret', 10));
    if (kind === 'guess' && byClock) return { guess: this.#lastGuess[seat] ?? random.order('bot-guess', 10) };
    if (kind === 'guess') return { guess: consistentGuess(this.#clues[seat], random.order('bot-guess', 10)) };
    const { secret, salt } = (this.#own[seat] ??= this.#readBack(seat, seed));
    if (kind === 'reveal') return { secret, salt };
    const pieces = piecesOf(secret);
    const questions = this.#questions ?? [];
    return {
      counts: questions.map((question) => question.filter((cell) => pieces.includes(cell)).length),
      sums: questions.map((question) => sumOver(salt, question)),
    };
  }

  /** A seat's secret, from its `hide` and its seed alone. @param {number} seat @param {Uint8Array} seed */
  #readBack(seat, seed) {
    const { tag, cells } = this.#hides[seat];
    const salt = saltOf(seed, tag);
    const pieces = range(100).filter((cell) => cells[cell].equals(commit(1, blindOf(salt, cell))));
    return { secret: pieces.map((cell) => cell % 10), salt };
  }

  /** @param {Context} ctx @param {Uint8Array} seed @param {number[]} secret */
  async makeHide(ctx, seed, secret) {
    const [, previous] = ctx;
    const tag = prf(seed, 'secret-tag', previous, Uint8Array.from(secret)).subarray(0, 32);
    const salt = saltOf(seed, tag);
    const { hash, cells } = await commitTo(ctx, secret, salt);
    const pieces = piecesOf(secret);
    const witnesses = range(100).map((k) => ({ holds: Number(pieces.includes(k)), secrets: [blindOf(salt, k)] }));
    const sums = LINES.map((line) => sumOver(salt, line));
    return { hash, tag, cells, sums, proof: await prove(bitsStatement(cells), ctx, seed, witnesses) };
  }
}

/** @type {Game} */
export const Toprench = {
  seats: 2,
  mostAtTable: 2,
  options: ['games', 'feedback', 'equal-turns'],
  hasWinners: true,
  begin: ({ options }, starter) => new ToprenchGame(options, starter),
  // TOP-5: the match.
  winners(games, totals, played) {
    if (totals.every((total) => total < games) && played < 100) return null;
    return [0, 1].filter((seat) => totals[seat] > totals[1 - seat]);
  },
};
