/**
 * X25519, from RFC 7748, section 5.
 *
 * BigInt does not work in constant time. Each private key is used for one handshake and then
 * dropped, so nobody can time it more than once.
 */

import { fromLittleEndian, toLittleEndian } from "./bytes.js";

const P = 2n ** 255n - 19n;
const A24 = 121665n;

export const BASE_POINT = toLittleEndian(9n, 32);

/**
 * @param {Uint8Array} scalar 32 bytes
 * @param {Uint8Array} point 32 bytes
 */
export function x25519(scalar, point) {
  const k = (BigInt.asUintN(254, fromLittleEndian(scalar)) & ~7n) | (1n << 254n);
  const u = BigInt.asUintN(255, fromLittleEndian(point));
  let [x2, z2, x3, z3] = [1n, 0n, u, 1n];
  for (let bit = 254n; bit >= 0n; bit--) {
    const swap = (k >> bit) & 1n;
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
    const aa = (x2 + z2) ** 2n % P;
    const bb = (x2 - z2) ** 2n % P;
    const e = aa - bb;
    const da = ((x3 - z3) * (x2 + z2)) % P;
    const cb = ((x3 + z3) * (x2 - z2)) % P;
    x3 = (da + cb) ** 2n % P;
    z3 = (u * (da - cb) ** 2n) % P;
    x2 = (aa * bb) % P;
    z2 = (e * (aa + A24 * e)) % P;
    if (swap) [x2, z2, x3, z3] = [x3, z3, x2, z2];
  }
  // A remainder has the sign of its dividend.
  const x = (x2 * power(z2, P - 2n)) % P;
  return toLittleEndian((x + P) % P, 32);
}

/**
 * @param {bigint} base
 * @param {bigint} exponent
 */
function power(base, exponent) {
  let result = 1n;
  for (; exponent > 0n; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % P;
    base = (base * base) % P;
  }
  return result;
}
