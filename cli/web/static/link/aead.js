/** ChaCha20-Poly1305 with no associated data, from RFC 8439, sections 2.6 and 2.8. */

import { concat, toLittleEndian } from "./bytes.js";
import { chacha20 } from "./chacha20.js";
import { poly1305 } from "./poly1305.js";

/** @import { Bytes } from "./bytes.js" */

const TAG_BYTES = 16;

/** @type {(key: Uint8Array, nonce: Uint8Array, plaintext: Uint8Array) => Bytes} */
export function encrypt(key, nonce, plaintext) {
  const ciphertext = chacha20(key, 1, nonce, plaintext);
  return concat(ciphertext, tagOf(key, nonce, ciphertext));
}

/**
 * Throws unless the box is genuine.
 * @type {(key: Uint8Array, nonce: Uint8Array, box: Uint8Array) => Bytes}
 */
export function decrypt(key, nonce, box) {
  const ciphertext = box.subarray(0, -TAG_BYTES);
  const tag = box.subarray(-TAG_BYTES);
  const expected = tagOf(key, nonce, ciphertext);
  const difference = expected.reduce((bits, byte, at) => bits | (byte ^ tag[at]), 0);
  if (difference || tag.length < TAG_BYTES) throw new Error("the box is not genuine");
  return chacha20(key, 1, nonce, ciphertext);
}

/** @type {(key: Uint8Array, nonce: Uint8Array, ciphertext: Uint8Array) => Bytes} */
function tagOf(key, nonce, ciphertext) {
  const oneTimeKey = chacha20(key, 0, nonce, new Uint8Array(32));
  const padding = new Uint8Array(-ciphertext.length & 15);
  const lengths = concat(toLittleEndian(0n, 8), toLittleEndian(BigInt(ciphertext.length), 8));
  return poly1305(oneTimeKey, concat(ciphertext, padding, lengths));
}
