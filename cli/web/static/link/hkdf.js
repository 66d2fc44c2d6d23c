/** HMAC and HKDF with SHA-256, from RFC 2104 and RFC 5869. */

import { concat } from "./bytes.js";
import { sha256 } from "./sha256.js";

/** @import { Bytes } from "./bytes.js" */

const BLOCK_BYTES = 64;

/** @type {(key: Uint8Array, message: Uint8Array) => Bytes} */
export function hmac(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const innerKey = block.map((byte) => byte ^ 0x36);
  const outerKey = block.map((byte) => byte ^ 0x5c);
  return sha256(concat(outerKey, sha256(concat(innerKey, message))));
}

/** @type {(secret: Uint8Array, salt: Uint8Array, info: Uint8Array, length: number) => Bytes} */
export function hkdf(secret, salt, info, length) {
  const key = hmac(salt, secret);
  let output = new Uint8Array();
  for (let number = 1; output.length < length; number++) {
    output = concat(output, hmac(key, concat(output.subarray(-32), info, Uint8Array.of(number))));
  }
  return output.slice(0, length);
}
