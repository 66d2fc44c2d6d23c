// traces.json: the public state after each entry.

import assert from 'node:assert/strict';
import { ascending, hex, range } from '../src/basics.js';
import { hash32 } from '../src/encoding/hashing.js';
import { BasicRules } from '../src/games/basic.js';
import { GuerraRules } from '../src/games/guerra.js';
import { LimboRules } from '../src/games/limbo.js';
import { PentaRules } from '../src/games/penta.js';
import { TabuRules } from '../src/games/tabu.js';
import { ToprenchGame } from '../src/games/toprench.js';
import { verify } from '../src/record/copy.js';
import { Match } from '../src/record/match.js';
import { TonomiGame } from '../src/tonomi/game.js';
import { each, recordsOf, sorted, writePlacement } from './vectors.js';

/** @import { Part } from '../src/record/match.js' */
/** @import { Bag } from '../src/tonomi/bag.js' */
/** @import { Rules } from '../src/tonomi/rules.js' */

/** @param {Bag} bag */
function ofBag(bag) {
  const seats = range(bag.order.length);
  const hidden = ascending(seats.flatMap((seat) => bag.hiddenIn(seat)));
  return {
    slots: hex(hash32('trace', bag.slots.map(({ A, B }) => [A, B]))),
    left: bag.slots.length - bag.taken,
    pending: bag.pending.map(({ slot, drawer, how }) => [slot, drawer, how]),
    owed: seats.map((seat) => bag.owedBy(seat)),
    hands: bag.hands.map(ascending),
    shown: bag.slots.flatMap(({ shown }, slot) => (shown ? [[slot, ...shown]] : [])),
    ruled_out: hidden.filter((n) => bag.slots[n].ruledOut.size > 0).map((n) => [n, sorted(bag.slots[n].ruledOut)]),
  };
}

/** @param {Rules} rules */
const ofRules = (rules) => ({
  ...((rules instanceof BasicRules || rules instanceof PentaRules) && {
    table: rules.table.placed.map(writePlacement),
    fitting: rules.table.fitting(rules.bag.tiles),
  }),
  ...(rules instanceof BasicRules && { aside: rules.aside }),
  ...(rules instanceof PentaRules && { drawn: rules.drawn }),
  ...(rules instanceof TabuRules && {
    taboos: sorted(rules.taboos),
    changed: sorted(rules.changed),
    acted: rules.acted,
    idle: rules.idle,
  }),
  ...(rules instanceof GuerraRules && { pile: rules.pile, taken: rules.taken }),
  ...(rules instanceof LimboRules && {
    limbos: rules.limbos.map(({ owner, table }) => [owner, table.placed.map(writePlacement)]),
    laid: rules.laid,
  }),
});

/** @param {Part | null} part the one that is open, or else the last @param {number} played */
function ofGame(part, played) {
  /** @type {(starter: number, mover: number) => object} */
  const common = (starter, mover) =>
    part?.scores ? { number: played - 1, starter, turn: null } : { number: played, starter, turn: mover };
  if (part instanceof TonomiGame) {
    return { ...common(part.bag.order[0], part.rules.mover), ...ofBag(part.bag), ...ofRules(part.rules) };
  }
  if (!(part instanceof ToprenchGame)) return {};
  const { order, mover, hits, gold, solved } = part;
  return { ...common(order[0], mover), hits, gold: ascending(gold), solved: ascending(solved) };
}

const records = new Map(recordsOf('records').map(({ name, files }) => [name, files[0]]));

each('traces', async ({ name, states }) => {
  const { copy } = await verify(records.get(name), name);
  assert.equal(copy?.entries.length, states.length);
  assert(copy);
  const match = new Match(copy.header);
  for (const [entry, { data }] of copy.entries.entries()) {
    const before = match.part;
    await match.judge(data);
    const { head, due, score, result, part } = match;
    const state = { entry, head: hex(head), due: due && [due.seat, due.kind], winners: result?.winners ?? null };
    assert.deepEqual({ ...state, totals: score.totals, ...ofGame(part ?? before, score.played) }, states[entry]);
  }
});
