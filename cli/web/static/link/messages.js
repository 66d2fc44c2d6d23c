/** What is inside a link's boxes. server/messages.py describes the layout. */

import { utf8, viewOf } from "./bytes.js";

/** @import { Bytes } from "./bytes.js" */

const PADDING = 512;
const HEAD_BYTES = 9;

export const GUNZIPS = "DecompressionStream" in globalThis;

/**
 * Padded, so that a capture cannot tell one secret or move from another by its length.
 * @param {object} request
 */
export function packRequest(request) {
  const text = utf8(JSON.stringify(request));
  const padded = new Uint8Array(Math.ceil(text.length / PADDING) * PADDING).fill(0x20);
  padded.set(text);
  return padded;
}

/**
 * An answer's fields, with the bytes of any file as `file`.
 * @param {Bytes} packed
 * @returns {Promise<Record<string, any>>}
 */
export async function unpackAnswer(packed) {
  const head = viewOf(packed);
  const fileStart = HEAD_BYTES + head.getUint32(1);
  const text = packed.subarray(HEAD_BYTES, fileStart);
  const fields = head.getUint8(0) ? await gunzip(text) : new TextDecoder().decode(text);
  return { ...JSON.parse(fields), file: packed.subarray(fileStart, fileStart + head.getUint32(5)) };
}

/** @param {Bytes} bytes */
function gunzip(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}
