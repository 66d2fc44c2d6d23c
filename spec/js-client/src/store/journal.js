// connection.md, "After a loss": all that a seat has signed in one match, kept apart from the record.

import { existsSync, readFileSync } from 'node:fs';
import { equal, hex, readU32, unhex } from '../basics.js';
import { StoreError, append, replace } from './files.js';

/** @import { Match } from '../record/match.js' */

const VERSION = 'journal 1';

/** A line that a crash has cut lacks its full stop. What it held was never sent. */
const LINE = /^(entry|sealed|closed) ([0-9a-f]+)\.$/gm;

/** @param {string} path */
function linesOf(path) {
  const text = readFileSync(path, 'utf8');
  if (text.split('\n', 1)[0] !== VERSION) throw new StoreError(`${path} is damaged, or of another version`);
  return [...text.matchAll(LINE)];
}

export class Journal {
  #paths;
  /** By number. @type {Uint8Array[]} */
  #entries = [];
  /** The head that the seat has sealed, in hex. */
  #sealed = '';
  /** The id of the continuation that the seat has entered, in hex. */
  closed = '';

  /** Merges the copies, and makes those that are missing. @param {string[]} paths */
  constructor(paths) {
    this.#paths = paths;
    const found = paths.filter(existsSync).flatMap(linesOf);
    for (const [, kind, data] of found) this.#take(kind, data);
    for (const path of paths) replace(path, [VERSION, ...new Set(found.map(([line]) => line))].join('\n'));
  }

  /** @param {string} kind @param {string} data */
  #take(kind, data) {
    if (kind === 'entry') this.#entries[readU32(unhex(data), 0)] = unhex(data);
    else if (kind === 'sealed') this.#sealed = data;
    else this.closed = data;
  }

  /** @param {'entry' | 'sealed' | 'closed'} kind @param {Uint8Array} data an entry, a head or a match id */
  write(kind, data) {
    for (const path of this.#paths) append(path, `\n${kind} ${hex(data)}.`);
    this.#take(kind, hex(data));
  }

  /** The entry to send again, if one comes next. @param {Match} chain */
  nextOn({ entries, head }) {
    const entry = this.#entries[entries.length];
    return entry && equal(entry.subarray(4, 36), head) ? entry : null;
  }

  /** SYNC-4: whether a chain has all that the seat has signed. Its last entry stands for all. @param {Match} chain */
  isBorneBy({ entries, head }) {
    const last = this.#entries.length - 1;
    const hasEntries = last < 0 || (last < entries.length && equal(entries[last].data, this.#entries[last]));
    return hasEntries && ['', hex(head)].includes(this.#sealed);
  }

  /** Whether a chain has gone another way. @param {Match} chain */
  isLeftBy(chain) {
    if (this.isBorneBy(chain)) return false;
    return !chain.due || chain.entries.some(({ data }, n) => this.#entries[n] && !equal(data, this.#entries[n]));
  }
}
