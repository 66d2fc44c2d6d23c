// connection.md, "After a loss": what a seat may sign once its files are cut, or are restored from a backup.

import assert from 'node:assert/strict';
import { cpSync, readFileSync, readdirSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { newSeat } from '../src/connection/peer.js';
import { hash32 } from '../src/encoding/hashing.js';
import { Signer } from '../src/encoding/signatures.js';
import { encode } from '../src/encoding/values.js';
import { verify } from '../src/record/copy.js';
import { readHeader } from '../src/record/header.js';
import { Home } from '../src/store/home.js';
import { newFolder } from './scratch.js';

/** @import { Stored } from '../src/store/stored.js' */

const other = new Signer(hash32('other'));

/** @type {(stored: Stored, coin: string) => Promise<void>} */
const hostCommits = (stored, coin) =>
  stored.takeEntry(stored.copy.signEntry(0, other, { kind: 'coin-commit', hash: hash32(coin) }));

/** A table in which both seats have committed to a coin, and a backup of seat 1's home from before that. */
async function committed() {
  const [folder, backup] = [newFolder(), newFolder()];
  const home = new Home(folder);
  const seats = [other, home.signer].map((signer) => ({ ...newSeat(signer), bot: false }));
  const fields = { version: 1, requires: ['table'], game: 'guerra', options: { games: 1, colours: 3 }, seats, ext: {} };
  const stored = await home.store(readHeader(encode(fields)), 1, {});
  cpSync(folder, backup, { recursive: true });
  await hostCommits(stored, 'heads');
  await stored.sign({ kind: 'coin-commit', hash: hash32('own') });
  return { stored, folder, backup };
}

test('store/a cut record is set aside, and the lost entry is the only one to send', async () => {
  const { stored, folder } = await committed();
  truncateSync(stored.record, readFileSync(stored.record).length - 9);
  const again = await new Home(folder).open(stored.name);
  assert.equal(readdirSync(folder).filter((name) => name.includes('.damaged-')).length, 1);
  assert.equal(again.maySign, false);
  const entry = again.journal.nextOn(again.copy);
  assert(entry);
  await again.takeEntry(entry);
  assert.equal(again.maySign, true);
  assert.deepEqual(readFileSync(again.record).subarray(-entry.length), stored.copy.entries[1].data);
});

test('store/a restored home signs nothing on another history, and may resign', async () => {
  const { stored, backup } = await committed();
  const again = await new Home(backup).open(stored.name);
  await hostCommits(again, 'tails');
  assert.deepEqual([again.maySign, again.journal.nextOn(again.copy), again.resign()], [false, null, true]);
});

test('store/a late resignation goes ahead of evidence', async () => {
  const { stored } = await committed();
  await hostCommits(stored, 'out of place');
  assert(stored.resign());
  const { verdict, copy } = await verify(readFileSync(stored.record), stored.record);
  assert.deepEqual([verdict, copy?.resigners], ['cheated', [1]]);
});
