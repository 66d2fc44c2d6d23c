// connection.md, "Resuming", and table.md, "Coming back": the side that dials, and dials again.

import { setTimeout as sleep } from 'node:timers/promises';
import { since } from '../basics.js';
import { Refusal } from '../connection/endings.js';
import { dial } from '../connection/handshake.js';
import { isEnding, isLoss } from '../connection/link.js';
import { PATIENCE, Party } from '../play/party.js';

/** @import { Address } from '../connection/handshake.js' */
/** @import { Message } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { User } from '../play/party.js' */

const FIRST_PAUSE = 100;

export class Caller extends Party {
  #address;
  #pause = FIRST_PAUSE;
  #connected = 0;

  /** @param {Address} address @param {User} user */
  constructor(address, user) {
    super(user);
    this.#address = address;
  }

  /** Makes the first connection. @param {'join' | 'watch'} mode @param {string} code */
  async call(mode, code) {
    this.#adopt(await dial(this.#address, mode, code), null);
  }

  /** @param {Peer} peer @param {Uint8Array | null} secret */
  #adopt(peer, secret) {
    this.#connected = performance.now();
    this.adopt(peer);
    this.connected(peer, secret);
  }

  /** @type {Party['parted']} */
  parted(_peer, cause) {
    const isOver = this.session?.isOver && !this.user.stays;
    if (!isLoss(cause) || isOver || this.ending || this.secrets().length === 0) this.end(cause);
    else this.redial();
  }

  /** Dials in the background, until a secret is taken or there is no more hope. */
  redial() {
    this.#tryEverySecret().then(
      ({ peer, secret }) => this.post(() => this.#adopt(peer, secret)),
      (error) => this.post(() => this.end(error)),
    );
  }

  async #tryEverySecret() {
    const start = performance.now();
    if (since(this.#connected) > 10) this.#pause = FIRST_PAUSE;
    for (;;) {
      await sleep(this.#pause);
      this.#pause = Math.min(2 * this.#pause, 4000);
      const failures = [];
      for (const secret of this.secrets()) {
        try {
          return { peer: await dial(this.#address, 'resume', secret), secret };
        } catch (error) {
          if (!isEnding(error)) throw error;
          failures.push(error);
        }
      }
      const isHopeless = failures.every((error) => error instanceof Refusal && !this.mayPass(error));
      if (isHopeless || this.ending || since(start) > PATIENCE) throw failures[0];
    }
  }

  /** @param {Message<'lobby'>} lobby */
  tellOfLobby({ wanted, seats }) {
    this.user.tell('lobby', { wanted, names: seats.map(({ name }) => name) });
  }

  // ── What each role fills in ──

  /** Follows a handshake. @param {Peer} _peer @param {Uint8Array | null} _secret null for the code */
  connected(_peer, _secret) {}

  /** The secrets with which to come back, in the order to try them. @returns {Uint8Array[]} */
  secrets() {
    return [];
  }

  /** Whether a refusal may be over at the next try. @param {Refusal} refusal */
  mayPass({ reason }) {
    return reason === 'busy';
  }
}
