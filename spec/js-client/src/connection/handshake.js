// connection.md, "The handshake": CPace, and the two sides' steps.

import { hkdfSync, randomBytes, timingSafeEqual } from 'node:crypto';
import { connect } from 'node:net';
import { EMPTY, check } from '../basics.js';
import { O, Point, reduce, times } from '../encoding/group.js';
import { hash32, sha512, transcript } from '../encoding/hashing.js';
import { Lost } from './endings.js';
import { Link } from './link.js';
import { Peer } from './peer.js';

/** @import { Message } from './messages.js' */
/** @typedef {{host: string, port: number}} Address */

const DSI = 'CPaceRistretto255';

/** @param {(Uint8Array | string)[]} parts each shorter than 128 bytes */
const lv = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(part)).flatMap((part) => [Uint8Array.of(part.length), part]));

/** @type {(isk: Uint8Array) => (label: string) => Uint8Array} */
export const deriver = (isk) => (label) => Buffer.from(hkdfSync('sha512', isk, EMPTY, transcript(label), 32));

/** @param {Uint8Array} secret a reconnect, return or watch secret */
export const handleOf = (secret) => hash32('reconnect-handle', secret).subarray(0, 16);

/** HAND-1. */
export const isTag = timingSafeEqual;

/**
 * CPace for one side: its share, and how it gets `derive` from the other's.
 * @param {'host' | 'joiner'} side @param {Uint8Array | string} password
 * @param {Uint8Array} hello @param {Uint8Array} welcome
 */
export function cpace(side, password, hello, welcome, y = reduce(randomBytes(64))) {
  const sid = hash32('session', hello, welcome);
  const padding = new Uint8Array(Math.max(0, 127 - lv(DSI, password).length));
  const share = times(y, Point.fromUniform(sha512(lv(DSI, password, padding, 'toprench/1', sid))));
  return {
    share,
    /** @param {Point} theirs */
    finish(theirs) {
      check(!theirs.equals(O), 'bad-point'); // HAND-4
      const [hosts, joiners] = side === 'host' ? [share, theirs] : [theirs, share];
      return deriver(sha512(lv(`${DSI}_ISK`, sid, times(y, theirs).bytes, hosts.bytes, '', joiners.bytes, '')));
    },
  };
}

/**
 * The joiner's steps. It dials once, and so sends at most one tag (HAND-7).
 * @param {Address} address @param {'join' | 'watch' | 'resume'} mode @param {string | Uint8Array} password
 */
export async function dial(address, mode, password) {
  const link = new Link(connect({ ...address, allowHalfOpen: true }));
  try {
    const handle = typeof password === 'string' ? EMPTY : handleOf(password);
    const hello = link.send('hello', { versions: [1], mode, nonce: randomBytes(16), handle });
    const welcome = await link.receive('welcome', 'refuse');
    if (!welcome.versions.includes(1)) throw new Lost('the host does not speak version 1');
    const exchange = cpace('joiner', password, hello, welcome.payload);
    const derive = exchange.finish((await link.receive('share')).point);
    link.send('share', { point: exchange.share });
    link.send('confirm', { tag: derive('joiner-tag') });
    check(isTag((await link.receive('confirm', 'refuse')).tag, derive('host-tag')), 'wrong-code');
    link.seal(derive('joiner-key'), derive('host-key'));
    return new Peer(link, derive);
  } catch (error) {
    await link.close(error);
    throw error;
  }
}

/**
 * The host's steps, for a `hello` that it serves.
 * @param {Link} link @param {Message<'hello'>} hello @param {Uint8Array} table @param {string | Uint8Array} password
 * @param {(isRight: boolean) => void} decide step 4, which throws unless the joiner's tag is right and it may come in
 */
export async function answer(link, hello, table, password, decide) {
  const welcome = link.send('welcome', { versions: [1], table, nonce: randomBytes(16) });
  const exchange = cpace('host', password, hello.payload, welcome);
  link.send('share', { point: exchange.share });
  const derive = exchange.finish((await link.receive('share')).point);
  decide(isTag((await link.receive('confirm')).tag, derive('joiner-tag')));
  link.send('confirm', { tag: derive('host-tag') });
  link.seal(derive('host-key'), derive('joiner-key'));
  return new Peer(link, derive);
}
