// clocks.md: the time that a seat has for each of its choices.

import { since } from '../basics.js';

/** @import { Match, Part } from '../record/match.js' */

export const CHOICES = ['hide', 'guess', 'move'];

export class Clock {
  #match;
  #seat;
  /** What is being timed: a game for its secret, or else the number of an entry. @type {Part | number | null} */
  #choice = null;
  #used = 0;
  #lastTick = performance.now();
  /** The game in which the time of the present turn has run out. @type {Part | null} */
  #overIn = null;

  /** @param {Match} match @param {number | null} seat */
  constructor(match, seat) {
    this.#match = match;
    this.#seat = seat;
  }

  /** To be called several times a second. A longer gap is a suspension. @param {boolean} runs if the match can move */
  tick(runs) {
    const { due, part, entries } = this.#match;
    const isOwn = due?.seat === this.#seat && CHOICES.includes(due.kind);
    const choice = due?.kind === 'hide' ? part : isOwn ? entries.length : null;
    if (choice !== this.#choice) this.#used = 0;
    else if (runs && choice !== null) this.#used += Math.min(since(this.#lastTick), 1);
    this.#choice = choice;
    this.#lastTick = performance.now();
    if (part?.mover !== this.#seat) this.#overIn = null;
    else if (due?.kind === 'move' && this.isUp) this.#overIn = part;
  }

  /** CLOCK-1. */
  get isUp() {
    const { header, part } = this.#match;
    return header.clock !== null && (this.#used >= header.clock || this.#overIn === part);
  }
}
