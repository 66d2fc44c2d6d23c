/**
 * The tokens that let this browser in again. There can be several, since one address can serve
 * different homes on different days.
 */

import { hex, utf8 } from "./bytes.js";
import { hmac } from "./hkdf.js";
import { sha256 } from "./sha256.js";

/** @import { Channel } from "./sealing.js" */

const KEY = "toprench.tokens";
const MOST = 8;

/** This tab's token. It is all that there is in a browser whose storage is off. */
let own = "";

/** @param {string | null | undefined} token */
export function keepToken(token) {
  if (!token || token === own) return;
  own = token;
  try {
    localStorage.setItem(KEY, knownTokens().join(" "));
  } catch {
    // The storage is off or full, so the token lasts until the page is reloaded.
  }
}

/**
 * The token that the computer proves to have given out, or "".
 * @param {Channel} channel
 * @param {boolean} hasCode
 */
export async function recognisedToken(channel, hasCode) {
  const tokens = knownTokens();
  if (!tokens.length) return "";
  const digests = tokens.map((token) => sha256(utf8(token)));
  const labels = digests.map((digest) => hex(sha256(digest)));
  const { label, proof } = await channel.ask({ type: "recognise", labels, has_code: hasCode });
  const index = labels.indexOf(label);
  if (index < 0 || proof !== hex(hmac(digests[index], channel.binding))) return "";
  own = tokens[index];
  return own;
}

/** The newest first. */
function knownTokens() {
  let stored = "";
  try {
    stored = localStorage.getItem(KEY) ?? "";
  } catch {
    // The storage is off.
  }
  const tokens = [own, ...stored.split(" ")].filter(Boolean);
  return [...new Set(tokens)].slice(0, MOST);
}
