// What every other file uses: faults with their reason codes, and small helpers for bytes and lists.

/** A failed check, with its reason code. */
export class Fault extends Error {
  /** @param {string} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/** @type {(condition: unknown, reason: string) => asserts condition} */
export const check = (condition, reason) => {
  if (!condition) throw new Fault(reason);
};

export const isUnsupported = (/** @type {Fault} */ fault) => fault.reason.startsWith('unknown-');

/** Wakes the one task that waits for it. */
export class Bell {
  ring = () => {};
  wait = () => new Promise((wake) => (this.ring = () => wake(undefined)));
}

/** The seconds since a time of `performance.now`. @param {number} time */
export const since = (time) => (performance.now() - time) / 1000;

/** 0 to n − 1. @param {number} n */
export const range = (n) => [...Array(n).keys()];
export const ascending = (/** @type {Iterable<number>} */ numbers) => [...numbers].sort((a, b) => a - b);
export const allDiffer = (/** @type {unknown[]} */ all) => new Set(all).size === all.length;

export const EMPTY = Buffer.alloc(0);
export const utf8 = (/** @type {string} */ s) => Buffer.from(s, 'utf8');
export const hex = (/** @type {Uint8Array} */ b) => Buffer.from(b).toString('hex');
export const unhex = (/** @type {string} */ digits) => Buffer.from(digits, 'hex');

/** @type {(a: Uint8Array, b: Uint8Array) => boolean} */
export const equal = (a, b) => Buffer.compare(a, b) === 0;

/** An unsigned big-endian integer of that many bytes. @type {(n: number | bigint, width: number) => Buffer} */
export const bigEndian = (n, width) => unhex(n.toString(16).padStart(2 * width, '0'));
export const fromBigEndian = (/** @type {Uint8Array} */ b) => BigInt(`0x${hex(b)}`);
export const fromLittleEndian = (/** @type {Uint8Array} */ b) => fromBigEndian(Buffer.from(b).reverse());

export const u32 = (/** @type {number} */ n) => Uint8Array.of(n >>> 24, n >>> 16, n >>> 8, n);
/** @type {(data: Uint8Array, at: number) => number} */
export const readU32 = (data, at) => Number(fromBigEndian(data.subarray(at, at + 4)));
