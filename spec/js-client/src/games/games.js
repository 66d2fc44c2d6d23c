// record.md, "The header": the games, and their options.

import { range } from '../basics.js';
import { Basic, Solitaire } from './basic.js';
import { Guerra } from './guerra.js';
import { Limbo } from './limbo.js';
import { Penta } from './penta.js';
import { Tabu } from './tabu.js';
import { Toprench } from './toprench.js';

/** @import { Header } from '../record/header.js' */
/** @import { Part } from '../record/match.js' */

/**
 * @typedef {object} Game
 * @property {number} seats In a match without `table`.
 * @property {number} mostAtTable
 * @property {string[]} options
 * @property {number} [extraTiles] In a game with hands: how many tiles its set-up takes beside them.
 * @property {boolean} hasWinners
 * @property {(header: Header, starter: number) => Part} begin
 * @property {(games: number, totals: number[], played: number) => number[] | null} winners
 *   Null while the match has no result.
 */

/** @type {Map<string, Game>} */
export const GAMES = new Map([
  ['toprench', Toprench],
  ['basic', Basic],
  ['solitaire', Solitaire],
  ['penta', Penta],
  ['tabu', Tabu],
  ['guerra', Guerra],
  ['limbo', Limbo],
]);

/** @type {(least: number, most: number) => number[]} */
const between = (least, most) => range(most + 1).slice(least);

/** The values of each option. @type {Record<string, unknown[]>} */
export const OPTIONS = {
  games: between(1, 100),
  feedback: ['count', 'positions'],
  'equal-turns': [false, true],
  colours: between(3, 12),
  board: [...between(2, 12), 20],
  'open-draws': [false, true],
  'limbo-shape': ['any', 'fan'],
};

/**
 * Whether a game with that many seats has this option with this value.
 * @param {Game} game @param {number} seats @param {string} name @param {unknown} value
 */
export function takes({ options, extraTiles }, seats, name, value) {
  if (!options.includes(name) || !OPTIONS[name].includes(value)) return false;
  return name !== 'colours' || !extraTiles || Number(value) ** 2 >= 5 * seats + extraTiles;
}

/** A host's defaults. @type {(game: string, seats: number, colours?: number) => Record<string, unknown>} */
export const defaultsOf = (game, seats, colours = 9) => ({
  games: game !== 'limbo' ? 1 : seats > 2 ? seats : 6,
  feedback: 'count',
  'equal-turns': false,
  colours,
  board: Math.max(5, colours - 4),
  'open-draws': false,
  'limbo-shape': seats > 2 ? 'fan' : 'any',
});
