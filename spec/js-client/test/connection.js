// The vectors of a connection, for two and at a table. The conformance kit tests the rest, over real sockets.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EMPTY, check, hex, range, unhex } from '../src/basics.js';
import { readCode } from '../src/connection/code.js';
import { FrameReader } from '../src/connection/frames.js';
import { cpace, deriver, handleOf, isTag } from '../src/connection/handshake.js';
import { readMessage } from '../src/connection/messages.js';
import { Peer, checkAnswer, checkSameHeader, sitHash } from '../src/connection/peer.js';
import { point } from '../src/encoding/forms.js';
import { reduce } from '../src/encoding/group.js';
import { Signer, isSigned } from '../src/encoding/signatures.js';
import { findSeat } from '../src/guest/seating.js';
import { Words, signWord } from '../src/play/words.js';
import { continues } from '../src/record/carrying.js';
import { verify } from '../src/record/copy.js';
import { readHeader } from '../src/record/header.js';
import { Match } from '../src/record/match.js';
import { casesOf, each } from './vectors.js';

/** @type {(vector: any) => any} */
const messageIn = ({ payload }) => readMessage(unhex(payload));

for (const { name, typed, digits } of casesOf('codes')) {
  test(`codes/${name}`, () => assert.equal(readCode(typed), digits ?? null));
}

each('messages', (vector) => assert.equal(messageIn(vector)?.type ?? null, vector.type));

/** Reads a stream in pieces of a size. @param {any} vector @param {number} size */
function readStream({ stream, clear, key, payloads }, size) {
  const [data, reader] = [unhex(stream), new FrameReader()];
  /** @type {string[]} */
  const read = [];
  const next = () => {
    if (read.length === clear) reader.key = unhex(key);
    return reader.next();
  };
  try {
    for (let at = 0; at < data.length; at += size) {
      reader.push(data.subarray(at, at + size));
      for (let payload; (payload = next()); ) read.push(hex(payload));
    }
  } finally {
    assert.deepEqual(read, payloads);
  }
}

each('frames', (vector) => readStream(vector, vector.stream.length));
each('frames', (vector) => readStream(vector, 1));

each('handshake', (vector) => {
  const field = (/** @type {string} */ name) => unhex(vector[name]);
  const host = cpace('host', field('password'), field('hello'), field('welcome'), reduce(field('host_random')));
  const derive = host.finish(point(field('joiner_share')));
  check(isTag(field('joiner_tag'), derive('joiner-tag')), 'wrong-code');
  const answer = { seat: 1, header: field('joiner_header'), signature: field('joiner_signature') };
  if (vector.mode !== 'resume') checkAnswer(derive('binding'), [field('host_header')], answer);
  else checkSameHeader(derive('binding'), 1, answer, readHeader(field('host_header')));
  assert.deepEqual([host.share.bytes, derive('binding')].map(hex), [vector.host_share, vector.binding]);
});

/** By `about`. @type {Record<string, (vector: any) => unknown>} */
const AT_TABLE = {
  message: (vector) => assert.equal(messageIn(vector).type, vector.type),

  sit(vector) {
    const sit = messageIn(vector);
    const signed = sitHash(deriver(unhex(vector.isk))('binding'), unhex(vector.offer), sit);
    check(isSigned(sit.signature, signed, sit.key), 'bad-introduction');
    assert.equal(hex(signed), vector.signed);
  },

  header(vector) {
    const [header, offer] = [readHeader(unhex(vector.header)), readHeader(unhex(vector.offer), true)];
    const own = { key: unhex(vector.key), nonce: unhex(vector.nonce) };
    assert.equal(findSeat(header, offer, messageIn(vector), own), vector.seat);
  },

  say(vector) {
    const match = new Match(readHeader(unhex(vector.header)));
    const word = messageIn(vector);
    check(new Words(match).takes(word), 'bad-signature');
    assert.deepEqual(signWord(match, new Signer(unhex(vector.secret)), word), word);
  },

  async continuation({ about, record, header }) {
    const { copy } = await verify(unhex(record), 'old');
    check(copy && continues(copy, readHeader(unhex(header), about === 'offer')), 'bad-carry');
  },

  terms: ({ header, terms }) => assert.deepEqual(readHeader(unhex(header)).terms, terms),

  offer: (vector) => AT_TABLE.continuation(vector),

  return({ isk, secret }) {
    assert.equal(hex(new Peer(/** @type {any} */ (null), deriver(unhex(isk))).returnSecret), secret);
  },

  watch({ isk, secret, handle }) {
    assert.equal(hex(new Peer(/** @type {any} */ (null), deriver(unhex(isk))).watchSecret), secret);
    assert.equal(hex(handleOf(unhex(secret))), handle);
  },
};

each('table', (vector) => AT_TABLE[vector.about](vector));

test('a word is taken once, and a flood of chat is dropped for a while', () => {
  const vector = casesOf('table').find(({ name }) => name === 'say');
  const match = new Match(readHeader(unhex(vector.header)));
  const signer = new Signer(unhex(vector.secret));
  const ear = new Words(match);
  /** @type {(counter: number, kind: string, time: number) => boolean} */
  const takes = (counter, kind, time) =>
    ear.takes(signWord(match, signer, { seat: messageIn(vector).seat, counter, kind, data: EMPTY }), time);

  assert.deepEqual([5, 5, 4, 6].map((counter) => takes(counter, 'chat', 0)), [true, false, false, true]);
  assert.equal(range(20).filter((i) => takes(7 + i, 'chat', 1000)).length, 8);
  assert.equal(takes(30, 'away', 1000), true);
  assert.equal(takes(31, 'chat', 10_500), true);
});
