// conformance.md: the commands, their events and their exit status.

import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { Fault, hex } from './basics.js';
import { host } from './connection/host.js';
import { join } from './connection/join.js';
import { Lost, Unsupported } from './connection/link.js';
import { FEATURES } from './connection/player.js';
import { watch } from './connection/watch.js';
import { GAMES } from './games/games.js';
import { USAGE, UsageError, demand, readArguments, readInvitation, readOptions, readPort } from './options.js';
import { LARGEST_RECORD, verdictOf, verify } from './record/copy.js';
import { Offence } from './record/match.js';
import { judgeTogether } from './results/verdict.js';

/** @import { Session } from './connection/session.js' */
/** @import { Game } from './games/games.js' */
/** @import { Copy, Verdict } from './record/copy.js' */

const STATUS = {
  valid: 0, cheated: 1, forked: 1, usage: 2, damaged: 3, unsupported: 3, unfinished: 4, unconnected: 5,
  bug: 70, interrupted: 130,
};

/** Prints an event in ASCII, so that no text steers a terminal. @param {string} event @param {object} content */
function tell(event, content) {
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  console.log(JSON.stringify({ event, ...content }).replace(/[^ -~]/g, escape)); // TEXT-1
}

/** @param {Copy} copy */
const outcomeOf = ({ head, result, score }) => ({
  head: hex(head),
  winners: result?.winners ?? null,
  totals: score.totals,
});

/** @param {Verdict} verdict */
function report({ copy, ...verdict }, further = {}) {
  tell('verdict', { ...verdict, ...(copy ? outcomeOf(copy) : { head: null }), ...further });
  return STATUS[verdict.verdict];
}

/** KIT-1. */
function listGames() {
  /** @param {(game: Game) => boolean} test */
  const names = (test) => [...GAMES].filter(([, game]) => test(game)).map(([name]) => name);
  tell('games', {
    games: names(({ hasBot }) => hasBot),
    verifies: names(({ hasBot }) => !hasBot),
    joins: names(({ hasBot }) => hasBot),
    watches: names(({ seats }) => seats > 1),
    features: FEATURES,
  });
  return 0;
}

/** @param {string} path @returns {Promise<Verdict>} */
async function verifyFile(path) {
  let file;
  try {
    if (statSync(path).size > LARGEST_RECORD) return verdictOf(new Fault('too-large'), path); // REC-3
    file = readFileSync(path);
  } catch (error) {
    console.error(String(error));
    return { verdict: 'damaged', record: path };
  }
  return verify(file, path);
}

/** KIT-4, and the standings of each match. @param {string[]} paths */
async function verifyAll(paths) {
  const verdicts = [];
  for (const path of paths) verdicts.push(await verifyFile(path));
  const { verdict, standings, ...beside } = judgeTogether(verdicts);
  for (const placings of standings) tell('standings', { placings });
  return report(verdict, beside);
}

/** KIT-2, KIT-3 and KIT-6: how a match that was played or watched has ended. @param {Session} session */
function conclude({ copy, record, failure }) {
  if (failure instanceof Offence) return report(verdictOf(failure, record, copy));
  if (failure instanceof Error && !copy.result) console.error(failure.message);
  if (!copy.result) return STATUS.unfinished;
  tell('finished', { record, ...outcomeOf(copy) });
  return STATUS.valid;
}

async function main() {
  const { values: flags, positionals: [command, ...operands] } = readArguments();
  if (command === 'games' && operands.length === 0) return listGames();
  if (command === 'verify' && operands.length > 0) return verifyAll(operands);

  demand(['host', 'join', 'watch'].includes(command) && operands.length === 1, 'no such command');
  const [operand] = operands;
  const { home, say = '', bind = '0.0.0.0', port = 7381 } = flags;
  demand(typeof home === 'string', '--home is missing');
  demand(Buffer.byteLength(String(say)) <= 512, '--say takes at most 512 bytes');
  mkdirSync(home, { recursive: true });
  const user = { home, greeting: String(say), tell };

  if (command === 'join') return conclude(await join(readInvitation(operand, flags), user));
  if (command === 'watch') return conclude(await watch(readInvitation(operand, flags), user));
  const wanted = { game: operand, options: readOptions(operand, flags), bind: String(bind), port: readPort(port) };
  const session = await host(wanted, user);
  return conclude(await session.play());
}

/** The exit status for an error that ends a command. @param {unknown} error */
function statusOf(error) {
  const ofSystem = error instanceof Error && 'syscall' in error;
  if (!(ofSystem || error instanceof UsageError || error instanceof Fault || error instanceof Lost)) {
    console.error(error);
    return STATUS.bug; // Node's own status, 1, would say `cheated`.
  }
  console.error(error instanceof UsageError ? `${error.message}\n${USAGE}` : error.message);
  if (error instanceof UsageError) return STATUS.usage;
  if (ofSystem && 'path' in error) return STATUS.damaged;
  return error instanceof Unsupported ? STATUS.unsupported : STATUS.unconnected;
}

process.on('SIGINT', () => process.exit(STATUS.interrupted));
const status = await main().catch(statusOf);
process.stdout.write('', () => process.exit(status));
