// connection.md, "Introductions", with table.md, next-game.md and continuing.md: how a joiner gets from an offer to
// a match, and from one match to the next.

import { EMPTY, check, equal, hex, since, unhex } from '../basics.js';
import { Goodbye, Parting } from '../connection/endings.js';
import { checkIntroduction, checkProposal, checkSameHeader, newSeat } from '../connection/peer.js';
import { Session } from '../play/session.js';
import { barredIn } from '../record/carrying.js';
import { readHeader, withSeats } from '../record/header.js';
import { Caller } from './caller.js';
import { Seating, findSeat, termsToAgree } from './seating.js';

/** @import { Refusal } from '../connection/endings.js' */
/** @import { Message } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Header } from '../record/header.js' */
/** @import { Stored } from '../store/stored.js' */

const TURNED_AWAY = ['full', 'removed', 'same-key', 'left-out'];

const secretOf = (/** @type {Session} */ { stored }) => unhex(stored.notes.secrets[0]);

export class Joiner extends Caller {
  /** A match that is stored, and is not yet known to have begun. @type {Session | null} */
  pending = null;
  /** The present offer on this connection. @type {Seating | null} */
  #seating = null;
  /** The terms to which the player has agreed. Giving the code agrees to the first. @type {string | null} */
  #agreed = null;
  /** @type {Uint8Array | null} */
  #hostKey = null;
  /** If the host takes one. @type {Uint8Array | null} */
  #returnSecret = null;
  /** The match that this connection resumes, if any. @type {Session | null} */
  #resumed = null;
  #isIntroduced = false;
  /** The time of the last offer or entry. */
  #lastNews = 0;

  /** Takes up a stored match. @param {Stored} stored */
  resume(stored) {
    this.#begin(new Session(stored, this.user, false));
    this.redial();
  }

  /** The player agrees to the present offer, or else to the same game again. */
  consent() {
    const session = this.playing;
    if (this.#seating) this.#agreed = termsToAgree(this.#seating.offer);
    else if (session) this.#agreed = termsToAgree(session.header, true);
    if (!this.#seating && session?.header.atTable) session.say('wish', EMPTY);
  }

  // ── Coming back ──

  secrets() {
    const older = this.playing ? [secretOf(this.playing)] : this.#returnSecret ? [this.#returnSecret] : [];
    if (!this.pending) return older;
    return [secretOf(this.pending), ...older, ...(older.length > 0 ? [secretOf(this.pending)] : [])];
  }

  /** A table's header may still be waiting for others. @param {Refusal} refusal */
  mayPass(refusal) {
    const isEarly = refusal.reason === 'no-match' && this.secrets().length === 1 && this.pending?.header.atTable;
    return isEarly || super.mayPass(refusal);
  }

  /** @type {Caller['connected']} */
  connected(peer, secret) {
    this.#isIntroduced = false;
    const { pending, playing } = this;
    this.#resumed = [pending, playing].find((each) => each && secret && equal(secretOf(each), secret)) ?? null;
    const resignation = playing?.header.atTable && playing.copy.resignations.get(Number(playing.stored.seat));
    if (resignation) peer.link.send('resigned', { match: playing.header.id, resignation });
  }

  /** @type {Caller['parted']} */
  parted(peer, cause) {
    this.#seating = null;
    if (peer.line) this.pending?.lines.delete(peer.line);
    if (this.session && !peer.features.includes('return')) this.session.isFrozen = false; // No `withdraw` will come.
    if (cause instanceof Goodbye && TURNED_AWAY.includes(cause.reason)) this.#discard();
    super.parted(peer, cause);
  }

  #discard() {
    if (this.pending) this.user.home.discard(this.pending.stored);
    this.pending = null;
  }

  // ── Messages ──

  /** @type {Caller['receive']} */
  async receive(peer, message) {
    const seating = this.#seating;
    if (message.type === 'entry') this.#lastNews = performance.now();
    if (message.type === 'resigned') await this.takeResigned(message);
    else if (!this.#isIntroduced) {
      check(message.type === 'introduce', 'unexpected-message'); // MSG-1
      await this.#meet(peer, message);
    } else if (message.type === 'introduce') await this.#onHeader(peer, message);
    else if (message.type === 'offer' || message.type === 'withdraw') {
      if (seating?.isAnswered && !seating.offer.atTable) return; // The answer has crossed it, and stands.
      this.#forgetOffer();
      if (message.type === 'offer') this.#onOffer(checkProposal(peer.binding, message, true));
    } else if (message.type === 'lobby') {
      if (seating?.own && !seating.isAnswered) this.tellOfLobby((seating.lobby = message));
    } else {
      if (message.type === 'sync' && this.pending) this.#onFirstSync(peer, this.pending);
      if (peer.line && this.session?.lines.has(peer.line)) await this.session.receive(peer.line, message);
      else check(this.pending, 'unexpected-message'); // MSG-1, NEXT-2
    }
  }

  /** The host's first `introduce` on a connection. @param {Peer} peer @param {Message<'introduce'>} message */
  async #meet(peer, message) {
    const resumed = this.#resumed;
    this.#isIntroduced = true;
    peer.features = message.features;
    if (resumed) {
      checkSameHeader(peer.binding, 0, message, resumed.header);
      if (resumed === this.pending) this.#begin(resumed);
      peer.introduce(this.signer, Number(resumed.stored.seat), resumed.header, { heard: resumed.words.heardFrom(0) });
      return resumed.attach(peer, 0, message.heard);
    }

    this.#forgetOffer();
    const offer = checkProposal(peer.binding, message, true);
    if (peer.features.includes('return')) this.#returnSecret ??= peer.returnSecret;
    this.#agreed ??= termsToAgree(offer);
    this.#onOffer(offer);
    if (!offer.carried) return;

    // continuing.md, "Meeting again", step 2.
    const old = await this.user.home.find(offer.carried.match);
    const hostSeat = old?.copy.keys.indexOf(hex(offer.seats[0].key)) ?? -1;
    if (!old || hostSeat < 0 || barredIn(old.copy).has(Number(old.seat))) throw new Parting('declined');
    this.session = new Session(old, this.user, false, true);
    this.session.attach(peer, hostSeat);
  }

  #forgetOffer() {
    this.#discard();
    this.#seating = null;
    if (this.session) this.session.isFrozen = false;
  }

  /** @param {Header} offer */
  #onOffer(offer) {
    const { name, options, clock, terms, carried, seats } = offer;
    this.#hostKey ??= seats[0].key;
    check(equal(seats[0].key, this.#hostKey), 'bad-introduction');
    if (this.playing && !this.user.stays) throw new Parting('declined');
    this.#seating = new Seating(offer);
    this.#lastNews = performance.now();
    const said = { ...terms, clock, continues: carried !== null };
    this.user.tell('offer', { game: name, options: Object.fromEntries(options), ...said });
  }

  /** Answers the offer, once the player has agreed to it and it passes CARRY-3. */
  async tend() {
    const [peer] = this.peers;
    const seating = this.#seating;
    const { session } = this;
    if (!peer || !seating || seating.own || seating.isAnswered || termsToAgree(seating.offer) !== this.#agreed) return;
    const { offer } = seating;
    if (offer.carried && !(peer.line?.isSynced && session?.stored.isContinuedBy(offer))) {
      if (session?.isReunion && since(this.#lastNews) > 10) this.drop(peer, new Parting('declined'));
    } else if (offer.atTable) {
      if (this.playing?.header.atTable) this.playing.say('wish', offer.id);
      if (session) session.isFrozen = true;
      seating.sit(peer, this.signer);
    } else {
      const header = readHeader(withSeats(offer, [...offer.seats, newSeat(this.signer)]));
      (await this.#answer(peer, seating, header, 1)).attach(peer, 0);
    }
  }

  /** Step 6 of "Meeting". @param {Peer} peer @param {Message<'introduce'>} message */
  async #onHeader(peer, message) {
    const seating = this.#seating;
    check(seating?.own && !seating.isAnswered, 'unexpected-message'); // MSG-1, LOBBY-5
    const header = checkIntroduction(peer.binding, 0, message);
    const seat = findSeat(header, seating.offer, seating.lobby, seating.own);
    check(!header.carried || this.session?.stored.isContinuedBy(header), 'bad-carry'); // CARRY-3
    const known = this.session?.copy.keys;
    const strangers = header.seats.filter(({ key }) => known && !known.includes(hex(key)));
    for (const { name, bot } of strangers) this.user.tell('newcomer', { name, bot }); // NEXT-1
    await this.#answer(peer, seating, header, seat);
  }

  /** @param {Peer} peer @param {Seating} seating @param {Header} header @param {number} seat */
  async #answer(peer, seating, header, seat) {
    const stored = await this.user.home.store(header, seat, { 0: hex(peer.secretFor(header)) });
    seating.isAnswered = true;
    peer.introduce(this.signer, seat, header);
    if (!header.atTable && peer.line) this.session?.lines.delete(peer.line);
    return (this.pending = new Session(stored, this.user, false));
  }

  /** A `sync` begins the stored match, unless it is the old match's. @param {Peer} peer @param {Session} pending */
  #onFirstSync(peer, pending) {
    if (!this.#seating?.isAnswered) return this.#discard();
    this.#begin(pending);
    if (pending.header.atTable) pending.attach(peer, 0);
  }

  /** @param {Session} session */
  #begin(session) {
    this.begin(session);
    this.#hostKey = session.header.seats[0].key;
    this.pending = this.#seating = this.#agreed = null;
  }
}
