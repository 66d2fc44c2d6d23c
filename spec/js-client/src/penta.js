// penta.md: the rules of Penta (PENTA-1), and a bot for it.

import { Fault, check } from './encoding.js';
import { TonomiGame } from './tonomi.js';

/** @import { Game } from './record.js' */
/** @import { Rules } from './tonomi.js' */

/** @implements {Rules} */
class PentaRules {
  verbs = new Map([['place', 1], ['draw', 0], ['keep', 0], ['pass', 0]]);
  #drawn = false;
  #idle = 0;
  /** @type {number[] | null} */
  scores = null;

  /** @param {TonomiGame} game */
  constructor(game) {
    this.game = game;
    this.mover = game.order[0];
  }

  setUp() {
    this.game.dealHands();
    this.game.draw('turn up', this.mover);
  }

  /** @type {Rules['turnedUp']} */
  turnedUp(tile) {
    this.game.table.put({ tile, x: 0, y: 0, turn: 0 });
  }

  /** The one verb that the mover may use instead of placing. */
  get #otherVerb() {
    if (this.#drawn) return 'keep';
    return this.game.bagIsEmpty ? 'pass' : 'draw';
  }

  /** @type {Rules['claim']} */
  claim({ verb, put: [placement] }) {
    const { table } = this.game;
    if (verb === 'place') {
      const reason = table.faultOf(placement);
      if (reason) throw new Fault(reason);
      return { holds: [placement.tile], lacks: new Set() };
    }
    check(verb === this.#otherVerb, 'not-now'); // MOVE-2
    return { holds: [], lacks: new Set(verb === 'keep' ? [] : table.fitting().keys()) };
  }

  /** @type {Rules['play']} */
  play({ verb, put: [placement] }, [slot]) {
    const { table, hands } = this.game;
    this.#drawn = verb === 'draw';
    if (verb === 'draw') return this.game.drawIntoHand(this.mover);

    this.#idle = verb === 'pass' ? this.#idle + 1 : 0;
    let decided = this.#idle === 2;
    if (verb === 'place') {
      hands[this.mover].delete(slot);
      table.put(placement);
      decided = hands[this.mover].size === 0 || table.fitting().size === 0;
    }
    if (decided) this.scores = hands.map((hand) => hand.size);
    else this.mover = 1 - this.mover;
  }

  /** The bot places the first of its tiles that fits. @type {Rules['choose']} */
  choose(tiles) {
    const fitting = this.game.table.fitting();
    const [placement] = tiles.flatMap((tile) => fitting.get(tile) ?? []);
    return placement ? { verb: 'place', put: [placement] } : { verb: this.#otherVerb, put: [] };
  }
}

/** @type {Game} */
export const Penta = {
  seats: 2,
  options: ['games', 'colours', 'board', 'open-draws'],
  begin: (options, starter) => new TonomiGame(options, starter, (game) => new PentaRules(game)),
  winners: (options, totals, decided) => (decided === options.get('games') ? [0, 1].filter((seat) => totals[seat] <= totals[1 - seat]) : null),
};
