// KIT-5 and CLOCK-1: matches end with legal moves, where the clock plays seat 1 and bots the rest. The seeds are fixed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { range } from '../src/basics.js';
import { hash32 } from '../src/encoding/hashing.js';
import { Signer } from '../src/encoding/signatures.js';
import { encode } from '../src/encoding/values.js';
import { Copy } from '../src/record/copy.js';
import { readHeader } from '../src/record/header.js';

/** @type {[game: string, seats: number, options: object][]} */
const TABLES = [
  ['toprench', 2, { feedback: 'positions', 'equal-turns': true }],
  ['penta', 3, { colours: 5, board: 5, 'open-draws': false }],
  ['tabu', 2, { colours: 4, board: 5, 'open-draws': true }],
  ['guerra', 4, { colours: 3 }],
  ['limbo', 3, { colours: 6, 'limbo-shape': 'fan', 'open-draws': false }],
  ['limbo', 2, { colours: 5, 'limbo-shape': 'any', 'open-draws': true }],
];

for (const [game, count, options] of TABLES) {
  test(`bots/${game} for ${count}`, async () => {
    const signers = range(count).map((seat) => new Signer(hash32('secret', seat)));
    const seats = signers.map(({ key }, seat) => ({ name: '', key, nonce: hash32('nonce', seat), bot: false }));
    const header = { version: 1, requires: ['table'], game, options: { games: 1, ...options }, seats, ext: {} };
    const copy = new Copy(readHeader(encode(header)));
    while (copy.due) {
      const { seat, kind } = copy.due;
      const content = await copy.part?.make(kind, [copy.id, copy.head, seat], hash32('seed', seat), seat === 1);
      await copy.judge(copy.signEntry(seat, signers[seat], { kind, ...content }));
    }
    for (const [seat, signer] of signers.entries()) assert(copy.takeSeal(copy.signSeal(seat, signer)));
    // In Limbo, only a seat that has laid tiles can score.
    assert(Math.max(...copy.score.totals) > 0);
  });
}
