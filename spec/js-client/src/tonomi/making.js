// tonomi.md and gift.md: how a seat makes its entries. Every secret comes from its seed.

import { EMPTY, Fault } from '../basics.js';
import { G, times } from '../encoding/group.js';
import { Random } from '../encoding/hashing.js';
import { makeShuffle } from '../proofs/shuffle.js';
import { giftStatement, keyStatement, knowing, noFitWitnesses, sharesStatement } from '../proofs/statements.js';
import { prove } from '../proofs/system.js';
import { isSecretGift, lacking, showing } from './move.js';
import { messageOf } from './tiles.js';

/** @import { Context } from '../encoding/hashing.js' */
/** @import { TonomiGame } from './game.js' */
/** @import { Move } from './rules.js' */
/** @import { Tile } from './tiles.js' */

/** The seat's secret for this game. @type {(game: TonomiGame, ctx: Context, seed: Uint8Array) => bigint} */
const secretOf = (game, ctx, seed) => new Random(seed, game.keys[ctx[2]]?.ctx ?? ctx).scalar('bag-key', 0);

/**
 * The fields of the entry that is due.
 * @param {TonomiGame} game @param {string} kind @param {Context} ctx @param {Uint8Array} seed
 * @param {boolean} byClock @returns {Promise<object>}
 */
export async function makeEntry(game, kind, ctx, seed, byClock) {
  const { bag } = game;
  if (kind === 'shuffle') return makeShuffle(ctx, seed, game.jointKey, bag.slots);
  if (kind === 'move') return makeMove(game, ctx, seed, choose(game, ctx, seed, byClock));
  const x = secretOf(game, ctx, seed);
  const X = times(x, G);
  if (kind === 'key') return { key: X, proof: await prove(keyStatement(X), ctx, seed, knowing(x)) };
  const slots = bag.pick(bag.owedBy(ctx[2])); // BAG-6
  const shares = slots.map(({ A }) => times(x, A));
  return { shares, proof: await prove(sharesStatement(X, slots, shares), ctx, seed, knowing(x)) };
}

/**
 * The bot's favourite among the legal moves, or the clock's, which is any (CLOCK-1).
 * @param {TonomiGame} game @param {Context} ctx @param {Uint8Array} seed @param {boolean} byClock
 */
function choose(game, ctx, seed, byClock) {
  const hand = handOf(game, ctx, seed);
  const moves = game.rules.candidates([...hand.keys()]);
  const ordered = byClock ? new Random(seed, ctx).order('clock-move', moves.length).map((i) => moves[i]) : moves;
  for (const move of ordered) {
    try {
      if (!game.rules.claim(move).lacks?.some((tile) => hand.has(tile))) return move;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
    }
  }
  throw new Error('no move is legal');
}

/**
 * The tiles in the seat's hand, each with its slot.
 * @param {TonomiGame} game @param {Context} ctx @param {Uint8Array} seed
 */
export function handOf(game, ctx, seed) {
  const { bag } = game;
  const x = secretOf(game, ctx, seed);
  /** @type {Map<Tile, number>} */
  const hand = new Map();
  for (const slot of bag.hands[ctx[2]]) {
    const { A, B, shown } = bag.slots[slot];
    hand.set(shown ?? bag.tileWith(B.subtract(times(x, A))), slot);
  }
  return hand;
}

/**
 * The fields of a move with its proofs. A `give` comes here with its tile, also where that is to stay secret.
 * @param {TonomiGame} game @param {Context} ctx @param {Uint8Array} seed @param {Move} chosen
 */
export async function makeMove(game, ctx, seed, chosen) {
  const x = secretOf(game, ctx, seed);
  const hand = handOf(game, ctx, seed);
  const slotOf = (/** @type {Tile} */ tile) => Number(hand.get(tile));
  const tileIn = (/** @type {number} */ slot) => [...hand.keys()].filter((tile) => slotOf(tile) === slot)[0];

  const gift = isSecretGift(game, chosen.verb) ? chosen.tile : null;
  const move = gift ? { ...chosen, tile: null } : chosen;
  const { holds = [], lacks = [] } = game.rules.claim(move);
  const slots = holds.map(slotOf);
  const show = showing(game, slots, holds);

  const doubts = game.bag.doubts(ctx[2], new Set(lacks), slots);
  const blinds = doubts.map(({ slot }) => new Random(seed, ctx).scalar('mask', slot));
  const masks = doubts.map(({ slot }, i) => messageOf(tileIn(slot)).add(times(blinds[i], G)));
  const places = doubts.map(({ slot, others }) => others.indexOf(tileIn(slot)));
  const noFit = lacking(game, doubts, masks);

  return {
    move: { ...move, put: move.put.map((each) => [...each.tile, each.x, each.y, each.turn]) },
    slots: gift ? [...slots, slotOf(gift)] : slots,
    shows: show ? await prove(show, ctx, seed, knowing(x)) : EMPTY,
    masks,
    lacks: noFit ? await prove(noFit, ctx, seed, noFitWitnesses(x, blinds, places)) : EMPTY,
    ...(game.atTable && { gift: gift && (await makeGift(game, ctx, seed, slotOf(gift), gift)) }),
  };
}

/**
 * GIFT-3: the tile of a hidden slot under the next seat's key, or null for a shown slot.
 * @param {TonomiGame} game @param {Context} ctx @param {Uint8Array} seed @param {number} slot @param {Tile} tile
 */
async function makeGift(game, ctx, seed, slot, tile) {
  const { bag, keys, rules } = game;
  if (bag.slots[slot].shown) return null;
  const receiver = keys[rules.nextSeat].X;
  const rho = new Random(seed, ctx).scalar('gift', slot);
  const [A, B] = [times(rho, G), messageOf(tile).add(times(rho, receiver))];
  const statement = giftStatement(keys[rules.mover].X, bag.slots[slot], receiver, { A, B });
  return { a: A, b: B, proof: await prove(statement, ctx, seed, knowing(secretOf(game, ctx, seed), rho)) };
}
