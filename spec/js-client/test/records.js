// records.json and copies.json. Whole matches are also made again, byte for byte, which tests the making of entries.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ascending, hex, unhex } from '../src/basics.js';
import { Signer } from '../src/encoding/signatures.js';
import { decode } from '../src/encoding/values.js';
import { verify } from '../src/record/copy.js';
import { Match } from '../src/record/match.js';
import { judgeTogether } from '../src/results/verdict.js';
import { handOf, makeMove } from '../src/tonomi/making.js';
import { tileOf } from '../src/tonomi/tiles.js';
import { readPlacement, recordsOf } from './vectors.js';

/** @import { Context } from '../src/encoding/hashing.js' */
/** @import { TonomiGame } from '../src/tonomi/game.js' */

/** Verifies the files of a case, and compares their one verdict with it. @param {any} vector */
async function verifyAll(vector) {
  const verdicts = [];
  for (const [number, file] of vector.files.entries()) verdicts.push(await verify(file, String(number)));
  const report = judgeTogether(verdicts);
  const { verdict, reason, seat, entry, record, copy } = report.verdict;
  assert.deepEqual(
    [verdict, reason, seat, entry, Number(record)],
    [vector.verdict, vector.reason, vector.seat, vector.entry, vector.about ?? 0],
  );
  return { ...report, verdicts, copy };
}

/**
 * The choice that a `move` entry shows.
 * @param {TonomiGame} game @param {Context} ctx @param {Uint8Array} seed @param {any} body
 */
function choiceIn(game, ctx, seed, body) {
  const { verb, tile, put, target } = Object.fromEntries(body.get('move'));
  const move = { verb, tile: tile && tileOf(tile[0], tile[1]), put: put.map(readPlacement), target };
  if (verb !== 'give' || tile) return move;
  return { ...move, tile: [...handOf(game, ctx, seed)].find(([, slot]) => slot === body.get('slots')[0])?.[0] };
}

/** Makes each entry again, from the seeds and the choices that it shows. @param {Match} original @param {any} vector */
async function makeAgain(original, { seeds, secrets }) {
  const match = new Match(original.header);
  const signers = secrets.map((/** @type {string} */ secret) => new Signer(unhex(secret)));
  /** @type {{data: Uint8Array, seat: number, body: any}[]} */
  const entries = original.entries.map(({ data, seat }) => ({ data, seat, body: decode(data.subarray(101)) }));
  for (const [number, { data, seat, body }] of entries.entries()) {
    const [kind, ext] = [body.get('kind'), body.get('ext')];
    const part = /** @type {any} */ (match.part);
    /** @type {Context} */
    const ctx = [match.id, match.head, seat];
    const seed = unhex(seeds[seat]);
    let content = Object.fromEntries(body);
    if (kind === 'hide') {
      const reveal = entries.slice(number).find((later) => later.seat === seat && later.body.get('kind') === 'reveal');
      if (!reveal) return;
      content = await part.makeHide(ctx, seed, reveal.body.get('secret'));
    } else if (kind === 'move') {
      content = await makeMove(part, ctx, seed, choiceIn(part, ctx, seed, body));
    } else if (kind !== 'guess' && kind !== 'resign') {
      content = await part.make(kind, ctx, seed);
    }
    assert.equal(hex(match.signEntry(seat, signers[seat], { kind, ext, ...content })), hex(data), `${kind} ${number}`);
    await match.judge(data);
  }
}

for (const vector of recordsOf('records')) {
  test(`records/${vector.name}`, async () => {
    const { copy } = await verifyAll(vector);
    assert.equal(copy ? hex(copy.head) : null, vector.head);
    if (!copy) return;
    if (vector.totals) assert.deepEqual([copy.result?.winners, copy.score.totals], [vector.winners, vector.totals]);
    if (vector.check) assert.equal(copy.coin.checkDigits(copy.id), vector.check);
    if (vector.confirmed) assert.deepEqual(ascending(copy.seals.keys()), vector.confirmed);
    if (vector.seeds) await makeAgain(copy, vector);
  });
}

for (const vector of recordsOf('copies')) {
  test(`copies/${vector.name}`, async () => {
    const { verdicts, confirmed, continuations, standings } = await verifyAll(vector);
    assert.deepEqual(confirmed, vector.confirmed);
    assert.deepEqual(Object.fromEntries(continuations.map((each) => [each.match, each.state])), vector.carried);
    assert.deepEqual(Object.fromEntries(continuations.map((each) => [each.match, each.waits_for])), vector.waits_for);

    const seats = verdicts.flatMap(({ copy }) => copy?.header.seats ?? []);
    const names = new Map(seats.map(({ key, name }) => [hex(key), name]));
    const placings = standings.flatMap(Object.entries).map(([key, placing]) => [names.get(key), placing]);
    assert.deepEqual(Object.fromEntries(placings), vector.placings);
  });
}
