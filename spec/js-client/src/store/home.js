// connection.md, "Resuming": the folder in which a player's key and matches are kept.
//
//   NAME.toprench           a record, where NAME is the match id and the seat
//   private/key             the signing secret
//   private/NAME.json       the notes for resuming
//   private/NAME.journal    the journal, which has a second copy in the cache folder

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { EMPTY, equal, hex, range, unhex } from '../basics.js';
import { Signer } from '../encoding/signatures.js';
import { Copy, ITEM, RECORD_START, item, verify } from '../record/copy.js';
import { readHeader } from '../record/header.js';
import { StoreError, lock, replace } from './files.js';
import { Journal } from './journal.js';
import { Stored } from './stored.js';

/** @import { Header } from '../record/header.js' */
/** @import { Notes } from './stored.js' */

/** The record of all that a copy has accepted. @param {Copy} copy */
const recordOf = ({ header, entries, resignations, seals, evidence }) =>
  Buffer.concat([
    RECORD_START,
    item(ITEM.header, header.data),
    ...entries.map(({ data }) => item(ITEM.entry, data)),
    ...[...resignations.values()].map((data) => item(ITEM.resignation, data)),
    ...[...seals.values()].map((data) => item(ITEM.seal, data)),
    evidence ? item(ITEM.evidence, evidence) : EMPTY,
  ]);

export class Home {
  #folder;
  #cache = resolve(process.env.TOPRENCH_CACHE || resolve(homedir(), '.cache'), 'toprench-js-client');
  /** By name. @type {Map<string, Stored>} */
  #open = new Map();

  /** @param {string} folder */
  constructor(folder) {
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
    mkdirSync(this.#private(''), { recursive: true, mode: 0o700 });
    const path = this.#private('key');
    const fresh = `key 1 ${hex(randomBytes(32))}\n`;
    if (!existsSync(path)) writeFileSync(path, fresh, { flag: 'wx', mode: 0o600, flush: true });
    const secret = /^key 1 ([0-9a-f]{64})\s*$/.exec(readFileSync(path, 'utf8'));
    if (!secret) throw new StoreError(`${path} is damaged`);
    this.signer = new Signer(unhex(secret[1]));
  }

  /** @param {string} file */
  #private(file) {
    return resolve(this.#folder, 'private', file);
  }

  /** @param {string} name */
  #journalPaths(name) {
    return [this.#private(`${name}.journal`), resolve(this.#cache, `${name}.journal`)];
  }

  /** @param {string} name */
  recordPath(name) {
    return resolve(this.#folder, `${name}.toprench`);
  }

  /** @param {string} name @param {Notes} notes */
  saveNotes(name, notes) {
    replace(this.#private(`${name}.json`), JSON.stringify(notes));
  }

  /** @param {string} name @returns {Notes} */
  #readNotes(name) {
    const path = this.#private(`${name}.json`);
    if (!existsSync(path)) throw new StoreError(`this home has no match ${name}`);
    try {
      const notes = JSON.parse(readFileSync(path, 'utf8'));
      if (notes.version === 1) return notes;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
    throw new StoreError(`${path} is damaged`);
  }

  /**
   * Stores a new match. A spectator may have it already.
   * @param {Header} header @param {number | null} seat @param {Notes['secrets']} secrets
   */
  async store(header, seat, secrets) {
    const name = `${hex(header.id)}-${seat ?? 'watched'}`;
    if (existsSync(this.#private(`${name}.json`))) return this.open(name);
    lock(this.#private(`${name}.lock`));
    /** @type {Notes} */
    const notes = { version: 1, header: hex(header.data), seat, seed: hex(randomBytes(32)), secrets, counter: 0 };
    const copy = new Copy(header);
    this.saveNotes(name, notes);
    replace(this.recordPath(name), recordOf(copy));
    return this.#keep(name, notes, copy);
  }

  /** Opens a match. A cut or damaged record is set aside, and what is right in it kept. @param {string} name */
  async open(name) {
    const known = this.#open.get(name);
    if (known) return known;
    const notes = this.#readNotes(name);
    lock(this.#private(`${name}.lock`));
    if (notes.seat !== null && !existsSync(this.#journalPaths(name)[1])) {
      console.error('The second journal is missing. If this folder is an old copy, playing on can sign a fork.');
    }

    const path = this.recordPath(name);
    const file = existsSync(path) ? readFileSync(path) : EMPTY;
    const header = readHeader(unhex(notes.header));
    const { copy: found } = await verify(file, path);
    const copy = found && equal(found.id, header.id) ? found : new Copy(header);
    if (copy !== found || recordOf(copy).length !== file.length) {
      if (file.length > 0) replace(`${path}.damaged-${Date.now()}`, file);
      replace(path, recordOf(copy));
    }
    return this.#keep(name, notes, copy);
  }

  /** @param {string} name @param {Notes} notes @param {Copy} copy */
  #keep(name, notes, copy) {
    const journal = new Journal(notes.seat === null ? [] : this.#journalPaths(name));
    const stored = new Stored(this, name, notes, copy, journal);
    this.#open.set(name, stored);
    return stored;
  }

  /** The match with this id in which the player has a seat, if any. @param {Uint8Array} id */
  async find(id) {
    const name = range(6).map((seat) => `${hex(id)}-${seat}`).find((each) => existsSync(this.#private(`${each}.json`)));
    return name ? this.open(name) : null;
  }

  /** Deletes a match that never began, and in which nothing is signed (LOBBY-5). @param {Stored} stored */
  discard({ name, record }) {
    for (const path of [this.#private(`${name}.json`), record, ...this.#journalPaths(name)]) rmSync(path);
    this.#open.delete(name);
  }
}
