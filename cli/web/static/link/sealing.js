/** The browser's end of a link's cryptography. server/sealing.py describes it. */

import { decrypt, encrypt } from "./aead.js";
import { concat, hex, utf8, viewOf } from "./bytes.js";
import { hkdf } from "./hkdf.js";
import { packRequest, unpackAnswer } from "./messages.js";
import { BASE_POINT, x25519 } from "./x25519.js";

/** @import { Bytes } from "./bytes.js" */

const LABEL = utf8("toprench link 1");
const ID_BYTES = 16;
const GONE = 410;
const MOST_BODY_BYTES = 64 * 1024;
// The computer answers every request within ten seconds.
const PATIENCE_MS = 14000;
const GREETING_MS = 4000;

/** The computer has no such link: it has been restarted, or has forgotten this one. */
export class LinkGone extends Error {}

/** The computer will never take this request. */
export class TooLarge extends Error {}

/**
 * @typedef {object} Channel
 * @property {Bytes} binding names this link, and is known to its two ends alone
 * @property {(request: object, signal?: AbortSignal) => Promise<Record<string, any>>} ask
 */

/**
 * Agrees on fresh keys with the computer.
 * @returns {Promise<Channel>}
 */
export async function openChannel() {
  const privateKey = crypto.getRandomValues(new Uint8Array(32));
  const publicKey = x25519(privateKey, BASE_POINT);
  const greeting = await post("/links", publicKey, GREETING_MS);
  const path = `/links/${hex(greeting.subarray(0, ID_BYTES))}`;
  const theirKey = greeting.subarray(ID_BYTES);
  const shared = x25519(privateKey, theirKey);
  if (theirKey.length !== 32 || !shared.some(Boolean)) throw new Error("a bad public key");
  const keys = hkdf(shared, LABEL, concat(publicKey, theirKey), 96);
  let counter = 0n;
  return {
    binding: keys.slice(64),
    async ask(request, signal) {
      const nonce = new Uint8Array(12);
      viewOf(nonce).setBigUint64(4, counter++);
      const box = encrypt(keys.subarray(0, 32), nonce, packRequest(request));
      const answer = await post(path, concat(nonce.subarray(4), box), PATIENCE_MS, signal);
      return unpackAnswer(decrypt(keys.subarray(32, 64), nonce, answer));
    },
  };
}

/**
 * @param {string} path
 * @param {Bytes} body
 * @param {number} patience how long the answer may take to begin, and then to go on
 * @param {AbortSignal} [signal]
 */
async function post(path, body, patience, signal) {
  if (body.length > MOST_BODY_BYTES) throw new TooLarge();
  const request = new AbortController();
  const abort = () => request.abort();
  let timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(path, { method: "POST", body, signal: request.signal });
    if (response.status === GONE) throw new LinkGone();
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      clearTimeout(timer);
      timer = setTimeout(abort, patience);
    }
    return concat(...pieces);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}
