// What the kit has no command for: copies of this client resume after a crash, and play on. All is on loopback.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { newFolder } from './scratch.js';

/** @import { TestContext } from 'node:test' */

const MAIN = fileURLToPath(new URL('../src/conformance.js', import.meta.url));
const HOSTING = ['--bind', '127.0.0.1', '--port', '0'];
const BOT = ['--bot', 'normal'];
const LIMIT = { timeout: 120_000 };

/** Starts a client. @param {TestContext} t @param {string} home @param {string[]} args */
function start(t, home, ...args) {
  const child = spawn(process.execPath, [MAIN, ...args, '--home', home], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const status = once(child, 'exit').then(([code]) => code);
  t.after(() => void child.kill());
  return {
    home,
    status,
    order: (/** @type {string} */ line) => child.stdin.write(`${line}\n`),
    crash: () => child.kill('SIGKILL') && status,
    /** The next event of this name. @param {string} name */
    async next(name) {
      for (;;) {
        const { value, done } = await lines.next();
        assert(!done, `${args[0]} ended with no ${name}`);
        if (JSON.parse(value).event === name) return JSON.parse(value);
      }
    },
  };
}

/** @param {{home: string}} client */
const recordsOf = ({ home }) =>
  readdirSync(home).filter((name) => name.endsWith('.toprench')).map((n) => join(home, n));

/** @param {{port: number}} listening */
const at = ({ port }) => ['--address', `127.0.0.1:${port}`];

/** A table of three after its coin flip. The last never moves, so it cannot end. @param {TestContext} t */
async function stalledTable(t) {
  const game = ['guerra', '--colours', '3', '--players', '3'];
  const host = start(t, newFolder(), 'host', ...game, '--stay', ...HOSTING, ...BOT);
  const listening = await host.next('listening');
  const joining = ['join', listening.code, ...at(listening), '--stay'];
  const joiners = [BOT, []].map((bot) => start(t, newFolder(), ...joining, ...bot));
  for (const client of [host, ...joiners]) await client.next('check');
  return [host, ...joiners];
}

/** @param {ReturnType<typeof start>[]} clients */
async function finishAlike(clients) {
  const heads = [];
  for (const client of clients) heads.push((await client.next('finished')).head);
  assert.equal(new Set(heads).size, 1);
}

test('playing/a table resumes from its journals after every record is cut', LIMIT, async (t) => {
  const before = await stalledTable(t);
  const second = start(t, before[1].home, 'resume', recordsOf(before[1])[0], ...at({ port: 0 }));
  assert.equal(await second.status, 3, 'a match in use is locked');
  for (const client of before) await client.crash();
  for (const [i, client] of before.entries()) truncateSync(recordsOf(client)[0], 10 + 400 * i);

  const host = start(t, before[0].home, 'resume', recordsOf(before[0])[0], ...HOSTING, ...BOT);
  const listening = await host.next('listening');
  const dialling = [...at(listening), ...BOT];
  const joiners = before.slice(1).map((old) => start(t, old.home, 'resume', recordsOf(old)[0], ...dialling));
  await finishAlike([host, ...joiners]);
  const { verdict, confirmed } = await start(t, newFolder(), 'verify', ...before.flatMap(recordsOf)).next('verdict');
  assert.deepEqual([verdict, confirmed], ['valid', [0, 1, 2]]);
});

test('playing/two play on after a resignation, and then play the next game', LIMIT, async (t) => {
  const [host, joiner, leaver] = await stalledTable(t);
  leaver.order('resign');
  await finishAlike([host, joiner, leaver]);
  for (const order of ['continue', 'next penta --colours 4']) {
    host.order(order);
    assert.equal((await joiner.next('offer')).continues, order === 'continue');
    joiner.order('rematch');
    await finishAlike([host, joiner]);
  }
  assert.equal(await leaver.status, 0);
  const { continuations } = await start(t, newFolder(), 'verify', ...recordsOf(joiner)).next('verdict');
  assert.deepEqual(continuations.map((/** @type {any} */ { state }) => state), ['counted']);
});

test('playing/the joiners play on by a new code, though one has lost its record', LIMIT, async (t) => {
  const before = await stalledTable(t);
  for (const client of before) await client.crash();
  truncateSync(recordsOf(before[1])[0]);
  const host = start(t, before[1].home, 'continue', recordsOf(before[1])[0], '--players', '2', ...HOSTING, ...BOT);
  const listening = await host.next('listening');
  const joiner = start(t, before[2].home, 'join', listening.code, ...at(listening), ...BOT);
  await finishAlike([host, joiner]);
  const { continuations } = await start(t, newFolder(), 'verify', ...recordsOf(joiner)).next('verdict');
  assert.deepEqual([continuations[0].state, continuations[0].waits_for.length], ['friendly', 1]);
});
