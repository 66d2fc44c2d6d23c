// conformance.md, "Beyond two seats": the lines that `--stay` takes from standard input.

import { createInterface } from 'node:readline';
import { Joiner } from './guest/joiner.js';
import { Host } from './host/host.js';
import { UsageError, demand, readArguments, readNumber, readTerms } from './options.js';

/** @import { Terms } from './host/lobby.js' */
/** @import { Party } from './play/party.js' */
/** @import { Copy } from './record/copy.js' */

/** The terms of a continuation. @type {(old: Copy, seats: number) => Terms} */
export function termsToContinue(old, seats) {
  const { name, options, clock, atTable } = old.header;
  demand(atTable && seats >= 2 && seats <= old.keys.length, 'playing on needs two or more of the players of a table');
  return { game: name, options, clock, seats, atTable, old };
}

/** @param {Party} party @param {string} line */
function obey(party, line) {
  const [order, ...words] = line.trim().split(/\s+/);
  const session = party.playing;
  if (order === 'leave') return party.end();
  if (order === 'rematch' && party instanceof Joiner) return party.consent();
  demand(session, 'no match has begun');

  if (order === 'say') {
    demand(Buffer.byteLength(words.join(' ')) <= 512, 'say takes at most 512 bytes');
    party.chat(words.join(' '));
  } else if (order === 'resign') {
    demand(session.stored.resign(), 'there is nothing to resign');
  } else if (order === 'next' && party instanceof Host) {
    const { values: flags, positionals } = readArguments(words);
    const most = party.candidates('next').length + 1;
    demand(session.isOver && most >= 2, 'the next game needs a match that is over, and a joiner who can take it');
    const seats = readNumber('--players', flags.players ?? most, 2, most);
    party.offer({ ...readTerms(positionals.join(' '), flags, seats), atTable: session.header.atTable });
  } else {
    demand(order === 'continue' && party instanceof Host, 'no such order');
    party.offer(termsToContinue(session.copy, party.candidates('continues').length + 1));
  }
}

/** @param {Party} party */
export function takeOrders(party) {
  createInterface({ input: process.stdin }).on('line', (line) =>
    party.post(() => {
      try {
        obey(party, line);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        console.error(error.message);
      }
    }),
  );
}
