// basic.md and solitaire.md: BASIC-1 and SOLO-1.

import { check } from '../basics.js';
import { tonomi } from '../tonomi/game.js';
import { Rules, moveOf } from '../tonomi/rules.js';
import { Table } from '../tonomi/table.js';

/** @import { Tile } from '../tonomi/tiles.js' */

export class BasicRules extends Rules {
  /** @type {Rules['verbs']} */
  verbs = { place: { put: 'one' } };
  table = new Table(Number(this.options.get('board')));
  /** The last tile turned up. @type {Tile | null} */
  turned = null;
  /** @type {Tile[]} */
  aside = [];

  setUp() {
    this.bag.draw('turn-up', this.mover);
  }

  /** @type {Rules['turnedUp']} */
  turnedUp(tile) {
    this.turned = tile;
    if (this.table.fitting([tile]).length > 0) return;
    this.aside.push(tile);
    this.#endTurn();
  }

  /** @type {Rules['claim']} */
  claim({ put: [placement] }) {
    this.table.check(placement);
    check(placement.tile === this.turned, 'tile-not-held');
    return {};
  }

  /** @type {Rules['play']} */
  play({ put: [placement] }) {
    this.table = this.table.with(placement);
    this.#endTurn();
  }

  candidates() {
    return this.table.placementsOf(this.turned ? [this.turned] : []).map((each) => moveOf('place', { put: [each] }));
  }

  #endTurn() {
    if (this.bag.isEmpty) {
      this.scores = Array(this.seats).fill(0);
      return;
    }
    this.mover = this.nextSeat;
    this.bag.draw('turn-up', this.mover);
  }
}

export const Basic = tonomi(BasicRules, null, { options: ['games', 'colours', 'board'] });
export const Solitaire = { ...Basic, seats: 1, mostAtTable: 0 };
