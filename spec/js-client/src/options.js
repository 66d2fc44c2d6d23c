// conformance.md, "Commands": reading the command line.

import { parseArgs } from 'node:util';
import { readCode } from './connection/code.js';
import { Lost } from './connection/endings.js';
import { GAMES, OPTIONS, defaultsOf, takes } from './games/games.js';

/** @import { Terms } from './host/lobby.js' */
/** @typedef {Record<string, string | boolean | undefined>} Flags */

export const USAGE = `usage: run games
       run verify FILE...
       run host GAME [--players 2..6] [--clock SECONDS] [OPTIONS] HOSTING PLAYING
       run join CODE --address HOST:PORT PLAYING
       run watch CODE --address HOST:PORT --home DIR [--stay]
       run resume RECORD (HOSTING | --address HOST:PORT) PLAYING
       run continue RECORD --players 2..6 HOSTING PLAYING
HOSTING: [--bind ADDRESS] [--port PORT] [--spectators]
PLAYING: --home DIR [--bot normal] [--stay]
OPTIONS: --games 1..100  --feedback count|positions  --equal-turns
         --colours 3..12  --board 2..12|none  --open-draws  --limbo-shape any|fan`;

export class UsageError extends Error {}

/** @type {(condition: unknown, message: string) => asserts condition} */
export const demand = (condition, message) => {
  if (!condition) throw new UsageError(message);
};

/** @param {string[]} args @returns {{values: Flags, positionals: string[]}} */
export function readArguments(args) {
  // Output is always JSON and there is no discovery, so two of these flags change nothing.
  const switches = ['json', 'no-discovery', 'stay', 'spectators', 'equal-turns', 'open-draws'];
  const names = [...switches, 'bot', 'home', 'bind', 'port', 'address', 'players', 'clock', ...Object.keys(OPTIONS)];
  const typeOf = (/** @type {string} */ name) => (switches.includes(name) ? 'boolean' : 'string');
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: Object.fromEntries(names.map((name) => [name, { type: typeOf(name) }])),
    });
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message);
  }
}

/** @param {string} name @param {unknown} written @param {number} least @param {number} most */
export function readNumber(name, written, least, most) {
  const number = /^[0-9]+$/.test(String(written)) ? Number(written) : NaN;
  demand(number >= least && number <= most, `${name} takes a number from ${least} to ${most}`);
  return number;
}

/** From the flags, or else the defaults. @type {(name: string, flags: Flags, seats: number) => Terms} */
export function readTerms(name, flags, seats) {
  const game = GAMES.get(name);
  demand(game && seats <= game.mostAtTable, `this client does not play ${name} for ${seats}`);
  const given = new Map();
  for (const [option, values] of Object.entries(OPTIONS)) {
    const flag = option === 'board' && flags.board === 'none' ? 20 : flags[option];
    if (flag === undefined) continue;
    given.set(option, values.find((value) => String(value) === String(flag)));
    demand(takes(game, seats, option, given.get(option)), `${name} for ${seats} does not take --${option} ${flag}`);
  }
  const defaults = defaultsOf(name, seats, given.get('colours'));
  const options = new Map(game.options.map((option) => [option, given.get(option) ?? defaults[option]]));
  const clock = flags.clock === undefined ? null : readNumber('--clock', flags.clock, 5, 3600);
  return { game: name, options, clock, seats, atTable: seats > 2 };
}

/** Where to listen. @param {Flags} flags */
export const readBinding = ({ bind = '0.0.0.0', port = '7381' }) => ({
  host: String(bind),
  port: readNumber('--port', port, 0, 65_535),
});

/** Where to dial. @param {Flags} flags */
export function readAddress(flags) {
  const address = /^\[?(.+?)\]?:([^:]*)$/.exec(String(flags.address ?? ''));
  demand(address, '--address is HOST:PORT');
  return { host: address[1], port: readNumber('a port', address[2], 0, 65_535) };
}

/** CODE-1. @param {string} typed */
export function readTypedCode(typed) {
  const code = readCode(typed);
  if (!code) throw new Lost('that is not a code; look for a slip');
  return code;
}
