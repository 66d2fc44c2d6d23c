/** SHA-256, from RFC 6234, sections 4 to 6. */

import { concat, viewOf } from "./bytes.js";

const PRIMES = firstPrimes(64);
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionOfRoot(prime, 2n));
const K = PRIMES.map((prime) => fractionOfRoot(prime, 3n));

/** @param {Uint8Array} message */
export function sha256(message) {
  const padding = new Uint8Array((-(message.length + 9) & 63) + 8);
  const padded = viewOf(concat(message, Uint8Array.of(0x80), padding));
  padded.setBigUint64(padded.byteLength - 8, BigInt(8 * message.length));
  const hash = Int32Array.from(INITIAL);
  for (let at = 0; at < padded.byteLength; at += 64) compress(hash, schedule(padded, at));
  const digest = new Uint8Array(32);
  hash.forEach((word, index) => viewOf(digest).setInt32(4 * index, word));
  return digest;
}

/** @type {(message: DataView, at: number) => Int32Array} */
function schedule(message, at) {
  const w = new Int32Array(64);
  for (let t = 0; t < 16; t++) w[t] = message.getInt32(at + 4 * t);
  for (let t = 16; t < 64; t++) {
    const s0 = rotate(w[t - 15], 7) ^ rotate(w[t - 15], 18) ^ (w[t - 15] >>> 3);
    const s1 = rotate(w[t - 2], 17) ^ rotate(w[t - 2], 19) ^ (w[t - 2] >>> 10);
    w[t] = s1 + w[t - 7] + s0 + w[t - 16];
  }
  return w;
}

/** @type {(hash: Int32Array, w: Int32Array) => void} */
function compress(hash, w) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < 64; t++) {
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + K[t] + w[t];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
  }
  [a, b, c, d, e, f, g, h].forEach((word, index) => (hash[index] += word));
}

/** @type {(word: number, bits: number) => number} */
function rotate(word, bits) {
  return (word >>> bits) | (word << (32 - bits));
}

/** @param {number} count */
function firstPrimes(count) {
  /** @type {bigint[]} */
  const primes = [];
  for (let number = 2n; primes.length < count; number++) {
    if (primes.every((prime) => number % prime)) primes.push(number);
  }
  return primes;
}

/**
 * The first 32 bits after the point. Browsers may round Math.cbrt as they like, so this is exact.
 * @type {(number: bigint, degree: bigint) => number}
 */
function fractionOfRoot(number, degree) {
  const scaled = number << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 35n; bit; bit >>= 1n) {
    if ((root | bit) ** degree <= scaled) root |= bit;
  }
  return Number(BigInt.asIntN(32, root));
}
