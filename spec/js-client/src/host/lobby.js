// connection.md, "Introductions", and table.md, "Meeting": how a host gets from an offer to a header that every
// joiner has signed.

import { check, equal, hex, since } from '../basics.js';
import { Parting } from '../connection/endings.js';
import { isLoss } from '../connection/link.js';
import { checkAnswer, checkSameHeader, newSeat, sitHash } from '../connection/peer.js';
import { signingKey } from '../encoding/forms.js';
import { isSigned } from '../encoding/signatures.js';
import { encode } from '../encoding/values.js';
import { barredIn } from '../record/carrying.js';
import { readHeader, withSeats } from '../record/header.js';

/** @import { Message } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Party } from '../play/party.js' */
/** @import { Copy } from '../record/copy.js' */
/** @import { Header, Seat } from '../record/header.js' */

/**
 * @typedef {object} Terms
 * @property {string} game
 * @property {Fields} options
 * @property {number | null} clock
 * @property {number} seats How many are wanted.
 * @property {boolean} atTable
 * @property {Copy} [old] The match to continue.
 *
 * @typedef {object} Sitter
 * @property {Seat} seat
 * @property {Peer} peer
 * @property {'absent' | 'called-back' | 'seated' | 'asked' | 'answered'} state
 * @property {number} since When it came into that state.
 */

/** The seconds for which a seat is kept in each state (LOBBY-6, and limits.md). */
const KEPT = { absent: 30, 'called-back': 15, seated: Infinity, asked: 15, answered: Infinity };

/** @type {(terms: Terms, host: Seat) => Header} */
function makeOffer({ game, options, clock, seats, atTable, old }, host) {
  const keys = old?.header.seats.map(({ key }) => key);
  const continues = old && { match: old.id, count: old.entries.length, head: old.head, keys, ...old.score };
  const ext = { ...(clock && { clock }), ...(atTable && { seats }), ...(continues && { continues }) };
  const requires = [...(atTable ? ['table'] : []), ...(old ? ['continues'] : [])];
  const seat = atTable ? { ...host, bot: false } : host;
  return readHeader(encode({ version: 1, requires, game, options, seats: [seat], ext }), true);
}

export class Lobby {
  #host;
  /** @type {Sitter[]} */
  #sitters = [];
  /** The last offer that each connection has had. @type {WeakMap<Peer, Header>} */
  #offered = new WeakMap();
  /** The last `lobby` that each connection has had since its `sit`, in hex. @type {WeakMap<Peer, string>} */
  #shown = new WeakMap();
  /** Every offer so far, since an answer for two may cross a later one. @type {Uint8Array[]} */
  #offers = [];
  /** The header that has gone out, or has come back. @type {Header | null} */
  header = null;

  /** @param {Party} host @param {Terms} terms */
  constructor(host, terms) {
    this.#host = host;
    this.terms = terms;
    this.offer = this.renew();
  }

  /** "Going back to the lobby": gives up any header, and makes an offer with a new nonce. @returns {Header} */
  renew(terms = this.terms) {
    this.terms = terms;
    this.header = null;
    for (const sitter of this.#sitters) if (sitter.state !== 'absent') move(sitter, 'called-back');
    this.offer = makeOffer(terms, newSeat(this.#host.signer));
    this.#offers.push(this.offer.data);
    return this.offer;
  }

  /** Sends the offer, unless this connection has had it. @param {Peer} peer @param {boolean} isIntroduced */
  invite(peer, isIntroduced) {
    if (this.#offered.get(peer) === this.offer) return;
    if (isIntroduced) peer.offer(this.#host.signer, this.offer);
    else peer.introduce(this.#host.signer, 0, this.offer);
    this.#offered.set(peer, this.offer);
  }

  /** @param {Peer} peer */
  hasInvited(peer) {
    return this.#offered.has(peer);
  }

  /** Step 3, LOBBY-2. @param {Peer} peer @param {Message<'sit'>} sit */
  onSit(peer, { offer, name, key, nonce, signature, features }) {
    if (!this.offer.atTable || !equal(offer, this.offer.id) || !this.hasInvited(peer)) return;
    const seat = { name, key, nonce, bot: false };
    const own = this.#sitters.find((sitter) => sitter.peer === peer);
    check(!own || own.state === 'called-back', 'unexpected-message');
    check(isSigned(signature, sitHash(peer.binding, this.offer.data, seat), signingKey(key)), 'bad-introduction');
    const earlier = this.#sitters.find((sitter) => sitter !== own && equal(sitter.seat.key, key));
    const others = this.#sitters.filter((sitter) => sitter !== own && sitter !== earlier);
    const nonces = [this.offer.seats[0].nonce, ...others.map((sitter) => sitter.seat.nonce)];
    check(!nonces.some((taken) => equal(taken, nonce)), 'twin-seats');

    if (equal(key, this.#host.signer.key)) throw new Parting('same-key');
    if (!this.#mayPlayOn(key)) throw new Parting('left-out');
    if (others.length + 1 >= this.terms.seats || (this.header && !earlier)) throw new Parting('full');
    peer.features = features;
    this.#shown.delete(peer);
    this.#sitters = [...others, { seat, peer, state: 'seated', since: performance.now() }];
    if (earlier) this.#host.drop(earlier.peer, new Parting('same-key'));
    if (this.header) this.renew();
  }

  /** CARRY-3. This host plays no bots. @param {Uint8Array} key */
  #mayPlayOn(key) {
    const { old } = this.terms;
    if (!old) return true;
    const seat = old.keys.indexOf(hex(key));
    return seat >= 0 && !barredIn(old).has(seat) && !old.header.seats[seat].bot;
  }

  /** A joiner's answer to an offer for two, or to a header. @param {Peer} peer @param {Message<'introduce'>} answer */
  onAnswer(peer, answer) {
    check(this.hasInvited(peer), 'unexpected-message'); // MSG-1
    if (this.offer.atTable) {
      const sitter = this.#sitters.find((each) => each.peer === peer);
      check(this.header && sitter?.state === 'asked', 'unexpected-message');
      checkSameHeader(peer.binding, this.#sitters.indexOf(sitter) + 1, answer, this.header);
      move(sitter, 'answered');
    } else {
      const header = checkAnswer(peer.binding, this.#offers, answer);
      const [seat, before] = [header.seats[1], this.#host.session?.header.seats[1]];
      check(!before || (before.name === seat.name && equal(before.key, seat.key)), 'bad-introduction');
      this.header = header;
      this.#sitters = [{ seat, peer, state: 'answered', since: performance.now() }];
    }
    peer.features = answer.features;
  }

  /** LOBBY-6. @param {Peer} peer @param {unknown} cause */
  parted(peer, cause) {
    const sitter = this.#sitters.find((each) => each.peer === peer);
    if (!sitter) return;
    if (isLoss(cause) && peer.features.includes('return')) move(sitter, 'absent');
    else this.#sitters.splice(this.#sitters.indexOf(sitter), 1);
    if (this.header) this.renew();
  }

  /** The connections that have a seat, from seat 1 on. */
  get peers() {
    return this.#sitters.map(({ peer }) => peer);
  }

  /** LOBBY-4. */
  get isReady() {
    return this.header !== null && this.#sitters.every(({ state }) => state === 'answered');
  }

  /** Steps 4 and 5. Returns the header if it has just gone out. @param {number} wanted how many seats to start with */
  tend(wanted) {
    for (const { peer } of this.#sitters.filter((each) => since(each.since) > KEPT[each.state])) {
      this.#host.drop(peer, new Parting('removed'));
      this.#sitters = this.#sitters.filter((each) => each.peer !== peer);
    }
    if (this.header) return null;

    const seats = [...this.offer.seats, ...this.#sitters.map(({ seat }) => seat)];
    const absent = this.#sitters.flatMap(({ state }, i) => (state === 'absent' ? [i + 1] : []));
    const lobby = { wanted, seats: seats.map(({ name, key }) => [name, key, false]), starts: 0, absent };
    const seated = this.#sitters.filter(({ state }) => state === 'seated');
    for (const { peer } of seated) {
      if (this.#shown.get(peer) !== hex(encode(lobby))) peer.link.send('lobby', lobby);
      this.#shown.set(peer, hex(encode(lobby)));
    }
    if (seated.length < this.#sitters.length || seats.length < wanted) return null;

    this.header = readHeader(withSeats(this.offer, seats));
    for (const sitter of seated) {
      sitter.peer.introduce(this.#host.signer, 0, this.header);
      move(sitter, 'asked');
    }
    return this.header;
  }
}

/** @param {Sitter} sitter @param {Sitter['state']} state */
function move(sitter, state) {
  sitter.state = state;
  sitter.since = performance.now();
}
