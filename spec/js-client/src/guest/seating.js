// table.md, "Meeting", and next-game.md: one offer, as a joiner sees it.

import { check, equal, hex } from '../basics.js';
import { FEATURES, newSeat, sitHash } from '../connection/peer.js';
import { encode } from '../encoding/values.js';
import { withSeats } from '../record/header.js';

/** @import { Message } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Signer } from '../encoding/signatures.js' */
/** @import { Header, Seat } from '../record/header.js' */

/** NEXT-1: what a player agrees to, as one text. @type {(header: Header, isAfresh?: boolean) => string} */
export const termsToAgree = ({ name, options, clock, carried }, isAfresh = !carried) =>
  hex(encode([name, options, clock, isAfresh ? null : carried?.match]));

export class Seating {
  /** As in the `sit`, once that is sent. @type {Seat | null} */
  own = null;
  /** The last since then. @type {Message<'lobby'> | null} */
  lobby = null;
  /** Whether a header has been stored and answered. */
  isAnswered = false;

  /** @param {Header} offer */
  constructor(offer) {
    this.offer = offer;
  }

  /** LOBBY-2. @param {Peer} peer @param {Signer} signer */
  sit(peer, signer) {
    const own = (this.own = newSeat(signer));
    const signature = signer.sign(sitHash(peer.binding, this.offer.data, own));
    peer.link.send('sit', { ...own, offer: this.offer.id, signature, features: FEATURES });
  }
}

/**
 * LOBBY-3: checks a table's header, and returns the joiner's seat in it.
 * @param {Header} header @param {Header} offer @param {Message<'lobby'> | null} lobby the last
 * @param {Omit<Seat, 'name'>} own as in the joiner's `sit`
 */
export function findSeat(header, offer, lobby, own) {
  const { seats } = header;
  check(equal(withSeats(header, seats.slice(0, 1)), offer.data), 'bad-introduction');
  check(lobby?.seats.length === seats.length, 'bad-introduction');
  for (const [i, { name, key, bot }] of lobby.seats.entries()) {
    check(seats[i].name === name && equal(seats[i].key, key) && seats[i].bot === bot, 'bad-introduction');
  }
  const seat = seats.findIndex(({ key, nonce, bot }) => equal(key, own.key) && equal(nonce, own.nonce) && !bot);
  check(seat > 0, 'bad-introduction');
  return seat;
}
