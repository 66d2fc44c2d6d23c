// table.md, "Signed words": what the players of a match say, through a host that could forge anything unsigned.

import { hash32 } from '../encoding/hashing.js';

/** @import { Signer } from '../encoding/signatures.js' */
/** @import { Match } from '../record/match.js' */
/** @typedef {{seat: number, counter: number, kind: string, data: Uint8Array}} Word */
/** @typedef {Word & {signature: Uint8Array}} Signed The fields of a `say`. */

/** @type {(match: Match, word: Word) => Uint8Array} */
const hashOf = (match, { seat, counter, kind, data }) => hash32('say', match.id, seat, counter, kind, data);

/** @type {(match: Match, signer: Signer, word: Word) => Signed} */
export const signWord = (match, signer, word) => ({ ...word, signature: signer.sign(hashOf(match, word)) });

/** extras.md: the kinds that spectators are sent. */
export const STANDING = ['away', 'back', 'pause', 'unpause', 'reading', 'ready', 'asleep', 'awake'];

/** SAY-3: how many of a seat's words of each kind are sent again. */
const KEPT = new Map([['chat', 10], ['wish', 30]]);

/** The words of one match. */
export class Words {
  #match;
  /** By seat, the counter of the last word taken. @type {number[]} */
  #counters = [];
  /** The words taken in the last 10 s. @type {{seat: number, isChat: boolean, time: number}[]} */
  #recent = [];
  /** Those to send again on a new connection, oldest first. @type {Signed[]} */
  kept = [];

  /** @param {Match} match */
  constructor(match) {
    this.#match = match;
  }

  /** @param {number} seat */
  heardFrom(seat) {
    return this.#counters[seat] ?? 0;
  }

  /** SAY-1: whether a word is to be shown and relayed. @param {Signed} word */
  takes(word, time = performance.now()) {
    const { seat, counter, kind, signature } = word;
    if (counter <= this.heardFrom(seat)) return false;
    if (!this.#match.isSignedBy(seat, signature, hashOf(this.#match, word))) return false;
    if (!this.allows(seat, kind === 'chat', time)) return false;
    this.#counters[seat] = counter;

    this.kept.push(word);
    const alike = this.kept.filter((earlier) => earlier.seat === seat && earlier.kind === kind);
    if (alike.length > (KEPT.get(kind) ?? 0)) this.kept.splice(this.kept.indexOf(alike[0]), 1);
    return true;
  }

  /** Counts a word against the rates of limits.md. @param {number} seat @param {boolean} isChat */
  allows(seat, isChat, time = performance.now()) {
    this.#recent = this.#recent.filter((earlier) => time - earlier.time < 10_000);
    const alike = this.#recent.filter((earlier) => earlier.seat === seat && earlier.isChat === isChat);
    if (alike.length >= (isChat ? 10 : 30)) return false;
    this.#recent.push({ seat, isChat, time });
    return true;
  }
}
