// tabu.md: TABU-1 to TABU-3. Tabú is Penta, with taboos and an `end` to each turn.

import { check } from '../basics.js';
import { tonomi } from '../tonomi/game.js';
import { moveOf } from '../tonomi/rules.js';
import { isOneColour } from '../tonomi/tiles.js';
import { Penta, PentaRules } from './penta.js';

/** @import { Claim, Move, Rules } from '../tonomi/rules.js' */
/** @import { Tile } from '../tonomi/tiles.js' */

export class TabuRules extends PentaRules {
  /** @type {Rules['verbs']} */
  verbs = { taboo: { tile: true }, lift: { tile: true }, place: { put: 'one' }, draw: {}, keep: {}, pass: {}, end: {} };
  /** For each colour that is taboo, the seat that laid it. @type {Map<number, number>} */
  taboos = new Map();
  /** @type {Set<Tile>} */
  changed = new Set();
  acted = false;

  /** @param {Move} move @returns {Claim} */
  claim(move) {
    const { verb, tile } = move;
    if (tile) {
      check(!this.drawn, 'not-now');
      const layer = this.taboos.get(tile[0]);
      check(isOneColour(tile) && !this.changed.has(tile), 'bad-taboo'); // TABU-2
      check(verb === 'taboo' ? layer === undefined : layer === this.mover, 'bad-taboo');
      return { holds: [tile] };
    }
    check(this.acted === (verb === 'end'), 'not-now');
    if (verb === 'end') return {};

    const isAllowed = (/** @type {Tile} */ each) => !each.some((colour) => this.taboos.has(colour));
    const { holds = [], lacks = [] } = super.claim(move);
    check(holds.every(isAllowed), 'taboo-colour'); // TABU-1
    return { holds, lacks: lacks.filter(isAllowed) };
  }

  /** @param {Move} move @param {number[]} slots */
  play(move, slots) {
    const { verb, tile } = move;
    if (tile) {
      if (verb === 'taboo') this.taboos.set(tile[0], this.mover);
      else this.taboos.delete(tile[0]);
      this.changed.add(tile);
    } else if (verb === 'end') {
      this.changed.clear();
      this.acted = false;
      this.endTurn(2 * this.seats);
    } else {
      super.play(move, slots);
    }
  }

  /** The bot lifts a taboo as soon as it may, and lays none. @param {Tile[]} tiles */
  candidates(tiles) {
    const changes = (/** @type {string} */ verb) => tiles.filter(isOneColour).map((tile) => moveOf(verb, { tile }));
    return [...changes('lift'), ...super.candidates(tiles), moveOf('end'), ...changes('taboo')];
  }

  afterAction() {
    this.acted = true;
  }
}

export const Tabu = tonomi(TabuRules, Math.min, { options: Penta.options, extraTiles: 1 });
