// connection.md, "Introductions": the other end of a sealed connection, and what ties a key to it and to a header.

import { randomBytes } from 'node:crypto';
import { Fault, check, equal, isUnsupported } from '../basics.js';
import { hash32 } from '../encoding/hashing.js';
import { isSigned } from '../encoding/signatures.js';
import { readHeader, withSeats } from '../record/header.js';
import { Parting } from './endings.js';

/** @import { Signer } from '../encoding/signatures.js' */
/** @import { Line } from '../play/line.js' */
/** @import { Header, Seat } from '../record/header.js' */
/** @import { Link } from './link.js' */

/** What this client lists in `introduce` and `sit`. */
export const FEATURES = ['table', 'next', 'continues', 'clock', 'return'];

export class Peer {
  /** As it last listed them. @type {string[]} */
  features = [];
  /** The match that this connection carries. @type {Line | null} */
  line = null;
  #reconnect;

  /** @param {Link} link @param {(label: string) => Uint8Array} derive */
  constructor(link, derive) {
    this.link = link;
    this.binding = derive('binding');
    this.#reconnect = derive('reconnect');
    this.returnSecret = hash32('return-secret', this.#reconnect);
    this.watchSecret = hash32('watch-secret', this.#reconnect);
  }

  /** The reconnect secret of a match that begins on this connection. @param {Header} header */
  secretFor(header) {
    return hash32('reconnect-secret', this.#reconnect, header.id);
  }

  /** @param {Signer} signer @param {number} seat @param {Header} header @param {{heard?: number}} further */
  introduce(signer, seat, { data: header }, further = {}) {
    const signature = signer.sign(hash32('handshake', this.binding, seat, header));
    this.link.send('introduce', { seat, header, signature, features: FEATURES, ...further });
  }

  /** @param {Signer} signer @param {Header} offer */
  offer(signer, { data: header }) {
    this.link.send('offer', { header, signature: signer.sign(hash32('handshake', this.binding, 0, header)) });
  }
}

/** A seat for a header, with a nonce that no other has had (LOBBY-5). @type {(signer: Signer) => Seat} */
export const newSeat = ({ key }) => ({ name: 'js-client', key, nonce: randomBytes(32) });

/** LOBBY-2: what a `sit` signs. @type {(binding: Uint8Array, offer: Uint8Array, seat: Seat) => Uint8Array} */
export const sitHash = (binding, offer, { name, key, nonce }) => hash32('sit', binding, offer, name, key, nonce);

/** @typedef {{seat?: number, header: Uint8Array, signature: Uint8Array}} Introduction An `offer` has no `seat`. */

/**
 * HAND-2: returns the header if that seat has signed it for this connection.
 * @param {Uint8Array} binding @param {number} seat @param {Introduction} message @param {Header} header the message's
 */
export function checkIntroduction(binding, seat, message, header = readHeader(message.header)) {
  const key = header.seats.at(seat)?.key;
  check((message.seat ?? 0) === seat && key, 'bad-introduction');
  check(isSigned(message.signature, hash32('handshake', binding, seat, header.data), key), 'bad-introduction');
  return header;
}

/**
 * HAND-2 and RESUME-1, for an introduction whose header is known beforehand.
 * @param {Uint8Array} binding @param {number} seat @param {Introduction} message @param {Header} header
 */
export function checkSameHeader(binding, seat, message, header) {
  check(equal(checkIntroduction(binding, seat, message).data, header.data), 'bad-introduction');
}

/**
 * HAND-2: the header with which a joiner answers one of these offers for two.
 * @param {Uint8Array} binding @param {Uint8Array[]} offers @param {Introduction} answer
 */
export function checkAnswer(binding, offers, answer) {
  const header = checkIntroduction(binding, 1, answer);
  check(offers.some((offer) => equal(withSeats(header, header.seats.slice(0, -1)), offer)), 'bad-introduction');
  return header;
}

/**
 * HAND-2 and HAND-8: what a host proposes, which is an offer or a header to watch.
 * @param {Uint8Array} binding @param {Introduction} message @param {boolean} isOffer
 */
export function checkProposal(binding, message, isOffer) {
  try {
    return checkIntroduction(binding, 0, message, readHeader(message.header, isOffer));
  } catch (error) {
    throw error instanceof Fault && isUnsupported(error) ? new Parting('unsupported', error.reason) : error;
  }
}
