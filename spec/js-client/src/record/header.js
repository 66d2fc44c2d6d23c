// record.md, "The header": HEAD-1 to HEAD-8, and CARRY-1.

import { allDiffer, check, hex } from '../basics.js';
import { bool, bytes, exactly, ext, fields, int, later, list, map, signingKey, text } from '../encoding/forms.js';
import { hash32 } from '../encoding/hashing.js';
import { decode, encode } from '../encoding/values.js';
import { GAMES, takes } from '../games/games.js';

/** @import { Read } from '../encoding/forms.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Game } from '../games/games.js' */

/**
 * @typedef {{name: string, key: Uint8Array, nonce: Uint8Array, bot?: boolean}} Seat
 * @typedef {Read<typeof CARRIED>} Carried What a continuation says of the old match.
 *
 * @typedef {object} Header
 * @property {Uint8Array} data
 * @property {Uint8Array} id The match id; of an offer, the hash that a `sit` names.
 * @property {boolean} atTable
 * @property {string} name The game's.
 * @property {Game} game
 * @property {Fields} options
 * @property {Seat[]} seats
 * @property {Carried | null} carried
 * @property {Record<string, unknown>} terms The keys of the host's word that have their forms.
 * @property {number | null} clock The seconds for each choice.
 */

const FEATURES = ['table', 'continues'];
const HEADER = { version: later, requires: list(text()), game: later, options: later, seats: later, ext: later };
const SEAT = { name: text(64), key: signingKey, nonce: bytes(32) };
const CARRIED = {
  match: bytes(32),
  count: int(0, 500_000),
  head: bytes(32),
  keys: list(bytes(32)),
  totals: list(int(-2_147_483_647, 2_147_483_647)),
  played: int(0, 100),
};

/** @type {(least: number, most: number) => (value: unknown) => boolean} */
const isBetween = (least, most) => (value) => typeof value === 'number' && value >= least && value <= most;

/** `Date` takes 30 February for a day in March, so it has to come back as written. @param {unknown} value */
const isDay = (value) =>
  typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value);

/** connection.md, "The host's word": whether a value has the form of its key. */
const TERMS = new Map([
  ['seats', isBetween(2, 6)],
  ['clock', isBetween(5, 3600)],
  ['date', isDay],
  ['hints', (/** @type {unknown} */ value) => value === true],
]);

/**
 * @param {Uint8Array} data
 * @returns {Header}
 */
export function readHeader(data, isOffer = false) {
  // Steps 1 to 4.
  check(data.length <= 4096, 'too-large');
  const value = decode(data);
  check(fields(value, { version: int(0, 65_535) }).version === 1, 'unknown-version');
  const { requires, ...unread } = exactly(value, HEADER);

  // Step 5.
  check(requires.every((feature) => FEATURES.includes(feature)), 'unknown-feature');
  check(requires.every((feature, i) => feature === FEATURES[i]), 'bad-field');
  const [atTable, continues] = FEATURES.map((feature) => requires.includes(feature));

  // Steps 6 and 7. An offer counts as the smallest match that it can become.
  const name = text()(unread.game);
  const game = GAMES.get(name);
  check(game, 'unknown-game');
  const unreadSeats = list(later)(unread.seats);
  const count = unreadSeats.length + Number(isOffer);
  const most = isOffer ? Math.min(2, game.mostAtTable) : game.mostAtTable;
  check(atTable ? count >= 2 && count <= most : count === game.seats, 'unknown-seats');

  // Steps 8 to 10.
  const options = map(unread.options);
  for (const [option, choice] of options) check(takes(game, count, option, choice), 'unknown-option');
  check(options.size === game.options.length, 'bad-field');
  const extensions = ext(unread.ext);
  const seats = unreadSeats.map((seat) => exactly(seat, atTable ? { ...SEAT, bot: bool } : SEAT));

  // Steps 11 and 12.
  const [keys, nonces] = [seats.map(({ key }) => hex(key)), seats.map(({ nonce }) => hex(nonce))];
  check(!atTable || (allDiffer(keys) && allDiffer(nonces)), 'twin-seats');
  const carried = continues ? exactly(extensions.get('continues'), CARRIED) : null;
  if (carried) {
    const oldKeys = carried.keys.map(hex);
    check(oldKeys.length >= 2 && oldKeys.length <= 6 && allDiffer(oldKeys), 'bad-carry');
    check(carried.totals.length === oldKeys.length && keys.every((key) => oldKeys.includes(key)), 'bad-carry');
    check(!game.winners(Number(options.get('games')), carried.totals, carried.played), 'bad-carry');
  }
  const terms = Object.fromEntries([...extensions].filter(([key, said]) => TERMS.get(key)?.(said))); // HEAD-9
  const clock = /** @type {number | undefined} */ (terms.clock) ?? null;
  return { data, id: hash32('match', data), atTable, name, game, options, seats, carried, terms, clock };
}

/** The bytes of a header with other seats. @type {(header: Header, seats: Seat[]) => Uint8Array} */
export const withSeats = (header, seats) => encode(new Map([...map(decode(header.data)), ['seats', seats]]));
