// spectators.md: following a match without a seat.

import { check, equal } from '../basics.js';
import { checkProposal } from '../connection/peer.js';
import { Session } from '../play/session.js';
import { Caller } from './caller.js';

/** It watches until a match ends. If the host leaves a match for another, it goes along. */
export class Spectator extends Caller {
  /** @type {Uint8Array[]} */
  #secrets = [];

  /** @type {Caller['connected']} */
  connected(peer, secret) {
    this.#secrets = [secret ?? peer.watchSecret]; // WATCH-4
  }

  secrets() {
    return this.#secrets;
  }

  /** @type {Caller['receive']} */
  async receive(peer, message) {
    const { session, user } = this;
    if (message.type === 'lobby') return this.tellOfLobby(message);
    if (message.type !== 'introduce') {
      check(session && peer.line, 'unexpected-message'); // MSG-1
      return session.receive(peer.line, message);
    }

    const header = checkProposal(peer.binding, message, false);
    check(!session || equal(header.seats[0].key, session.header.seats[0].key), 'bad-introduction');
    if (session && equal(header.id, session.header.id)) check(!peer.line, 'unexpected-message');
    else if (session?.copy.result && !user.stays) return this.end();
    else this.begin(new Session(await user.home.store(header, null, {}), user, false));
    this.session?.attach(peer, 0);
  }
}
