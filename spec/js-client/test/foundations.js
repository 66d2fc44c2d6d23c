// The vectors that need no match: values, the group, hashing, signatures, proofs and geometry.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ristretto255, ristretto255_hasher as hasher } from '@noble/curves/ed25519.js';
import { check, hex, range, unhex } from '../src/basics.js';
import { point, proof, scalar, signingKey } from '../src/encoding/forms.js';
import { G, scalarBytes, times } from '../src/encoding/group.js';
import { Random, hash32, hash64, hashToPoint, hashToScalar, prf, transcript } from '../src/encoding/hashing.js';
import { Signer, fingerprintOf, isSigned } from '../src/encoding/signatures.js';
import { decode, encode } from '../src/encoding/values.js';
import { cornersOf } from '../src/games/limbo.js';
import { shuffleStatement } from '../src/proofs/shuffle.js';
import * as statements from '../src/proofs/statements.js';
import { digestOf, passes, prove } from '../src/proofs/system.js';
import { Table, isOnBoard, neighboursOf, pointsUp } from '../src/tonomi/table.js';
import { allTiles, halvesOf, messageOf, tileOf } from '../src/tonomi/tiles.js';
import { each, readPlacement, sorted, writePlacement } from './vectors.js';

/** @import { Context } from '../src/encoding/hashing.js' */

const pointOf = (/** @type {string} */ digits) => point(unhex(digits));
const scalarOf = (/** @type {string} */ digits) => scalar(unhex(digits));

each('encoding', ({ bytes }) => assert.equal(hex(encode(decode(unhex(bytes)))), bytes));

each('group', (vector) => {
  if ('point' in vector) pointOf(vector.point);
  else assert.equal(hex(times(scalarOf(vector.scalar), G).bytes), vector.times_g);
});

// The vectors were made with libsodium too, so a library that shares nothing with it gives a second opinion.
test('the group agrees with @noble/curves', () => {
  for (const i of range(20)) {
    const n = hashToScalar('n', i);
    const ours = times(n, hashToPoint('P', i)).add(times(n, G)).subtract(G);
    const P = hasher.deriveToCurve?.(hash64('P', i));
    const { BASE } = ristretto255.Point;
    assert.equal(hex(ours.bytes), P?.multiply(n).add(BASE.multiply(n)).subtract(BASE).toHex());
  }
});

each('hashing', ({ label, fields, key, ...vector }) => {
  const all = fields.map((/** @type {any} */ field) => (field.bytes === undefined ? field : unhex(field.bytes)));
  const hashes = [transcript, hash32, hash64].map((hash) => hash(label, all));
  const others = [scalarBytes(hashToScalar(label, all)), hashToPoint(label, all).bytes, prf(unhex(key), label, all)];
  const names = ['transcript', 'hash32', 'hash64', 'hash_to_scalar', 'hash_to_point', 'prf'];
  assert.deepEqual([...hashes, ...others].map(hex), names.map((name) => vector[name]));
});

each('randomness', ({ seed, previous, label, i, n, ...vector }) => {
  const random = new Random(unhex(seed), [unhex(''), unhex(previous), 0]);
  assert.equal(hex(random.bytes(label, i)), vector.random_bytes);
  assert.equal(random.scalar(label, i), scalarOf(vector.random_scalar));
  assert.equal(random.below(n, label, i), vector.random_below);
  assert.deepEqual(random.order(label, n), vector.random_order);
});

each('keys', ({ key, fingerprint }) => assert.equal(fingerprintOf(signingKey(unhex(key))), fingerprint));

each('signatures', ({ signature, message, key, secret }) => {
  check(isSigned(unhex(signature), unhex(message), unhex(key)), 'bad-signature');
  const signer = secret && new Signer(unhex(secret));
  if (signer) assert.deepEqual([signer.key, signer.sign(unhex(message))].map(hex), [key, signature]);
});

/** @param {string} name @param {any} inputs @param {Context} ctx */
function statementOf(name, inputs, ctx) {
  const points = (/** @type {string} */ field) => inputs[field].map(pointOf);
  const messages = (/** @type {number[][]} */ tiles) => tiles.map(([a, b]) => messageOf(tileOf(a, b)));
  /** @type {(field: string) => statements.Ciphertext[]} */
  const pairs = (field) => inputs[field].map((/** @type {string[]} */ [A, B]) => ({ A: pointOf(A), B: pointOf(B) }));

  if (name === 'bits') return statements.bitsStatement(points('cells'));
  const X = pointOf(inputs.key);
  if (name === 'key') return statements.keyStatement(X);
  const slots = pairs('ciphertexts');
  if (name === 'shares') return statements.sharesStatement(X, slots, points('shares'));
  if (name === 'show') return statements.showStatement(X, slots, messages(inputs.tiles));
  if (name === 'no-fit') return statements.noFitStatement(X, slots, points('masks'), inputs.candidates.map(messages));
  if (name === 'gift') return statements.giftStatement(X, slots[0], pointOf(inputs.receiver), slots[1]);
  const [a, b] = [pairs('outputs').map(({ A }) => A), pairs('outputs').map(({ B }) => B)];
  return shuffleStatement(ctx, X, slots, { a, b, commitments: points('commitments'), links: points('links') });
}

each('proofs', async (vector) => {
  /** @type {Context} */
  const ctx = [unhex(vector.match_id), unhex(vector.previous), vector.seat];
  const statement = statementOf(vector.statement, vector.inputs, ctx);
  check(await passes(statement, ctx, proof(unhex(vector.proof))), vector.reason);
  assert.equal(hex(digestOf(statement, ctx)), vector.digest);
  const witnesses = vector.witnesses.map((/** @type {any[]} */ [holds, ...w]) => ({ holds, secrets: w.map(scalarOf) }));
  assert.equal(hex(await prove(statement, ctx, unhex(vector.seed), witnesses)), vector.proof);
});

each('tiles', ({ tile: [a, b], point: T, sides }) => {
  assert.equal(hex(messageOf(tileOf(a, b)).bytes), T);
  assert.deepEqual(range(a === b ? 1 : 3).map((turn) => range(3).map((side) => halvesOf([a, b], turn, side))), sides);
});

each('cells', ({ cell: [x, y], ...vector }) => {
  assert.equal(pointsUp({ x, y }), vector.points_up);
  assert.deepEqual(neighboursOf({ x, y }).map((other) => [other.x, other.y, other.side]), vector.touches);
  assert.deepEqual(sorted(cornersOf({ x, y })), sorted(vector.corners));
  assert.equal(range(200).find((board) => isOnBoard({ x, y }, board)), vector.smallest_board);
});

each('placements', ({ colours, board, table: placed, placement, legal, fitting }) => {
  const table = new Table(board, placed.map(readPlacement));
  if (placement) table.check(readPlacement(placement));
  assert.deepEqual(sorted(table.placementsOf(allTiles(colours)).map(writePlacement)), legal);
  assert.deepEqual(table.fitting(allTiles(colours)), fitting);
});
