// connection.md, "The handshake", and spectators.md, "Connecting": whom a host lets in.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { hex } from '../basics.js';
import { newCode } from '../connection/code.js';
import { Refusal } from '../connection/endings.js';
import { answer, handleOf } from '../connection/handshake.js';
import { Link, isEnding } from '../connection/link.js';

/** @import { AddressInfo, Socket } from 'node:net' */
/** @import { Address } from '../connection/handshake.js' */
/** @import { Peer } from '../connection/peer.js' */

/**
 * @typedef {object} Ticket A secret with which someone can come back.
 * @property {Uint8Array} secret
 * @property {number | 'newcomer' | 'spectator' | 'left-out'} role A number is a seat of the present match.
 *
 * @typedef {object} Keeper What a door asks of its host.
 * @property {(role: 'newcomer' | 'spectator') => boolean} isBusy
 * @property {(peer: Peer, ticket: Ticket) => void} admit
 * @property {() => void} codeRetired
 * @property {(task: () => unknown) => void} post
 */

/** A join or watch code, with its table id. */
export class Code {
  digits = newCode();
  table = randomBytes(16);
  wrongTags = 0;
}

export class Door {
  #keeper;
  /** By handle, in hex. @type {Map<string, Ticket>} */
  #tickets = new Map();
  /** Oldest first. @type {Set<Socket>} */
  #unsealed = new Set();
  joinCode = new Code();
  /** @type {Code | null} */
  watchCode = null;
  port = 0;

  /** @param {Keeper} keeper */
  constructor(keeper) {
    this.#keeper = keeper;
  }

  get tickets() {
    return [...this.#tickets.values()];
  }

  /** @param {Uint8Array} secret @param {Ticket['role']} role @returns {Ticket} */
  issue(secret, role) {
    const ticket = { secret, role };
    this.#tickets.set(hex(handleOf(secret)), ticket);
    return ticket;
  }

  /** @param {Ticket} ticket */
  revoke({ secret }) {
    this.#tickets.delete(hex(handleOf(secret)));
  }

  /** LIMIT-1: each connection is served on its own. @param {Address} address */
  async open({ host, port }) {
    const server = createServer({ allowHalfOpen: true }, async (socket) => {
      const link = new Link(socket);
      if (this.#unsealed.add(socket).size > 64) dropOne(this.#unsealed);
      try {
        await this.#serve(link);
      } catch (error) {
        if (error instanceof Refusal) link.send('refuse', { reason: error.reason, versions: [1] });
        await link.close(error);
        if (!isEnding(error)) this.#keeper.post(() => Promise.reject(error));
        if (this.joinCode.wrongTags >= 5) this.#keeper.codeRetired();
      } finally {
        this.#unsealed.delete(socket);
      }
    });
    await once(server.listen(port, host), 'listening');
    this.port = /** @type {AddressInfo} */ (server.address()).port;
  }

  /** HAND-3. @param {Link} link */
  async #serve(link) {
    const hello = await link.receive('hello');
    refuseIf(!hello.versions.includes(1), 'version');
    if (hello.mode === 'resume') {
      const ticket = this.#tickets.get(hex(hello.handle));
      if (!ticket) throw new Refusal('no-match');
      const peer = await answer(link, hello, this.joinCode.table, ticket.secret, (isRight) => {
        refuseIf(!this.#tickets.has(hex(hello.handle)), 'no-match');
        refuseIf(!isRight, 'wrong-code');
      });
      return this.#keeper.admit(peer, ticket);
    }

    const code = hello.mode === 'join' ? this.joinCode : hello.mode === 'watch' ? this.watchCode : null;
    if (!code) throw new Refusal('mode'); // WATCH-1
    const role = hello.mode === 'join' ? 'newcomer' : 'spectator';
    const refuseUnlessOpen = () => {
      refuseIf(this.#keeper.isBusy(role), 'busy'); // HAND-9
      refuseIf(code.wrongTags >= 5, 'closed'); // HAND-5
    };
    refuseUnlessOpen();
    const peer = await answer(link, hello, code.table, code.digits, (isRight) => {
      refuseUnlessOpen();
      if (!isRight) code.wrongTags++; // HAND-6
      refuseIf(!isRight, 'wrong-code'); // HAND-1
    });
    this.#keeper.admit(peer, this.issue(role === 'newcomer' ? peer.returnSecret : peer.watchSecret, role));
  }
}

/** @param {boolean} condition @param {string} reason */
function refuseIf(condition, reason) {
  if (condition) throw new Refusal(reason);
}

/** Closes the oldest connection from the address that has most. @param {Set<Socket>} sockets oldest first */
function dropOne(sockets) {
  const all = [...sockets];
  const counts = all.map((socket) => all.filter((other) => other.remoteAddress === socket.remoteAddress).length);
  sockets.delete(all[counts.indexOf(Math.max(...counts))].destroy());
}
