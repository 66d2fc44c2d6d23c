// guerra.md: GUERRA-1.

import { tonomi } from '../tonomi/game.js';
import { Rules, moveOf } from '../tonomi/rules.js';

/** @import { Tile } from '../tonomi/tiles.js' */

export class GuerraRules extends Rules {
  /** @type {Rules['verbs']} */
  verbs = { draw: {} };
  /** From the bottom up. @type {Tile[]} */
  pile = [];
  /** By seat. @type {number[]} */
  taken = Array(this.seats).fill(0);

  candidates() {
    return [moveOf('draw')];
  }

  play() {
    this.bag.draw('turn-up', this.mover);
  }

  /** @type {Rules['turnedUp']} */
  turnedUp(tile) {
    if (this.pile.at(-1)?.some((colour) => tile.includes(colour))) this.taken[this.mover] += this.pile.splice(0).length;
    this.pile.push(tile);
    if (this.bag.isEmpty) this.scores = this.taken;
    else this.mover = this.nextSeat;
  }
}

export const Guerra = tonomi(GuerraRules, Math.max, { options: ['games', 'colours'] });
