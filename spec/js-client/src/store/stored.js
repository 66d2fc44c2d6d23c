// record.md, "The record file": a match that this client plays or watches, with its files kept up to date.

import { appendFileSync, readFileSync } from 'node:fs';
import { hex, unhex } from '../basics.js';
import { continues } from '../record/carrying.js';
import { ITEM, item } from '../record/copy.js';
import { Offence } from '../record/match.js';
import { replace } from './files.js';

/** @import { Copy } from '../record/copy.js' */
/** @import { Header } from '../record/header.js' */
/** @import { Home } from './home.js' */
/** @import { Journal } from './journal.js' */

/**
 * @typedef {object} Notes What resuming needs beside the record. Bytes are in hex.
 * @property {1} version
 * @property {string} header
 * @property {number | null} seat Null for a spectator.
 * @property {string} seed
 * @property {Record<number, string>} secrets The reconnect secret, by the seat at the other end.
 * @property {number} counter Of the last word said.
 */

export class Stored {
  /** @param {Home} home @param {string} name @param {Notes} notes @param {Copy} copy @param {Journal} journal */
  constructor(home, name, notes, copy, journal) {
    this.home = home;
    this.name = name;
    this.record = home.recordPath(name);
    this.notes = notes;
    this.seat = notes.seat;
    this.seed = unhex(notes.seed);
    this.copy = copy;
    this.header = copy.header;
    this.journal = journal;
  }

  /** Adds an item to the record, ahead of any evidence. @param {number} type @param {Uint8Array} data */
  #add(type, data) {
    const { evidence } = this.copy;
    if (!evidence || type === ITEM.evidence) return appendFileSync(this.record, item(type, data));
    const last = item(ITEM.evidence, evidence);
    replace(this.record, Buffer.concat([readFileSync(this.record).subarray(0, -last.length), item(type, data), last]));
  }

  /** Judges an entry, and stores it if it is new (SYNC-3) or is evidence (PLAY-1). @param {Uint8Array} entry */
  async takeEntry(entry) {
    try {
      if (!this.copy.offence && (await this.copy.judge(entry))) this.#add(ITEM.entry, entry);
    } catch (error) {
      if (!(error instanceof Offence)) throw error;
      this.#add(ITEM.evidence, entry);
    }
  }

  /** PLAY-2 and RESIGN-3: returns whether it was stored. @param {Uint8Array} resignation */
  takeResignation(resignation) {
    const { copy } = this;
    copy.checkResignation(resignation);
    if (copy.resigners.includes(resignation[0])) return false;
    if (!this.header.atTable && (copy.result || copy.offence)) return false;
    copy.takeResignation(resignation);
    this.#add(ITEM.resignation, resignation);
    return true;
  }

  /** SEAL-2. @param {Uint8Array} seal */
  takeSeal(seal) {
    if (this.header.atTable && !this.copy.offence && this.copy.takeSeal(seal)) this.#add(ITEM.seal, seal);
  }

  // ── What this seat signs ──

  /** SYNC-4 and CARRY-4: whether a new entry or seal may be signed. */
  get maySign() {
    return !this.copy.offence && !this.journal.closed && this.journal.isBorneBy(this.copy);
  }

  /** Signs the next entry. It is judged like any other, so that a bug never sends a cheat. @param {object} content */
  async sign(content) {
    const entry = this.copy.signEntry(Number(this.seat), this.home.signer, content);
    await this.copy.judge(entry).catch((cause) => Promise.reject(new Error('the bot made a wrong entry', { cause })));
    this.journal.write('entry', entry);
    this.#add(ITEM.entry, entry);
  }

  /** SEAL-2: signs a seal, if one is owed. */
  seal() {
    const { copy, seat } = this;
    if (seat === null || !this.header.atTable || copy.due || copy.seals.has(seat) || !this.maySign) return;
    this.journal.write('sealed', copy.head);
    this.takeSeal(copy.signSeal(seat, this.home.signer));
  }

  /** Resigns, unless that would give away a win or a draw (SYNC-2). Returns whether it did. */
  resign() {
    const { copy, seat } = this;
    const { result } = copy;
    if (seat === null || result?.winners.includes(seat)) return false;
    if (result?.winners.length === 0 && result.resigner === null) return false;
    return this.takeResignation(copy.signResignation(seat, this.home.signer));
  }

  /** The counter for the next word, stored before it is used. */
  nextCounter() {
    this.notes.counter++;
    this.home.saveNotes(this.name, this.notes);
    return this.notes.counter;
  }

  // ── Playing on ──

  /** CARRY-3, and what CARRY-4 rules out. @param {Header} next an offer or a header */
  isContinuedBy(next) {
    return !this.journal.closed && this.journal.isBorneBy(this.copy) && continues(this.copy, next);
  }

  /** CARRY-4: closes the match before this one, if any. Returns whether it did. @returns {Promise<boolean>} */
  async enter() {
    const { carried, id } = this.header;
    if (!carried) return true;
    const old = await this.home.find(carried.match);
    if (old?.journal.closed === hex(id)) return true;
    if (!old?.isContinuedBy(this.header) || !(await old.enter())) return false;
    old.journal.write('closed', id);
    return true;
  }
}
