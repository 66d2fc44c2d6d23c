// record.md, "The record file" and "Seals": one copy of a match, and its verdict.

import { Fault, check, equal, isUnsupported, readU32, u32, unhex } from '../basics.js';
import { bytes } from '../encoding/forms.js';
import { hash32 } from '../encoding/hashing.js';
import { readHeader } from './header.js';
import { LARGEST_ENTRY, Match, Offence } from './match.js';

/** @import { Signer } from '../encoding/signatures.js' */

export const LARGEST_RECORD = 536_870_912;
export const RECORD_START = unhex('89544f5052454e43480d0a1a0a' + '0001');
export const ITEM = { header: 1, entry: 2, evidence: 3, resignation: 4, seal: 5 };

/** @type {(type: number, data: Uint8Array) => Uint8Array} */
export const item = (type, data) => Buffer.concat([Uint8Array.of(type), u32(data.length), data]);

/** A match, with what its seats have signed off the chain. */
export class Copy extends Match {
  /** By seat, in the order in which they came. @type {Map<number, Uint8Array>} */
  resignations = new Map();
  /** By seat. @type {Map<number, Uint8Array>} */
  seals = new Map();
  /** The fault of a signed entry, at which the record ends. @type {Offence | null} */
  offence = null;
  /** That entry. @type {Uint8Array | null} */
  evidence = null;

  /** The seats whose resignations it has, on the chain or off it. */
  get resigners() {
    return [...this.resignations.keys(), ...[this.result?.resigner ?? []].flat()];
  }

  /** @param {string} key in hex */
  isSealedBy(key) {
    return this.seals.has(this.keys.indexOf(key));
  }

  /** Judges an entry as a match does, and keeps the evidence of an offence. @param {Uint8Array} data */
  async judge(data) {
    try {
      return await super.judge(data);
    } catch (error) {
      if (error instanceof Offence) [this.offence, this.evidence] = [error, data];
      throw error;
    }
  }

  /** CHAIN-2. @param {Uint8Array} resignation */
  checkResignation(resignation) {
    check(this.isResignation(bytes(65)(resignation)), 'bad-signature');
  }

  /** Checks a resignation, and returns whether it is its seat's first. @param {Uint8Array} resignation */
  takeResignation(resignation) {
    this.checkResignation(resignation);
    if (this.resignations.has(resignation[0])) return false;
    this.resignations.set(resignation[0], resignation);
    return true;
  }

  /** SEAL-1: checks a seal, and returns whether it is its seat's first. @param {Uint8Array} seal */
  takeSeal(seal) {
    check(!this.due, 'bad-item');
    const [seat] = bytes(65)(seal);
    check(this.isSignedBy(seat, seal.subarray(1), this.#sealHash(seat)), 'bad-signature');
    if (this.seals.has(seat)) return false;
    this.seals.set(seat, seal);
    return true;
  }

  /** @param {number} seat @param {Signer} signer */
  signResignation(seat, signer) {
    return Buffer.concat([Uint8Array.of(seat), signer.sign(hash32('resign', this.id, seat))]);
  }

  /** @param {number} seat @param {Signer} signer */
  signSeal(seat, signer) {
    return Buffer.concat([Uint8Array.of(seat), signer.sign(this.#sealHash(seat))]);
  }

  /** @param {number} seat */
  #sealHash(seat) {
    return hash32('seal', this.id, seat, this.entries.length, this.head);
  }
}

/** From best to worst. */
export const VERDICTS = /** @type {const} */ (['valid', 'unfinished', 'unsupported', 'damaged', 'forked', 'cheated']);

/**
 * @typedef {object} Verdict
 * @property {(typeof VERDICTS)[number]} verdict
 * @property {string} record The file that it is about.
 * @property {Copy} [copy] What was accepted, if the header was read.
 * @property {string} [reason]
 * @property {number} [seat]
 * @property {number} [entry]
 */

/** @type {(fault: Fault, record: string, copy?: Copy) => Verdict} */
export function verdictOf(fault, record, copy) {
  const about = { record, copy, reason: fault.reason };
  if (!(fault instanceof Offence)) return { verdict: isUnsupported(fault) ? 'unsupported' : 'damaged', ...about };
  return { verdict: fault.reason === 'fork' ? 'forked' : 'cheated', ...about, seat: fault.seat, entry: fault.number };
}

/**
 * Step 4: the item that begins at an offset, or null if the file is cut.
 * @param {Uint8Array} file @param {number} at @param {number[]} types those that may stand here
 */
function itemAt(file, at, types) {
  if (file.length - at < 5) return null;
  check(types.includes(file[at]), 'bad-item'); // REC-2
  const length = readU32(file, at + 1);
  const end = at + 5 + length;
  check(length <= LARGEST_ENTRY && end <= LARGEST_RECORD, 'too-large'); // REC-3
  return end <= file.length ? { type: file[at], data: file.subarray(at + 5, end), end } : null;
}

/** Step 6. @param {Copy} copy @param {number} type @param {Uint8Array} data */
async function judgeItem(copy, type, data) {
  if (type === ITEM.entry) check(await copy.judge(data), 'bad-link');
  else if (type === ITEM.resignation) check(copy.takeResignation(data), 'bad-item'); // REC-2
  else if (type === ITEM.seal) check(copy.takeSeal(data), 'bad-item'); // SEAL-1
  else {
    await copy.judge(data);
    throw new Fault('bad-evidence'); // REC-4
  }
}

/**
 * Verifies a record from step 2 on. Step 1 is for whoever reads the file.
 * @param {Uint8Array} file @param {string} record the file's name
 * @returns {Promise<Verdict>}
 */
export async function verify(file, record) {
  /** @type {Copy | undefined} */
  let copy;
  try {
    check(file.length >= 15 && equal(file.subarray(0, 13), RECORD_START.subarray(0, 13)), 'not-a-record'); // REC-1
    check(equal(file.subarray(0, 15), RECORD_START), 'unknown-version'); // HEAD-1
    let last = itemAt(file, 15, [ITEM.header]);
    check(last, 'bad-item'); // REC-2
    copy = new Copy(readHeader(last.data));

    const types = [ITEM.entry, ITEM.evidence, ITEM.resignation, ...(copy.header.atTable ? [ITEM.seal] : [])];
    while (last && last.end < file.length) {
      last = itemAt(file, last.end, types);
      if (last) await judgeItem(copy, last.type, last.data);
      else check(!copy.result, 'bad-item'); // REC-2
    }
    return { verdict: copy.result ? 'valid' : 'unfinished', record, copy }; // REC-6, REC-7
  } catch (error) {
    if (error instanceof Fault) return verdictOf(error, record, copy);
    throw error;
  }
}
