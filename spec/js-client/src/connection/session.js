// connection.md, "Catching up" and "Play", and table.md, "Relaying": a stored match on its one connection.
// A host for two, a joiner and a spectator all do the same, but a spectator signs nothing.

import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { equal, hex, utf8 } from '../basics.js';
import { Copy, ITEM, RECORD_START, item } from '../record/copy.js';
import { Offence } from '../record/match.js';
import { Ear, signWord } from './words.js';

/** @import { Header } from '../record/header.js' */
/** @import { Link } from './link.js' */
/** @import { Message } from './messages.js' */
/** @import { Player } from './player.js' */

/**
 * @typedef {object} User Whoever has started the client.
 * @property {string} home The folder for records.
 * @property {string} [greeting] What to say at a table.
 * @property {(event: string, content: object) => void} tell
 */

/** These need no answer from a client that plays one match. */
const IGNORED = /** @type {const} */ (['chat', 'rematch', 'sit', 'lobby', 'offer', 'withdraw']);
const HANDLED = /** @type {const} */ (['entry', 'resign', 'done', 'seal', 'say', 'presence']);

export class Session {
  #link;
  #user;
  #player;
  #ear;
  /** From the other side's `sync`. */
  #theirCount = 0;
  #theyAreDone = false;
  /** What cut the match short, if anything did. @type {unknown} */
  failure = null;
  /** The `offer` with which a host gave this match up before it began. @type {Message<'offer'> | null} */
  callBack = null;
  /** For a spectator, the `introduce` of the match for which the host left this. @type {Message<'introduce'> | null} */
  nextMatch = null;

  /**
   * Stores a match.
   * @param {Link} link @param {Header} header @param {User} user @param {Player | null} player null for a spectator
   */
  constructor(link, header, user, player) {
    this.#link = link;
    this.#user = user;
    this.#player = player;
    this.copy = new Copy(header);
    this.#ear = new Ear(this.copy);
    this.record = resolve(user.home, `${hex(header.id)}.toprench`);
    for (let n = 2; existsSync(this.record); n++) this.record = resolve(user.home, `${hex(header.id)}-${n}.toprench`);
    appendFileSync(this.record, Buffer.concat([RECORD_START, item(ITEM.header, header.data)]), { flag: 'ax' });
  }

  /** Deletes a match that never began. */
  discard() {
    rmSync(this.record);
  }

  /** @param {number} type @param {Uint8Array} data */
  #store(type, data) {
    appendFileSync(this.record, item(type, data));
  }

  /** Plays until the connection is closed, unless it goes on with `callBack` or `nextMatch`. */
  async play() {
    const { copy } = this;
    try {
      await this.#begin();
      while (copy.due && !this.callBack && !this.nextMatch) {
        const player = copy.entries.length >= this.#theirCount ? this.#player : null; // SYNC-2
        if (player?.seat === copy.due.seat && !(await this.#link.hasMail())) await this.#move(player, copy.due.kind);
        else await this.#receive();
      }
      if (!copy.due) await this.#finish();
    } catch (error) {
      this.failure = error;
      await (error instanceof Offence ? this.#leaveAfter(error) : this.#link.fail(error));
    }
    return this;
  }

  // ── The beginning and the end ──

  /** SYNC-1. The chain is empty, so no entry is owed. At a table, the host's `sync` comes first. */
  async #begin() {
    const { copy } = this;
    const link = this.#link;
    const player = this.#player;
    const sync = { count: 0, head: copy.head };
    const waits = copy.header.atTable || !player;
    if (!waits) link.send('sync', sync);

    let message;
    do {
      message = await link.receive('sync', ...IGNORED, ...(player ? [] : HANDLED)); // NEXT-2
      if (message.type === 'offer' && player && copy.header.atTable) {
        this.callBack = message;
        return;
      }
    } while (message.type !== 'sync');
    this.#theirCount = message.count;
    if (waits) link.send('sync', sync);

    const { greeting } = this.#user;
    if (!greeting || !player || !copy.header.atTable) return;
    const word = { seat: player.seat, counter: 1, kind: 'chat', data: utf8(greeting) };
    link.send('say', signWord(copy, player.signer, word));
  }

  /** SEAL-2 and PLAY-3. */
  async #finish() {
    const { copy } = this;
    const link = this.#link;
    const seals = copy.header.atTable ? copy.header.seats.length : 0;
    if (seals > 0 && this.#player) {
      const seal = copy.signSeal(this.#player.seat, this.#player.signer);
      this.#onSeal(seal);
      link.send('seal', { seal });
    }
    link.send('done', { head: copy.head });
    setTimeout(() => link.close('leave'), 10_000).unref();
    while (!(this.#theyAreDone && copy.seals.size === seals) && !this.nextMatch) await this.#receive();
    this.nextMatch = null;
    await link.close('leave');
  }

  /** PLAY-1 and RELAY-3. A host that only relayed the evidence is not rejected. @param {Offence} offence */
  async #leaveAfter({ reason, seat, number }) {
    const { entries, header } = this.copy;
    if (reason === 'fork') this.#link.send('entry', { entry: entries[number].data });
    const isRelayed = (header.atTable || !this.#player) && seat !== 0;
    await (isRelayed ? this.#link.close('leave') : this.#link.close('rejected', reason));
  }

  // ── Entries and messages ──

  /** @param {Player} player @param {string} kind the one due */
  async #move({ seat, seed, signer }, kind) {
    const { copy } = this;
    const [resignation] = copy.takesResignation ? copy.resignations.values() : []; // RESIGN-2
    const content = resignation
      ? { kind: 'resign', resignation }
      : { kind, ...(await copy.part?.make(kind, [copy.id, copy.head, seat], seed)) };
    const entry = copy.signEntry(seat, signer, content);
    // One's own entry is judged like any other, so that a bug never sends a signed cheat.
    await copy.judge(entry).catch((cause) => Promise.reject(new Error('the bot made a wrong entry', { cause })));
    this.#accept(entry);
    this.#link.send('entry', { entry });
  }

  /** @param {Uint8Array} entry the last of the chain */
  #accept(entry) {
    const { header, entries, coin } = this.copy;
    this.#store(ITEM.entry, entry);
    if (header.atTable && entries.length === 2 * header.seats.length && !coin.due) {
      this.#user.tell('check', { digits: coin.checkDigits(header.id) }); // CHECK-1
    }
  }

  async #receive() {
    /** @type {'introduce'[]} */
    const next = this.#player ? [] : ['introduce'];
    const message = await this.#link.receive(...HANDLED, ...IGNORED, ...next); // MSG-1
    if (message.type === 'entry') await this.#onEntry(message.entry);
    else if (message.type === 'resign') this.#onResign(message.resignation);
    else if (message.type === 'seal') this.#onSeal(message.seal);
    else if (message.type === 'done') this.#theyAreDone ||= equal(message.head, this.copy.head);
    else if (message.type === 'say') this.#onSay(message);
    else if (message.type === 'presence') this.#onPresence(message);
    else if (message.type === 'introduce') this.nextMatch = message;
  }

  /** @param {Uint8Array} entry */
  async #onEntry(entry) {
    try {
      if (await this.copy.judge(entry)) this.#accept(entry); // SYNC-3
    } catch (error) {
      if (error instanceof Offence) this.#store(ITEM.evidence, entry);
      throw error;
    }
  }

  /** PLAY-2 and RESIGN-3. @param {Uint8Array} resignation */
  #onResign(resignation) {
    if (this.copy.takeResignation(resignation) && !this.copy.result) this.#store(ITEM.resignation, resignation);
  }

  /** SEAL-2. @param {Uint8Array} seal */
  #onSeal(seal) {
    if (this.copy.header.atTable && this.copy.takeSeal(seal)) this.#store(ITEM.seal, seal);
  }

  /** @param {Message<'say'>} word */
  #onSay(word) {
    const { seat, kind, data } = word;
    if (!this.#ear.takes(word)) return;
    if (kind === 'chat') this.#user.tell('chat', { seat, text: Buffer.from(data).toString('utf8') });
    else if (kind === 'away' || kind === 'back') this.#user.tell(kind, { seat });
  }

  /** @param {Message<'presence'>} presence */
  #onPresence({ absent, left, watchers }) {
    this.#user.tell('presence', { absent, left, watchers });
  }
}
