// Hosting: which connection belongs to the lobby, to a seat or to a spectator, and when one match follows another.

import { check, equal, hex, range, since, unhex } from '../basics.js';
import { showCode } from '../connection/code.js';
import { Goodbye, Lost, Parting } from '../connection/endings.js';
import { isBreach, isLoss } from '../connection/link.js';
import { checkSameHeader } from '../connection/peer.js';
import { PATIENCE, Party } from '../play/party.js';
import { Session } from '../play/session.js';
import { barredIn, continues } from '../record/carrying.js';
import { Code, Door } from './door.js';
import { Lobby } from './lobby.js';

/** @import { Address } from '../connection/handshake.js' */
/** @import { Message } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Header } from '../record/header.js' */
/** @import { Stored } from '../store/stored.js' */
/** @import { Ticket } from './door.js' */
/** @import { Terms } from './lobby.js' */

const MOST = { newcomer: 16, spectator: 32 };

export class Host extends Party {
  #door = new Door(this);
  /** @type {Lobby | null} */
  #lobby = null;
  /** @type {Map<Peer, Ticket>} */
  #tickets = new Map();
  /** What is known of each joiner, by seat. @type {Map<number, {features: string[], left: boolean, lost: number}>} */
  #joiners = new Map();
  /** The connections that hold an offer or may, and so are owed a `withdraw` if there is none. @type {WeakSet<Peer>} */
  #expecting = new WeakSet();
  /** Each table's header that has gone out for a match that has not begun, in hex. */
  #proposed = new Set();
  /** Late resignations of earlier matches. @type {{match: Uint8Array, resignation: Uint8Array}[]} */
  #resigned = [];

  /** @param {Address} address @param {boolean} isWatched */
  async listen(address, isWatched) {
    if (isWatched) this.#door.watchCode = new Code();
    await this.#door.open(address);
    this.#tellOfCodes();
  }

  #tellOfCodes() {
    const { joinCode, watchCode, port } = this.#door;
    const codes = { code: this.playing ? null : joinCode, watch_code: watchCode };
    const shown = Object.entries(codes).flatMap(([name, code]) => (code ? [[name, showCode(code.digits)]] : []));
    this.user.tell('listening', { ...Object.fromEntries(shown), port });
  }

  // ── What the user asks for ──

  /** Offers a match: to newcomers at first, and later to the joiners of the last. @param {Terms} terms */
  offer(terms) {
    if (this.#lobby) this.#lobby.renew(terms);
    else this.#lobby = new Lobby(this, terms);
    if (this.session) this.session.isFrozen = true;
  }

  /** Takes up a stored match. @param {Stored} stored */
  resume(stored) {
    this.begin(new Session(stored, this.user, true));
    this.#joiners.clear();
    for (const [seat, secret] of Object.entries(stored.notes.secrets)) {
      this.#door.issue(unhex(secret), Number(seat));
      this.#joiners.set(Number(seat), { features: [], left: false, lost: performance.now() });
    }
  }

  /** The seats that can be offered a next game or a continuation (FEAT-1). @param {'next' | 'continues'} feature */
  candidates(feature) {
    const { session } = this;
    const barred = session && feature === 'continues' ? barredIn(session.copy) : new Set();
    return [...this.#joiners].flatMap(([seat, { features, left, lost }]) => {
      const isAwaited = feature === 'next' && !left && since(lost) < PATIENCE;
      const isThere = !session?.absent.includes(seat) || isAwaited;
      return isThere && features.includes(feature) && !barred.has(seat) ? [seat] : [];
    });
  }

  // ── Connections ──

  /** @param {Ticket['role']} role */
  #count(role) {
    return [...this.#tickets.values()].filter((ticket) => ticket.role === role).length;
  }

  /** @param {'newcomer' | 'spectator'} role */
  isBusy(role) {
    if (role === 'spectator') return this.#count(role) >= MOST.spectator;
    return this.playing !== null || this.#count(role) >= (this.#lobby?.offer.atTable ? MOST.newcomer : 1);
  }

  /** HAND-5: five wrong tags drop nobody. */
  codeRetired() {
    if (this.playing) return;
    if (this.#count('newcomer') === 0) return this.post(() => this.end(new Lost('five wrong codes')));
    this.#door.joinCode = new Code();
    this.#tellOfCodes();
  }

  /** @param {Peer} peer @param {Ticket} ticket */
  admit(peer, ticket) {
    this.post(() => this.#greet(peer, ticket));
    this.adopt(peer);
  }

  /** @param {Peer} peer @param {Ticket} ticket */
  #greet(peer, ticket) {
    for (const [older, its] of this.#tickets) if (its === ticket) this.drop(older, new Parting('replaced'));
    const { session } = this;
    const { role } = ticket;
    if (!this.#door.tickets.includes(ticket)) return this.drop(peer, new Lost());
    if ((role === 'newcomer' || role === 'spectator') && this.isBusy(role)) return this.drop(peer, new Parting('full'));
    this.#tickets.set(peer, ticket);

    if (role === 'left-out') {
      setTimeout(() => this.post(() => this.drop(peer, new Parting('left-out'))), 1000); // LEFT-1
    } else if (role === 'spectator') {
      this.#show(peer);
    } else if (role === 'newcomer') {
      this.#lobby?.invite(peer, false);
      session?.attach(peer, 'unknown');
    } else if (session) {
      peer.introduce(this.signer, 0, session.header, { heard: session.words.heardFrom(role) });
    }
  }

  /** spectators.md, "Following", step 1. @param {Peer} peer */
  #show(peer) {
    if (!this.playing) return;
    peer.introduce(this.signer, 0, this.playing.header);
    this.playing.attach(peer, 'spectator');
  }

  /** @type {Party['parted']} */
  parted(peer, cause) {
    const ticket = this.#tickets.get(peer);
    this.#tickets.delete(peer);
    this.#lobby?.parted(peer, cause);
    if (!ticket) return;
    const joiner = typeof ticket.role === 'number' && this.#joiners.get(ticket.role);
    if (joiner) {
      Object.assign(joiner, { left: cause instanceof Goodbye, lost: performance.now() });
      if (isBreach(cause) && !this.session?.header.atTable) this.end(cause); // PLAY-2
    } else if (ticket.role !== 'left-out' && !isLoss(cause)) {
      this.#door.revoke(ticket);
    }
  }

  /** @type {Party['receive']} */
  async receive(peer, message) {
    const { session } = this;
    const role = this.#tickets.get(peer)?.role;
    if (message.type === 'resigned' && role !== 'spectator') return this.#onResigned(message);
    if (role === 'left-out') return;
    if (typeof role === 'number' && session && !peer.line) {
      check(message.type === 'introduce', 'unexpected-message'); // MSG-1
      return this.#onReturn(peer, role, session, message);
    }
    if (message.type === 'introduce') {
      const lobby = this.#lobby;
      const isPresent = lobby?.header && equal(message.header, lobby.header.data);
      if (!isPresent && this.#proposed.has(hex(message.header))) return; // It has crossed a later offer.
      check(lobby, 'unexpected-message');
      lobby.onAnswer(peer, message);
    } else if (message.type === 'sit' && (peer.line || this.#lobby?.offer.atTable)) {
      this.#lobby?.onSit(peer, message);
    } else {
      check(session && peer.line, 'unexpected-message');
      await session.receive(peer.line, message);
    }
  }

  /** @param {Peer} peer @param {number} seat @param {Session} session @param {Message<'introduce'>} message */
  #onReturn(peer, seat, session, message) {
    checkSameHeader(peer.binding, seat, message, session.header); // RESUME-1
    peer.features = message.features;
    this.#seat(peer, seat, message.heard);
    if (!peer.features.includes('return')) return;
    for (const late of this.#resigned) peer.link.send('resigned', late);
  }

  /** @param {Peer} peer @param {number} seat */
  #seat(peer, seat, heard = 0) {
    this.#joiners.set(seat, { features: peer.features, left: false, lost: 0 });
    this.session?.attach(peer, seat, heard);
    if (peer.features.includes('return')) this.#expecting.add(peer);
  }

  /** @param {Message<'resigned'>} message */
  async #onResigned(message) {
    if (!(await this.takeResigned(message))) return;
    const late = { match: message.match, resignation: message.resignation };
    this.#resigned.push(late);
    for (const { peer, seat } of this.session?.lines ?? []) if (seat !== 'spectator') peer.link.send('resigned', late);
  }

  // ── From one match to the next ──

  async tend() {
    if (this.#lobby) await this.#tendLobby(this.#lobby);
    const session = this.playing;
    if (!session) return;

    const { absent, header, lines } = session;
    const seats = range(header.seats.length);
    const left = absent.filter((seat) => this.#joiners.get(seat)?.left);
    const lacksClock = (/** @type {number} */ seat) => this.#joiners.get(seat)?.features.includes('clock') === false;
    const clockless = header.clock ? seats.filter(lacksClock) : [];
    for (const line of lines) {
      line.show({ absent, left, clockless, watchers: this.#count('spectator') });
      if (!this.#lobby && line.hasSync && this.#expecting.delete(line.peer)) line.peer.link.send('withdraw');
    }
    const isGone = (/** @type {number} */ seat) => since(this.#joiners.get(seat)?.lost ?? 0) > PATIENCE;
    if (!this.user.stays && absent.some(isGone)) this.end(new Lost('a player has not come back'));
  }

  /** @param {Lobby} lobby */
  async #tendLobby(lobby) {
    const session = this.playing;
    const { old } = lobby.terms;
    const candidates = this.candidates(old ? 'continues' : 'next');
    if (old && this.session) {
      const { carried } = lobby.offer;
      if (carried?.played !== old.score.played) lobby.renew();
      const isWhole = candidates.length + 1 === old.keys.length;
      if (isWhole || this.session.stored.journal.closed || !continues(old, lobby.offer)) return this.#withdraw();
    }
    if (lobby.header && lobby.isReady) return this.#start(lobby.header, lobby.peers);

    const wanted = session ? Math.max(2, Math.min(lobby.terms.seats, candidates.length + 1)) : lobby.terms.seats;
    const header = lobby.tend(wanted);
    if (header) this.#proposed.add(hex(header.data));
    for (const [peer, { role }] of this.#tickets) {
      if (role !== 'newcomer' && !(candidates.some((seat) => seat === role) && peer.line?.flush())) continue;
      lobby.invite(peer, true);
      this.#expecting.add(peer);
    }
  }

  /** Takes back the offer to play on, since everyone is back or the match cannot be continued any more. */
  #withdraw() {
    this.#lobby = null;
    if (this.playing) this.playing.isFrozen = false;
    else this.end(new Lost('that match cannot be continued'));
  }

  /** Step 7 of "Meeting". @param {Header} header @param {Peer[]} joiners from seat 1 on */
  async #start(header, joiners) {
    const secrets = Object.fromEntries(joiners.map((peer, i) => [i + 1, hex(peer.secretFor(header))]));
    const stored = await this.user.home.store(header, 0, secrets);
    this.#lobby = null;
    this.#expecting = new WeakSet();
    this.#proposed.clear();
    this.#joiners.clear();
    for (const ticket of this.#door.tickets) if (typeof ticket.role === 'number') ticket.role = 'left-out';
    for (const [peer, ticket] of this.#tickets) {
      if (joiners.includes(peer)) this.#door.revoke(ticket);
      else if (ticket.role === 'newcomer') this.drop(peer, new Parting('full'));
      else if (ticket.role === 'left-out') this.drop(peer, new Parting('left-out'));
    }

    this.begin(new Session(stored, this.user, true));
    for (const [i, peer] of joiners.entries()) {
      this.#tickets.set(peer, this.#door.issue(peer.secretFor(header), i + 1));
      this.#seat(peer, i + 1);
    }
    for (const [peer, { role }] of this.#tickets) if (role === 'spectator') this.#show(peer);
  }
}
