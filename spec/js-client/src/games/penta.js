// penta.md: PENTA-1.

import { check } from '../basics.js';
import { tonomi } from '../tonomi/game.js';
import { Rules, moveOf } from '../tonomi/rules.js';
import { Table } from '../tonomi/table.js';

/** @import { Move } from '../tonomi/rules.js' */

export class PentaRules extends Rules {
  /** @type {Rules['verbs']} */
  verbs = { place: { put: 'one' }, draw: {}, keep: {}, pass: {} };
  table = new Table(Number(this.options.get('board')));
  drawn = false;
  idle = 0;

  setUp() {
    this.bag.dealHands();
    this.bag.draw('turn-up', this.mover);
  }

  /** @type {Rules['turnedUp']} */
  turnedUp(tile) {
    this.table = this.table.with({ tile, x: 0, y: 0, turn: 0 });
  }

  get fitting() {
    return this.table.fitting(this.bag.tiles);
  }

  /** The one verb that the mover may use instead of placing. */
  get #otherVerb() {
    if (this.drawn) return 'keep';
    return this.bag.isEmpty ? 'pass' : 'draw';
  }

  /** @type {Rules['claim']} */
  claim({ verb, put: [placement] }) {
    if (verb === 'place') {
      this.table.check(placement);
      return { holds: [placement.tile] };
    }
    check(verb === this.#otherVerb, 'not-now'); // MOVE-2
    return verb === 'keep' ? {} : { lacks: this.fitting };
  }

  /** @param {Move} move @param {number[]} slots */
  play({ verb, put: [placement] }, [slot]) {
    this.drawn = verb === 'draw';
    if (verb === 'draw') return this.drawIntoHand();
    this.idle = verb === 'pass' ? this.idle + 1 : 0;
    if (verb === 'place') {
      this.hand.delete(slot);
      this.table = this.table.with(placement);
      if (this.hand.size === 0 || this.fitting.length === 0) return this.decide();
    }
    this.afterAction();
  }

  /** Follows a `place`, `keep` or `pass` that has not decided the game. */
  afterAction() {
    this.endTurn(this.seats);
  }

  /** @param {number} limit the count of idle turns that decides the game */
  endTurn(limit) {
    if (this.idle === limit) this.decide();
    else this.mover = this.nextSeat;
  }

  decide() {
    this.scores = this.bag.hands.map((hand) => hand.size);
  }

  /** @type {Rules['candidates']} */
  candidates(tiles) {
    return [...this.table.placementsOf(tiles).map((each) => moveOf('place', { put: [each] })), moveOf(this.#otherVerb)];
  }
}

export const Penta = tonomi(PentaRules, Math.min, {
  options: ['games', 'colours', 'board', 'open-draws'],
  extraTiles: 1,
});
