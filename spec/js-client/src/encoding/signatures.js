// encoding.md, "Signatures": Ed25519, from Node's OpenSSL.

import crypto from 'node:crypto';
import { fromLittleEndian, hex, unhex } from '../basics.js';
import { hash32 } from './hashing.js';

const PRIME = 2n ** 255n - 19n;
const Y8 = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;

/** What comes before the 32 secret bytes in a PKCS #8 key (RFC 8410). */
const SECRET_START = unhex('302e020100300506032b657004220420');

/** SIG-1. @param {Uint8Array} key */
export function isSigningKey(key) {
  const y = BigInt.asUintN(255, fromLittleEndian(key));
  return y < PRIME && ![0n, 1n, PRIME - 1n, Y8, PRIME - Y8].includes(y);
}

/**
 * SIG-2, for a key that has passed SIG-1. OpenSSL checks just that equation, with no cofactor. Many other libraries
 * do not, so run signatures.json before trusting one.
 * @param {Uint8Array} signature @param {Uint8Array} message @param {Uint8Array} key
 */
export function isSigned(signature, message, key) {
  const x = Buffer.from(key).toString('base64url');
  return crypto.verify(null, message, { format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } }, signature);
}

/** For people to compare. @param {Uint8Array} key */
export const fingerprintOf = (key) => hex(hash32('fingerprint', key).subarray(0, 16)).replace(/.{4}(?!$)/g, '$&-');

/** A signing secret, with its public key. */
export class Signer {
  #secret;

  /** @param {Uint8Array} secret */
  constructor(secret) {
    const key = Buffer.concat([SECRET_START, secret]);
    this.#secret = crypto.createPrivateKey({ format: 'der', type: 'pkcs8', key });
    this.key = Buffer.from(String(this.#secret.export({ format: 'jwk' }).x), 'base64url');
  }

  /** @param {Uint8Array} message */
  sign(message) {
    return crypto.sign(null, message, this.#secret);
  }
}
