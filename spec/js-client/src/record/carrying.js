// continuing.md, "What a match hands on": whether a continuation carries the truth.

import { hex } from '../basics.js';
import { encode } from '../encoding/values.js';

/** @import { Copy } from './copy.js' */
/** @import { Header } from './header.js' */

/**
 * The id, keys, game and options of a match, as one text: its own, or those of the match that it continues.
 * @param {Header} header @param {{match: Uint8Array, keys: Uint8Array[]}} which
 */
export const termsOf = (header, { match, keys } = { match: header.id, keys: header.seats.map(({ key }) => key) }) =>
  hex(encode([match, keys, header.name, header.options]));

/** The seats that may not play on. @param {Copy} old */
export const barredIn = ({ resigners, offence }) => new Set([...resigners, ...(offence ? [offence.seat] : [])]);

/** CARRY-3, for an offer or a header. @param {Copy} old one's own record of the old match @param {Header} header */
export function continues(old, header) {
  const { carried, seats } = header;
  const barred = barredIn(old);
  if (!old.header.atTable || old.result?.resigner === null || old.keys.length - barred.size < 2) return false;
  if (!carried || termsOf(header, carried) !== termsOf(old.header)) return false;
  if (carried.played !== old.score.played || `${carried.totals}` !== `${old.score.totals}`) return false;
  const oldSeats = seats.map(({ key }) => old.keys.indexOf(hex(key)));
  if (oldSeats.some((seat) => barred.has(seat))) return false;
  return seats.every(({ bot }, i) => bot === old.header.seats[oldSeats[i]].bot && (!bot || oldSeats[0] === 0));
}
