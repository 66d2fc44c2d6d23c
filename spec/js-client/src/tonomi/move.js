// tonomi.md, "move", and gift.md: the steps that judge a move.

import { allDiffer, check } from '../basics.js';
import { exactly, int, later, list, nilOr, point, proof, text } from '../encoding/forms.js';
import { O } from '../encoding/group.js';
import { giftStatement, noFitStatement, showStatement } from '../proofs/statements.js';
import { passes } from '../proofs/system.js';
import { messageOf, tileOf } from './tiles.js';

/** @import { Point } from '../encoding/group.js' */
/** @import { Context } from '../encoding/hashing.js' */
/** @import { Fields } from '../encoding/values.js' */
/** @import { Statement } from '../proofs/system.js' */
/** @import { Doubt } from './bag.js' */
/** @import { TonomiGame } from './game.js' */
/** @import { Move } from './rules.js' */
/** @import { Tile } from './tiles.js' */

const small = int(-128, 127);
const MOVE = { verb: text(), tile: nilOr(list(small, 2)), put: list(list(small, 5)), target: nilOr(small) };
const BODY = { move: later, slots: later, shows: later, masks: later, lacks: later };

/** @type {(game: TonomiGame, verb: string) => boolean} */
export const isSecretGift = (game, verb) => game.atTable && verb === 'give';

/**
 * Judges a move, and then gives it its effect.
 * @param {TonomiGame} game @param {Fields} body @param {Context} ctx
 */
export async function judgeMove(game, body, ctx) {
  const { bag, rules } = game;
  const { hand, mover } = rules;
  const entry = exactly(body, game.atTable ? { ...BODY, gift: later } : BODY);
  const move = readMove(game, entry.move);
  const { holds = [], lacks: lacked = [] } = rules.claim(move);
  const lacks = new Set(lacked);
  const isGift = isSecretGift(game, move.verb);

  // Steps 5 to 7: BAG-4.
  const named = list(int(0, 255), holds.length + Number(isGift))(entry.slots);
  const slots = named.slice(0, holds.length);
  check(slots.every((slot, i) => hand.has(slot) && [null, holds[i]].includes(bag.slots[slot].shown)), 'tile-not-held');
  check(await passesOrIsEmpty(showing(game, slots, holds), ctx, proof(entry.shows)), 'tile-not-held');

  // Steps 8 to 11: BAG-5.
  const known = [...holds, ...bag.pick(hand).flatMap(({ shown }) => (shown ? [shown] : []))];
  check(!known.some((tile) => lacks.has(tile)), 'tile-fits');
  const doubts = bag.doubts(mover, lacks, slots);
  const masks = list(point, doubts.length)(entry.masks);
  check(await passesOrIsEmpty(lacking(game, doubts, masks), ctx, proof(entry.lacks)), 'tile-fits');

  // Steps 12 to 14: GIFT-1. No check follows these, so the slot can take its new ciphertext at once.
  const given = isGift ? named[holds.length] : null;
  check(given === null || (hand.has(given) && !slots.includes(given)), 'tile-not-held');
  if (given === null || bag.slots[given].shown) check(!game.atTable || body.get('gift') === null, 'bad-field');
  else Object.assign(bag.slots[given], await readGift(game, given, body.get('gift'), ctx));

  for (const [i, slot] of slots.entries()) bag.slots[slot].shown = holds[i];
  for (const { ruledOut } of bag.pick(bag.hiddenIn(mover))) for (const tile of lacks) ruledOut.add(tile);
  rules.play(move, named);
}

/**
 * Steps 1 to 3: MOVE-1.
 * @param {TonomiGame} game @param {unknown} value
 * @returns {Move}
 */
function readMove(game, value) {
  const { verbs, options } = game.rules;
  const { verb, tile, put, target } = exactly(value, MOVE);
  check(Object.hasOwn(verbs, verb), 'bad-move');
  const uses = isSecretGift(game, verb) ? {} : verbs[verb];
  check((tile !== null) === Boolean(uses.tile) && (target !== null) === Boolean(uses.target), 'bad-move');
  check(uses.put === 'some' ? put.length > 0 : put.length === (uses.put ? 1 : 0), 'bad-move');

  /** @param {number[]} written */
  function readTile([a, b]) {
    check([a, b].every((colour) => colour >= 0 && colour < Number(options.get('colours'))), 'bad-move');
    return tileOf(a, b);
  }
  const placements = put.map(([a, b, x, y, turn]) => ({ tile: readTile([a, b]), x, y, turn }));
  const move = { verb, tile: tile && readTile(tile), put: placements, target };
  check(allDiffer([move.tile, ...placements.map((placement) => placement.tile)]), 'tile-not-held');
  return move;
}

/** @type {(statement: Statement | null, ctx: Context, scalars: bigint[]) => Promise<boolean>} */
const passesOrIsEmpty = async (statement, ctx, scalars) =>
  statement ? passes(statement, ctx, scalars) : scalars.length === 0;

/**
 * The statement of step 7, or null if no slot is hidden.
 * @param {TonomiGame} game @param {number[]} slots @param {Tile[]} tiles
 */
export function showing({ bag, keys, rules }, slots, tiles) {
  const hidden = bag.pick(slots).flatMap((slot, i) => (slot.shown ? [] : [{ ...slot, T: messageOf(tiles[i]) }]));
  return hidden.length > 0 ? showStatement(keys[rules.mover].X, hidden, hidden.map(({ T }) => T)) : null;
}

/**
 * The statement of step 11, or null if no slot is doubtful.
 * @param {TonomiGame} game @param {Doubt[]} doubts @param {Point[]} masks
 */
export function lacking({ bag, keys, rules }, doubts, masks) {
  const slots = bag.pick(doubts.map(({ slot }) => slot));
  const candidates = doubts.map(({ others }) => others.map(messageOf));
  return doubts.length > 0 ? noFitStatement(keys[rules.mover].X, slots, masks, candidates) : null;
}

/**
 * GIFT-2: the ciphertext that a hidden slot has under the receiver's key.
 * @param {TonomiGame} game @param {number} slot @param {unknown} value @param {Context} ctx
 */
async function readGift({ bag, keys, rules }, slot, value, ctx) {
  const { a: A, b: B, proof: scalars } = exactly(value, { a: point, b: point, proof });
  const statement = giftStatement(keys[rules.mover].X, bag.slots[slot], keys[rules.nextSeat].X, { A, B });
  check(!A.equals(O) && (await passes(statement, ctx, scalars)), 'false-gift');
  return { A, B };
}
