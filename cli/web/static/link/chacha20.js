/** The ChaCha20 cipher, from RFC 8439, sections 2.1 to 2.4. */

import { concat, utf8, viewOf } from "./bytes.js";

const CONSTANTS = utf8("expand 32-byte k");
const COUNTER = 12;

/**
 * Encrypts, or decrypts.
 * @param {Uint8Array} key 32 bytes
 * @param {number} counter that of the first block
 * @param {Uint8Array} nonce 12 bytes
 * @param {Uint8Array} text
 */
export function chacha20(key, counter, nonce, text) {
  const start = viewOf(concat(CONSTANTS, key, new Uint8Array(4), nonce));
  const state = Int32Array.from({ length: 16 }, (_, word) => start.getInt32(4 * word, true));
  const block = new Int32Array(16);
  const result = new Uint8Array(text.length);
  state[COUNTER] = counter;
  for (let at = 0; at < text.length; at++) {
    if (at % 64 === 0) {
      fillBlock(block, state);
      state[COUNTER]++;
    }
    result[at] = text[at] ^ (block[(at % 64) >> 2] >>> (8 * (at % 4)));
  }
  return result;
}

/**
 * @param {Int32Array} block
 * @param {Int32Array} state
 */
function fillBlock(block, state) {
  block.set(state);
  for (let round = 0; round < 20; round += 2) {
    quarterRound(block, 0, 4, 8, 12);
    quarterRound(block, 1, 5, 9, 13);
    quarterRound(block, 2, 6, 10, 14);
    quarterRound(block, 3, 7, 11, 15);
    quarterRound(block, 0, 5, 10, 15);
    quarterRound(block, 1, 6, 11, 12);
    quarterRound(block, 2, 7, 8, 13);
    quarterRound(block, 3, 4, 9, 14);
  }
  for (let word = 0; word < 16; word++) block[word] += state[word];
}

/** @type {(x: Int32Array, a: number, b: number, c: number, d: number) => void} */
function quarterRound(x, a, b, c, d) {
  x[a] += x[b];
  x[d] = rotateLeft(x[d] ^ x[a], 16);
  x[c] += x[d];
  x[b] = rotateLeft(x[b] ^ x[c], 12);
  x[a] += x[b];
  x[d] = rotateLeft(x[d] ^ x[a], 8);
  x[c] += x[d];
  x[b] = rotateLeft(x[b] ^ x[c], 7);
}

/** @type {(word: number, bits: number) => number} */
function rotateLeft(word, bits) {
  return (word << bits) | (word >>> (32 - bits));
}
