/** The Poly1305 authenticator, from RFC 8439, section 2.5. */

import { fromLittleEndian, toLittleEndian, viewOf } from "./bytes.js";

const P = 2n ** 130n - 5n;
const CLAMP = 0x0ffffffc0ffffffc0ffffffc0fffffffn;
const ABOVE_A_BLOCK = 1n << 128n;

/**
 * @param {Uint8Array} key 32 bytes, used for this message alone
 * @param {Uint8Array} message
 */
export function poly1305(key, message) {
  const r = fromLittleEndian(key.subarray(0, 16)) & CLAMP;
  const s = fromLittleEndian(key.subarray(16));
  const view = viewOf(message);
  const rest = message.length % 16;
  let sum = 0n;
  for (let at = 0; at < message.length - rest; at += 16) {
    const block = view.getBigUint64(at, true) | (view.getBigUint64(at + 8, true) << 64n);
    sum = ((sum + block + ABOVE_A_BLOCK) * r) % P;
  }
  if (rest) {
    const block = fromLittleEndian(message.subarray(-rest));
    sum = ((sum + block + (1n << BigInt(8 * rest))) * r) % P;
  }
  return toLittleEndian(sum + s, 16);
}
