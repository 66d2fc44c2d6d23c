// conformance.md: the commands, their events and their exit status.

import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { Fault, hex } from './basics.js';
import { Parting } from './connection/endings.js';
import { isEnding } from './connection/link.js';
import { GAMES } from './games/games.js';
import { Joiner } from './guest/joiner.js';
import { Spectator } from './guest/spectator.js';
import { Host } from './host/host.js';
import * as options from './options.js';
import { takeOrders, termsToContinue } from './orders.js';
import { Session } from './play/session.js';
import { LARGEST_RECORD, verdictOf, verify } from './record/copy.js';
import { judgeTogether } from './results/verdict.js';
import { StoreError } from './store/files.js';
import { Home } from './store/home.js';

/** @import { Flags } from './options.js' */
/** @import { Party, User } from './play/party.js' */
/** @import { Copy, Verdict } from './record/copy.js' */
/** @import { Stored } from './store/stored.js' */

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
  const games = [...GAMES.keys()].filter((name) => name !== 'solitaire');
  const features = ['table', 'redial', 'spectators', 'next', 'continues', 'clock', 'return'];
  tell('games', { games, verifies: ['solitaire'], joins: games, hosts: games, watches: games, features });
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

/** The endings that have been told: a match's result, or its offence. */
const told = new WeakSet();

/** KIT-2, KIT-3 and KIT-6: tells how a match has ended, once, and returns the exit status. @param {Stored} stored */
function conclude({ copy, record }) {
  const ending = copy.offence ?? copy.result;
  if (!ending) return STATUS.unfinished;
  if (!told.has(ending)) {
    if (copy.offence) report(verdictOf(copy.offence, record, copy));
    else tell('finished', { record, ...outcomeOf(copy) });
  }
  told.add(ending);
  return copy.offence ? STATUS.cheated : STATUS.valid;
}

/** @param {string} command @param {string} operand @param {Flags} flags @param {User} user @returns {Promise<Party>} */
async function start(command, operand, flags, user) {
  if (command === 'join' || command === 'watch') {
    const code = options.readTypedCode(operand);
    const caller = new (command === 'join' ? Joiner : Spectator)(options.readAddress(flags), user);
    await caller.call(command, code);
    return caller;
  }

  const stored = command === 'host' ? null : await user.home.open(basename(operand, '.toprench'));
  options.demand(stored?.seat !== null, 'that match was only watched');
  if (command === 'resume' && stored?.seat) {
    const joiner = new Joiner(options.readAddress(flags), user);
    joiner.resume(stored);
    return joiner;
  }

  const host = new Host(user);
  const seats = options.readNumber('--players', flags.players ?? 2, 2, 6);
  if (!stored) host.offer(options.readTerms(operand, flags, seats));
  else if (command === 'resume') host.resume(stored);
  else {
    host.session = new Session(stored, user, true, true);
    host.offer(termsToContinue(stored.copy, seats));
  }
  await host.listen(options.readBinding(flags), flags.spectators === true);
  return host;
}

async function main() {
  const { values: flags, positionals: [command, ...operands] } = options.readArguments(process.argv.slice(2));
  if (command === 'games' && operands.length === 0) return listGames();
  if (command === 'verify' && operands.length > 0) return verifyAll(operands);

  const commands = ['host', 'join', 'watch', 'resume', 'continue'];
  options.demand(commands.includes(command) && operands.length === 1, 'no such command');
  options.demand(typeof flags.home === 'string', '--home is missing');
  const user = { home: new Home(flags.home), isBot: 'bot' in flags, stays: flags.stay === true, tell, conclude };
  const party = await start(command, operands[0], flags, user);
  if (user.stays) takeOrders(party);
  const cause = await party.run();

  const last = (party instanceof Joiner && party.pending) || party.session;
  if (cause && (!isEnding(cause) || isUnsupportedOffer(cause) || !last || last.isReunion)) throw cause;
  if (!last || last.isReunion) return STATUS.unconnected;
  if (cause instanceof Error && !last.copy.result) console.error(cause.message);
  return conclude(last.stored);
}

/** HAND-8. @param {unknown} cause */
const isUnsupportedOffer = (cause) => cause instanceof Parting && cause.reason === 'unsupported';

/** The exit status for an error that ends a command. @param {unknown} error */
function statusOf(error) {
  const isUsage = error instanceof options.UsageError;
  const ofSystem = error instanceof Error && 'syscall' in error;
  if (!(ofSystem || isUsage || error instanceof StoreError || isEnding(error))) {
    console.error(error);
    return STATUS.bug; // Node's own status, 1, would say `cheated`.
  }
  console.error(isUsage ? `${error.message}\n${options.USAGE}` : error.message);
  if (isUsage) return STATUS.usage;
  if (error instanceof StoreError || (ofSystem && 'path' in error)) return STATUS.damaged;
  return isUnsupportedOffer(error) ? STATUS.unsupported : STATUS.unconnected;
}

process.on('SIGINT', () => process.exit(STATUS.interrupted));
const status = await main().catch(statusOf);
process.stdout.write('', () => process.exit(status));
