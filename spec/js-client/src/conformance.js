// conformance.md: the four commands.

import { readFileSync, statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Lost, host, join, readCode } from './connection.js';
import { Fault, hex } from './encoding.js';
import { GAMES, LARGEST_RECORD, OPTIONS, Offence, compare, isUnsupported, verdictOf, verify } from './record.js';

/** @import { Session } from './connection.js' */
/** @import { Verdict } from './record.js' */
/** @typedef {Record<string, string | boolean | undefined>} Flags */

const USAGE = `usage: run games
       run host GAME --home DIR [--bind ADDRESS] [--port PORT] [OPTIONS]
       run join CODE --home DIR --address HOST:PORT
       run verify FILE [FILE]
options of toprench: --games 1..100  --feedback count|positions  --equal-turns
options of penta:    --games 1..100  --colours 4..12  --board 2..12|none  --open-draws`;

const STATUS = { valid: 0, cheated: 1, forked: 1, usage: 2, damaged: 3, unsupported: 3, unfinished: 4, unconnected: 5, bug: 70, interrupted: 130 };

class UsageError extends Error {}

/** @type {(condition: unknown, message: string) => asserts condition} */
const demand = (condition, message) => {
  if (!condition) throw new UsageError(message);
};

/** @param {string} event @param {object} content */
const emit = (event, content) => console.log(JSON.stringify({ event, ...content }));

/** @param {Verdict} verdict */
function report({ match, ...rest }) {
  emit('verdict', { ...rest, head: match ? hex(match.head) : null });
  return STATUS[rest.verdict];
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

/** @param {Session} session */
async function play(session) {
  const ending = await session.play();
  const { match, record } = session;
  if (ending instanceof Offence) return report(verdictOf(ending, record, match)); // KIT-3
  if (ending instanceof Fault || !match.winners) {
    console.error(ending?.message);
    return STATUS.unfinished;
  }
  emit('finished', { record, head: hex(match.head), winners: match.winners, totals: match.totals }); // KIT-2
  return STATUS.valid;
}

/** Every option of a game, from the flags or else its default. @param {string} game @param {Flags} flags */
function optionsFor(game, flags) {
  const names = GAMES.get(game)?.options;
  demand(names, `no such game: ${game}`);
  const options = new Map();
  for (const [name, { values, usual }] of Object.entries(OPTIONS)) {
    const flag = name === 'board' && flags[name] === 'none' ? 20 : flags[name];
    demand(flag === undefined || names.includes(name), `${game} has no --${name}`);
    const value = flag === undefined ? usual(options) : values.find((choice) => String(choice) === String(flag));
    demand(value !== undefined, `--${name} cannot be ${flag}`);
    if (names.includes(name)) options.set(name, value);
  }
  return options;
}

/** @param {unknown} written */
function readPort(written) {
  demand(/^[0-9]+$/.test(String(written)) && Number(written) <= 65_535, `not a port: ${written}`);
  return Number(written);
}

/** @returns {{values: Flags, positionals: string[]}} */
function readArguments() {
  // Output is always JSON, the bot always plays and there is no discovery, so three of these flags change nothing.
  const names = ['json', 'no-discovery', 'bot', 'home', 'bind', 'port', 'address', ...Object.keys(OPTIONS)];
  const isSwitch = (/** @type {string} */ name) => name === 'json' || name === 'no-discovery' || OPTIONS[name]?.values.includes(true);
  try {
    return parseArgs({
      allowPositionals: true,
      options: Object.fromEntries(names.map((name) => [name, { type: isSwitch(name) ? 'boolean' : 'string' }])),
    });
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message);
  }
}

async function main() {
  const { values: flags, positionals: [command, ...operands] } = readArguments();

  if (command === 'games' && operands.length === 0) {
    emit('games', { games: [...GAMES.keys()] }); // KIT-1
    return 0;
  }
  if (command === 'verify' && [1, 2].includes(operands.length)) {
    const first = await verifyFile(operands[0]);
    return report(operands.length === 1 ? first : compare(first, await verifyFile(operands[1]))); // KIT-4
  }

  demand(['host', 'join'].includes(command) && operands.length === 1, 'no such command');
  const { home, bind = '0.0.0.0', port = 7381 } = flags;
  demand(typeof home === 'string', '--home is missing');
  if (command === 'host') {
    const wanted = { game: operands[0], options: optionsFor(operands[0], flags), bind: String(bind), port: readPort(port), home };
    return play(await host(wanted, (code, port) => emit('listening', { code: code.replace(/(...)(...)/, '$1-$2-'), port })));
  }
  const code = readCode(operands[0]);
  if (!code) throw new Lost('that is not a join code; look for a slip');
  const address = /^\[?(.+?)\]?:([^:]*)$/.exec(String(flags.address ?? ''));
  demand(address, '--address is HOST:PORT');
  return play(await join({ code, address: address[1], port: readPort(address[2]), home }));
}

/** The exit status for an error that ends a command. @param {unknown} error */
function failure(error) {
  const ofSystem = error instanceof Error && 'syscall' in error;
  if (!(ofSystem || error instanceof UsageError || error instanceof Fault || error instanceof Lost)) {
    console.error(error);
    return STATUS.bug; // Node's own status, 1, would say `cheated`.
  }
  console.error(error instanceof UsageError ? `${error.message}\n${USAGE}` : error.message);
  if (error instanceof UsageError) return STATUS.usage;
  if (ofSystem && 'path' in error) return STATUS.damaged;
  return error instanceof Fault && isUnsupported(error) ? STATUS.unsupported : STATUS.unconnected;
}

process.on('SIGINT', () => process.exit(STATUS.interrupted));
const status = await main().catch(failure);
process.stdout.write('', () => process.exit(status));
