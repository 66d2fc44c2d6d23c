// connection.md and table.md, "Messages": the form of each.

import { check } from '../basics.js';
import { bool, bytes, fields, int, later, list, point, signingKey, text } from '../encoding/forms.js';
import { decode } from '../encoding/values.js';

/** @import { Form, Read } from '../encoding/forms.js' */

const versions = list(int(0, 65_535));
const seat = int(0, 255);
const seats = list(int(0, 5));
const signature = bytes(64);
const heard = int(0, 4_294_967_295);
const features = list(text(64));

/** @type {<T>(form: Form<T>, absent: T) => Form<T>} */
const optional = (form, absent) => (value) => (value === undefined ? absent : form(value));

/** @type {Form<{name: string, key: Uint8Array, bot: boolean}[]>} */
function sitters(value) {
  const all = list(later)(value);
  check(all.length >= 1 && all.length <= 6, 'wrong-length');
  return all.map((sitter) => {
    const [name, key, bot] = list(later, 3)(sitter);
    return { name: text(64)(name), key: signingKey(key), bot: bool(bot) };
  });
}

/** @type {Form<Uint8Array>} */
function wordData(value) {
  const data = bytes()(value);
  check(data.length <= 512, 'bad-field');
  return data;
}

const MESSAGES = {
  hello: { versions, mode: text(), nonce: bytes(16), handle: bytes() },
  welcome: { versions, table: bytes(16), nonce: bytes(16) },
  refuse: { reason: text(64), versions },
  share: { point },
  confirm: { tag: bytes(32) },
  introduce: { seat, header: bytes(), signature, features: optional(features, []), heard: optional(heard, 0) },
  sync: { count: int(0, 500_000), head: bytes(32) },
  entry: { entry: bytes() },
  resign: { resignation: bytes() },
  done: { head: bytes(32) },
  chat: { seat, text: text(512) },
  rematch: { seat },
  ping: {},
  pong: {},
  bye: { reason: text(64), detail: text(64) },

  // LOBBY-1
  sit: { offer: bytes(32), name: text(64), key: bytes(32), nonce: bytes(32), signature, features },
  lobby: { wanted: int(2, 6), seats: sitters, starts: int(0, 3600), absent: optional(seats, []) },
  offer: { header: bytes(), signature },
  withdraw: {},
  seal: { seal: bytes() },
  resigned: { match: bytes(32), resignation: bytes() },
  say: { seat, counter: int(1, 4_294_967_295), kind: text(64), data: wordData, signature },
  presence: { absent: seats, left: seats, clockless: seats, watchers: int(0, 65_535) },
};

/** @typedef {keyof typeof MESSAGES} Type */
/**
 * @template {Type} T
 * @typedef {{[K in T]: {type: K, payload: Uint8Array} & Read<(typeof MESSAGES)[K]>}[T]} Message
 */

/** MSG-3, MSG-4: the message in a payload, or null if its type is unknown. @param {Uint8Array} payload */
export function readMessage(payload) {
  const value = decode(payload);
  const { type } = fields(value, { type: text() });
  if (!Object.hasOwn(MESSAGES, type)) return null;
  return /** @type {Message<Type>} */ ({ type, payload, ...fields(value, MESSAGES[/** @type {Type} */ (type)]) });
}
