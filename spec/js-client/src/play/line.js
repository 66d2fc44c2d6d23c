// connection.md, "Catching up", and table.md, "Relaying": one match on one connection. A line knows what the other
// side has, and sends it the rest.

import { check, equal, readU32 } from '../basics.js';

/** @import { Message, Type } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Stored } from '../store/stored.js' */
/** @typedef {{absent: number[], left: number[], clockless: number[], watchers: number}} Presence */

/** @type {Presence} */
export const ALL_PRESENT = { absent: [], left: [], clockless: [], watchers: 0 };

export class Line {
  #stored;
  /** The count in the other side's `sync`, once that has come. @type {number | null} */
  #promised = null;
  /** What the other side has: a count of entries, the seats of resignations and seals, and so on. */
  #has = { entries: 0, resignations: new Set(), seals: new Set(), evidence: false, rival: false, done: false };
  /** How many of the `sync` messages to come answer earlier matches. Only a spectator can be so far behind. */
  #staleSyncs = 0;
  /** The host's last word on this connection. */
  presence = ALL_PRESENT;
  isDone = false;

  /**
   * Sends this side's `sync` (SYNC-1).
   * @param {Stored} stored @param {Peer} peer
   * @param {number | 'spectator' | 'unknown'} seat the other side's; a host that meets players again does not know it
   */
  constructor(stored, peer, seat) {
    const before = peer.line;
    this.#stored = stored;
    this.peer = peer;
    this.seat = seat;
    this.#staleSyncs = seat === 'spectator' && before && !before.hasSync ? before.#staleSyncs + 1 : 0;
    peer.link.send('sync', { count: stored.copy.entries.length, head: stored.copy.head });
  }

  get hasSync() {
    return this.#promised !== null;
  }

  get isSynced() {
    return this.#promised !== null && this.#stored.copy.entries.length >= this.#promised;
  }

  /** @param {Message<'sync'>} sync */
  takeSync({ count, head }) {
    const { copy } = this.#stored;
    check(!this.hasSync, 'unexpected-message'); // MSG-1
    if (this.#staleSyncs-- > 0) return;
    this.#promised = count;
    this.#has.entries = count > copy.entries.length || equal(head, copy.headAfter(count)) ? count : 0;
  }

  /** Takes what belongs in the record, and `done`. @param {Message<Type>} message */
  async take(message) {
    const stored = this.#stored;
    const has = this.#has;
    if (message.type === 'done') this.isDone ||= equal(message.head, stored.copy.head);
    if (this.seat === 'spectator') return; // WATCH-3
    if (message.type === 'entry') {
      const before = stored.copy.entries.length;
      await stored.takeEntry(message.entry);
      if (stored.copy.entries.length > before) has.entries = Math.max(has.entries, readU32(message.entry, 0) + 1);
      has.evidence ||= stored.copy.evidence === message.entry;
    } else if (message.type === 'resign') {
      stored.takeResignation(message.resignation);
      has.resignations.add(message.resignation[0]);
    } else if (message.type === 'seal') {
      stored.takeSeal(message.seal);
      has.seals.add(message.seal[0]);
    }
  }

  /** SYNC-1, RELAY-1, RELAY-3, SEAL-2 and PLAY-3: sends what the other side lacks. Returns whether it has all now. */
  flush() {
    const { entries, resignations, seals, result, offence, evidence, due, head, header } = this.#stored.copy;
    const { link } = this.peer;
    const has = this.#has;
    if (!this.hasSync) return false;
    while (has.entries < entries.length) {
      if (link.isBackedUp) return false;
      link.send('entry', { entry: entries[has.entries++].data });
    }
    for (const [seat, resignation] of resignations) {
      const isPending = header.atTable ? seat !== result?.resigner : !result;
      if (isPending && !has.resignations.has(seat)) link.send('resign', { resignation });
      has.resignations.add(seat);
    }
    for (const [seat, seal] of seals) {
      if (!has.seals.has(seat)) link.send('seal', { seal });
      has.seals.add(seat);
    }
    if (offence) {
      if (!has.evidence) link.send('entry', { entry: evidence });
      if (!has.rival && offence.reason === 'fork') link.send('entry', { entry: entries[offence.number].data });
      has.evidence = has.rival = true;
    } else if (!due && !has.done) {
      link.send('done', { head });
      has.done = true;
    }
    return true;
  }

  /** The host's: sends `presence` if it has changed. @param {Presence} presence */
  show(presence) {
    const reads = this.#stored.header.atTable || this.seat === 'spectator' || this.peer.features.length > 0;
    if (!reads || !this.hasSync || JSON.stringify(presence) === JSON.stringify(this.presence)) return;
    this.peer.link.send('presence', presence);
    this.presence = presence;
  }
}
