// encoding.md: values, reading fields, the group, hashing, signatures and randomness.

import { mulAddUnsafe } from '@noble/curves/abstract/curve.js';
import { ed25519, ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { bytesToNumberLE, equalBytes, numberToBytesBE, numberToBytesLE } from '@noble/curves/utils.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';

export { equalBytes as equal };

/** A failed check, with its reason code. */
export class Fault extends Error {
  /** @param {string} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/** @type {(condition: unknown, reason: string) => asserts condition} */
export const check = (condition, reason) => {
  if (!condition) throw new Fault(reason);
};

export const EMPTY = new Uint8Array(0);
export const range = (/** @type {number} */ n) => Array.from({ length: n }, (_, i) => i);
export const utf8 = (/** @type {string} */ s) => Buffer.from(s, 'utf8');
export const hex = (/** @type {Uint8Array} */ b) => Buffer.from(b).toString('hex');
export const u32 = (/** @type {number} */ n) => numberToBytesBE(n, 4);

// ── Values ──
// A decoded map is a Map, since any text may be a key, `__proto__` too. A decoded int is a bigint only if a number cannot hold it.

/** @typedef {Map<string, unknown>} Fields */

/**
 * ENC-1: the one encoding of a value. A plain object stands for a map, and a point for its bytes.
 * @param {unknown} value
 * @returns {Uint8Array}
 */
export function encode(value) {
  if (value === null) return Uint8Array.of(0xc0);
  if (typeof value === 'boolean') return Uint8Array.of(value ? 0xc3 : 0xc2);
  if (typeof value === 'number' || typeof value === 'bigint') {
    if (value >= -32 && value < 128) return Uint8Array.of(Number(value) & 0xff);
    return sized(value < 0 ? 0xd0 : 0xcc, [1, 2, 4, 8], value);
  }
  if (typeof value === 'string') {
    const data = utf8(value);
    return Buffer.concat([data.length < 32 ? Uint8Array.of(0xa0 + data.length) : sized(0xd9, [1, 2], data.length), data]);
  }
  if (value instanceof Point) return encode(pointBytes(value));
  if (value instanceof Uint8Array) return Buffer.concat([sized(0xc4, [1, 2, 4], value.length), value]);
  if (Array.isArray(value)) {
    const start = value.length < 16 ? Uint8Array.of(0x90 + value.length) : sized(0xdc, [2], value.length);
    return Buffer.concat([start, ...value.map(encode)]);
  }
  const pairs = value instanceof Map ? [...value] : Object.entries(/** @type {object} */ (value));
  pairs.sort(([a], [b]) => Buffer.compare(utf8(a), utf8(b)));
  const start = pairs.length < 16 ? Uint8Array.of(0x80 + pairs.length) : sized(0xde, [2], pairs.length);
  return Buffer.concat([start, ...pairs.flat().map(encode)]);
}

/**
 * A type byte and then `number`, in the first of the widths that holds it. The widths' type bytes count up from `first`.
 * @param {number} first @param {number[]} widths @param {number | bigint} number
 */
function sized(first, widths, number) {
  const n = BigInt(number);
  const i = widths.findIndex((width) => n === (n < 0n ? BigInt.asIntN(8 * width, n) : BigInt.asUintN(8 * width, n)));
  return Uint8Array.of(first + i, ...numberToBytesBE(BigInt.asUintN(8 * widths[i], n), widths[i]));
}

/**
 * Applies ENC-1 and ENC-2. It parses leniently, within the limits, and then demands that the value encodes to the input. That one
 * comparison refuses trailing bytes, long and signed forms, bad UTF-8, and keys that are repeated or out of order.
 * @param {Uint8Array} input
 */
export function decode(input) {
  let at = 0;
  let values = 0;
  const need = (/** @type {boolean} */ condition) => check(condition, 'bad-encoding');

  /** @param {number} n */
  function take(n) {
    need(n <= input.length - at);
    return input.subarray(at, (at += n));
  }
  /** @param {number} width */
  function readInt(width, signed = false) {
    const unsigned = BigInt(`0x${hex(take(width))}`);
    const n = signed ? BigInt.asIntN(8 * width, unsigned) : unsigned;
    return Number.isSafeInteger(Number(n)) ? Number(n) : n;
  }
  /** @param {number} width */
  const readLength = (width) => Number(readInt(width));

  /** @param {number} type */
  function readText(type) {
    need(type >> 5 === 0b101 || type === 0xd9 || type === 0xda);
    const length = type < 0xc0 ? type - 0xa0 : readLength(type - 0xd8);
    need(length <= 1024);
    return Buffer.from(take(length)).toString('utf8');
  }

  /** @param {number} depth @returns {unknown} */
  function readValue(depth) {
    need(++values <= 16_384);
    const [type] = take(1);
    if (type < 0x80) return type;
    if (type >= 0xe0) return type - 0x100;
    if (type === 0xc0) return null;
    if (type === 0xc2 || type === 0xc3) return type === 0xc3;
    if (type >= 0xc4 && type <= 0xc6) return take(readLength(1 << (type - 0xc4)));
    if (type >= 0xcc && type <= 0xd3) return readInt(1 << (type & 3), type >= 0xd0);
    if (type < 0x90 || type === 0xde) {
      const count = type === 0xde ? readLength(2) : type - 0x80;
      need(depth <= 8 && count <= 64);
      return new Map(range(count).map(() => [readText(take(1)[0]), readValue(depth + 1)]));
    }
    if (type < 0xa0 || type === 0xdc) {
      const count = type === 0xdc ? readLength(2) : type - 0x90;
      need(depth <= 8 && count <= 1024);
      return range(count).map(() => readValue(depth + 1));
    }
    return readText(type);
  }

  const value = readValue(1);
  need(equalBytes(encode(value), input));
  return value;
}

// ── Reading fields ──
// A form is a function that checks a decoded value and returns it with its type, or throws a Fault (ENC-3, ENC-4).

/** @template T @typedef {(value: unknown) => T} Form */
/** @typedef {Record<string, Form<unknown>>} Shape */
/** @template {Shape} S @typedef {{[K in keyof S]: ReturnType<S[K]>}} Read */

/** For a field that is read later. @type {Form<unknown>} */
export const later = (value) => value;

/** @type {(least: number, most: number) => Form<number>} */
export const int = (least, most) => (value) => {
  check(typeof value === 'number' && value >= least && value <= most, 'bad-field');
  return value;
};

/** @type {(most?: number) => Form<string>} */
export const text = (most = Infinity) => (value) => {
  check(typeof value === 'string' && Buffer.byteLength(value) <= most, 'bad-field');
  return value;
};

/** @type {(length?: number) => Form<Uint8Array>} */
export const bytes = (length) => (value) => {
  check(value instanceof Uint8Array && (length === undefined || value.length === length), 'bad-field');
  return value;
};

/** @type {<T>(form: Form<T>, length?: number) => Form<T[]>} */
export const list = (form, length) => (value) => {
  check(Array.isArray(value), 'bad-field');
  check(length === undefined || value.length === length, 'wrong-length');
  return value.map(form);
};

/** @type {<T>(form: Form<T>) => Form<T | null>} */
export const nilOr = (form) => (value) => (value === null ? null : form(value));

/** @type {Form<Fields>} */
export const map = (value) => {
  check(value instanceof Map, 'bad-field');
  return value;
};

/** ENC-5. @type {Form<Fields>} */
export const ext = (value) => {
  check(encode(map(value)).length <= 1024, 'bad-field');
  return map(value);
};

/** GROUP-1. @type {Form<Point>} */
export const point = (value) => {
  const data = bytes(32)(value);
  try {
    const decoded = Point.fromBytes(data);
    encodings.set(decoded, data);
    return decoded;
  } catch {
    throw new Fault('bad-point');
  }
};

/** GROUP-2. @type {Form<bigint>} */
export const scalar = (value) => {
  const n = bytesToNumberLE(bytes(32)(value));
  check(n < L, 'bad-scalar');
  return n;
};

/** @type {Form<bigint[]>} */
export const proof = (value) => {
  const data = bytes()(value);
  check(data.length % 32 === 0, 'bad-field');
  return range(data.length / 32).map((i) => scalar(data.subarray(32 * i, 32 * i + 32)));
};

/**
 * Reads some fields of a map, in the order of `shape`.
 * @template {Shape} S @param {unknown} value @param {S} shape
 */
export function fields(value, shape) {
  const pairs = Object.entries(shape).map(([key, form]) => [key, form(map(value).get(key))]);
  return /** @type {Read<S>} */ (Object.fromEntries(pairs));
}

/**
 * Reads a map that has exactly the keys of `shape`.
 * @template {Shape} S @param {unknown} value @param {S} shape
 */
export function exactly(value, shape) {
  const keys = Object.keys(shape);
  check(map(value).size === keys.length && keys.every((key) => map(value).has(key)), 'bad-field');
  return fields(value, shape);
}

// ── The group ──

const Point = ristretto255.Point;
/** @typedef {InstanceType<typeof ristretto255.Point>} Point */

const L = Point.Fn.ORDER;
export const G = Point.BASE;
export const O = Point.ZERO;

export const mod = (/** @type {bigint} */ n) => ((n % L) + L) % L;
export const reduce = (/** @type {Uint8Array} */ b) => mod(bytesToNumberLE(b));
export const scalarBytes = (/** @type {bigint} */ n) => numberToBytesLE(n, 32);
export const addScalars = (/** @type {bigint[]} */ all) => mod(all.reduce((a, b) => a + b, 0n));
export const addPoints = (/** @type {Point[]} */ all) => all.reduce((a, b) => a.add(b), O);
export const fromUniform = /** @type {(b: Uint8Array) => Point} */ (ristretto255_hasher.deriveToCurve);

/** n·P, also where n is 0 or P is O. It takes variable time. @type {(n: bigint, P: Point) => Point} */
export const times = (n, P) => P.multiplyUnsafe(mod(n));

/** Σ n·P, faster than term by term. @param {[bigint, Point][]} terms */
export function combine(terms) {
  const ofG = addScalars(terms.filter(([, P]) => P === G).map(([n]) => n)); // The library has a table for G.
  const others = terms.filter(([n, P]) => P !== G && n !== 0n);
  return times(ofG, G).add(mulAddUnsafe(Point, others.map(([, P]) => P), others.map(([n]) => mod(n))));
}

/** Encoding a point costs a square root, and statements name the same points many times. @type {WeakMap<Point, Uint8Array>} */
const encodings = new WeakMap();

/** @param {Point} P */
export function pointBytes(P) {
  const data = encodings.get(P) ?? P.toBytes();
  encodings.set(P, data);
  return data;
}

// ── Hashing ──

/**
 * A field of a transcript. A number is an integer, a bigint is a scalar, and an array gives one field for each element.
 * @typedef {Uint8Array | string | number | bigint | Point | Sequence} Field
 * @typedef {Field[]} Sequence
 */
/** The context of an entry. @typedef {[matchId: Uint8Array, previous: Uint8Array, seat: number]} Context */

/** @param {Field} field @returns {Uint8Array[]} */
function items(field) {
  if (Array.isArray(field)) return field.flatMap(items);
  if (typeof field === 'string') return items(utf8(field));
  if (typeof field === 'number') return items(numberToBytesBE(field, 8));
  if (typeof field === 'bigint') return items(scalarBytes(field));
  if (field instanceof Point) return items(pointBytes(field));
  return [u32(field.length), field];
}

/** @template T @typedef {(label: string, ...fields: Field[]) => T} Hash */

/** @type {Hash<Uint8Array>} */
export const transcript = (label, ...all) => Buffer.concat(items([`toprench/1/${label}`, all]));
/** @type {Hash<Uint8Array>} */
export const hash32 = (label, ...all) => sha256(transcript(label, all));
/** @type {Hash<Uint8Array>} */
export const hash64 = (label, ...all) => sha512(transcript(label, all));
/** @type {Hash<bigint>} */
export const hashToScalar = (label, ...all) => reduce(hash64(label, all));
/** @type {Hash<Point>} */
export const hashToPoint = (label, ...all) => fromUniform(hash64(label, all));
/** @type {(key: Uint8Array, label: string, ...fields: Field[]) => Uint8Array} */
export const prf = (key, label, ...all) => hmac(sha512, key, transcript(label, all));

// ── Signatures ──

export const { getPublicKey: publicKey, sign } = ed25519;

const PRIME = 2n ** 255n - 19n;
const Y8 = 0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826n;

/** SIG-1. @type {Form<Uint8Array>} */
export const signingKey = (value) => {
  const key = bytes(32)(value);
  const y = BigInt.asUintN(255, bytesToNumberLE(key));
  check(y < PRIME && ![0n, 1n, PRIME - 1n, Y8, PRIME - Y8].includes(y), 'bad-key');
  return key;
};

/**
 * SIG-2. The library's own `verify` multiplies by the cofactor, and so accepts more.
 * @param {Uint8Array} signature @param {Uint8Array} message @param {Uint8Array} key
 */
export function isSigned(signature, message, key) {
  const R = signature.subarray(0, 32);
  const S = bytesToNumberLE(signature.subarray(32));
  let A;
  try {
    A = ed25519.Point.fromBytes(key);
  } catch {
    return false;
  }
  const k = reduce(sha512(Buffer.concat([R, key, message])));
  return S < L && equalBytes(ed25519.Point.BASE.multiplyUnsafe(S).subtract(A.multiplyUnsafe(k)).toBytes(), R);
}

// ── Randomness ──

/** The secret random values of one entry. */
export class Random {
  /** @param {Uint8Array} seed @param {Context} ctx of the entry that first uses the values */
  constructor(seed, [, previous]) {
    this.seed = seed;
    this.previous = previous;
  }

  /** @param {string} label @param {number} i */
  bytes(label, i) {
    return prf(this.seed, label, i, this.previous);
  }

  /** @param {string} label @param {number} i */
  scalar(label, i) {
    return reduce(this.bytes(label, i));
  }

  /** @param {number} m @param {string} label @param {number} i */
  below(m, label, i) {
    return Number(bytesToNumberLE(this.bytes(label, i)) % BigInt(m));
  }

  /** @param {string} label @param {number} n */
  order(label, n) {
    const order = range(n);
    for (let i = n - 1; i >= 1; i--) {
      const j = this.below(i + 1, label, i);
      [order[i], order[j]] = [order[j], order[i]];
    }
    return order;
  }
}
