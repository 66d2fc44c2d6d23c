// What a host, a joiner and a spectator have in common: one loop, in which messages, the user's orders and the seat's
// own entries take turns. So no two of them ever change a match at once.

import { setImmediate } from 'node:timers/promises';
import { Bell, equal, utf8 } from '../basics.js';
import { Lost, Parting } from '../connection/endings.js';
import { isEnding } from '../connection/link.js';

/** @import { Message, Type } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Home } from '../store/home.js' */
/** @import { Stored } from '../store/stored.js' */
/** @import { Session } from './session.js' */

/**
 * @typedef {object} User Whoever has started the client.
 * @property {Home} home
 * @property {boolean} isBot Whether the bot plays. Otherwise only the clock makes choices.
 * @property {boolean} stays Whether to stay after a match.
 * @property {(event: string, content: object) => void} tell
 * @property {(stored: Stored) => void} conclude Tells how a match has ended. It may be called more than once.
 */

/** The seconds for which a lost connection is waited for. */
export const PATIENCE = 30;

export class Party {
  /** @type {(() => unknown)[]} */
  #tasks = [];
  #bell = new Bell();
  /** @type {Set<Promise<void>>} */
  #closing = new Set();
  /** @type {Set<Peer>} */
  peers = new Set();
  /** The present match. @type {Session | null} */
  session = null;
  /** Set to end the loop. @type {{cause: unknown} | null} */
  ending = null;

  /** @param {User} user */
  constructor(user) {
    this.user = user;
    this.signer = user.home.signer;
  }

  /** The match that has begun, if any. */
  get playing() {
    return this.session?.isReunion ? null : this.session;
  }

  /** Has the loop do something. @param {() => unknown} task */
  post(task) {
    this.#tasks.push(task);
    this.#bell.ring();
  }

  /** Ends the loop. @param {unknown} cause what went wrong, if anything did */
  end(cause = null) {
    this.ending ??= { cause };
  }

  /** Runs until `end`, leaves every connection, and returns the cause. */
  async run() {
    const ticks = setInterval(() => this.#bell.ring(), 100);
    while (!this.ending) {
      await setImmediate();
      for (const task of this.#tasks.splice(0)) {
        if (this.ending) break;
        await task();
        await this.#settle();
      }
      const hasMoved = !this.ending && (await this.session?.move());
      await this.#settle();
      if (!hasMoved && !this.ending && this.#tasks.length === 0) await this.#bell.wait();
    }
    clearInterval(ticks);
    for (const peer of this.peers) this.drop(peer, new Parting('leave'));
    await Promise.all(this.#closing);
    return this.ending.cause;
  }

  async #settle() {
    const { session, user } = this;
    const reason = session?.copy.offence?.reason;
    for (const { peer } of session?.tend() ?? []) this.drop(peer, new Parting('rejected', reason));
    if (session?.isOver) {
      user.conclude(session.stored);
      if (session.stopped) this.end(new Lost(session.stopped));
      else if (!user.stays) this.end();
    }
    if (!this.ending) await this.tend();
  }

  /** Begins to read a connection. @param {Peer} peer */
  adopt(peer) {
    /** @param {() => unknown} handle */
    const post = (handle) =>
      this.post(async () => {
        try {
          if (this.peers.has(peer)) await handle();
        } catch (error) {
          if (!isEnding(error)) throw error;
          this.drop(peer, error); // RELAY-2
        }
      });
    this.peers.add(peer);
    peer.link
      .listen((message) => post(() => this.receive(peer, message)))
      .catch((error) => post(() => Promise.reject(error)));
  }

  /** Ends one connection. @param {Peer} peer @param {unknown} cause */
  drop(peer, cause) {
    if (!this.peers.delete(peer)) return;
    const closed = peer.link.close(cause).then(() => void this.#closing.delete(closed));
    this.#closing.add(closed);
    if (peer.line) this.session?.lines.delete(peer.line);
    this.parted(peer, cause);
  }

  /** Goes on to another match. @param {Session} session */
  begin(session) {
    if (this.playing) this.user.conclude(this.playing.stored);
    this.session = session;
  }

  /** table.md, "Coming back": returns whether it is new. @param {Message<'resigned'>} late */
  async takeResigned({ match, resignation }) {
    if (this.session && equal(match, this.session.header.id)) return false;
    const old = await this.user.home.find(match);
    return old?.takeResignation(resignation) ?? false;
  }

  /** @param {string} text */
  chat(text) {
    this.session?.say('chat', utf8(text));
  }

  // ── What each role fills in ──

  /** @param {Peer} _peer @param {Message<Type>} _message */
  async receive(_peer, _message) {}

  /** Follows the end of a connection. @param {Peer} _peer @param {unknown} _cause */
  parted(_peer, _cause) {}

  /** Acts on how things now stand. It is called after each change, and ten times a second. */
  async tend() {}
}
