// results.md, "Words" and "The three rules": what any set of records shows. Keys are in hex.

import { hex, range } from '../basics.js';
import { termsOf } from '../record/carrying.js';

/** @import { Copy } from '../record/copy.js' */

/** From best to worst. */
const PLACINGS = ['won', 'drawn', 'unfinished', 'lost', 'forked', 'cheated'];
const [WON, DRAWN, UNFINISHED, LOST, FORKED, CHEATED] = range(6);

/** @type {(winners: number[], seat: number) => number} */
function placingIn(winners, seat) {
  if (winners.includes(seat)) return winners.length === 1 ? WON : DRAWN;
  return winners.length === 0 ? DRAWN : LOST;
}

/** A chain's result, as a list of none or one. @param {Copy} chain */
const resultOf = ({ result, keys }) =>
  result && (result.resigner === null || keys.length < 3) ? [result.winners] : [];

/** All the copies of one match. */
class Dossier {
  /** @type {Dossier[]} */
  continuations = [];

  /** @param {Copy[]} copies */
  constructor(copies) {
    this.copies = copies;
    this.header = copies[0].header;
    this.keys = copies[0].keys;
    this.bots = this.keys.filter((_, seat) => this.header.seats[seat].bot);
  }

  /** The chains that bear all of a key's signatures. @param {string} key */
  bearers(key) {
    const signed = this.copies.flatMap((copy) => copy.entriesBy(key).map(({ hash }) => hex(hash)));
    const sealed = this.copies.filter((copy) => copy.isSealedBy(key));
    return this.copies.filter(({ entries, head }) => {
      const hashes = new Set(entries.map(({ hash }) => hex(hash)));
      return signed.every((hash) => hashes.has(hash)) && sealed.every((copy) => hex(copy.head) === hex(head));
    });
  }

  /** @param {string} key @returns {boolean} */
  isEnteredBy(key) {
    const opens = this.copies.some((copy) => copy.entriesBy(key).some(({ kind }) => kind === 'coin-open'));
    return opens || this.continuations.some((next) => next.isEnteredBy(key));
  }

  /** @param {string} key */
  isLossSealedBy(key) {
    const lost = (/** @type {number[]} */ winners) => placingIn(winners, this.keys.indexOf(key)) === LOST;
    return this.copies.some((copy) => copy.isSealedBy(key) && resultOf(copy).some(lost));
  }

  /** This match, and all that continue it. @returns {Dossier[]} */
  get family() {
    return [this, ...this.continuations.flatMap((next) => next.family)];
  }
}

/** A first match with its continuations, or the continuations of a match that is not at hand. */
export class Series {
  /** The placing of each key that is out. @type {Map<string, number>} */
  #out = new Map();
  /** From the first match to the deciding one. @type {Dossier[]} */
  path = [];
  /** The keys that each continuation waits for. @type {Map<Dossier, string[]>} */
  waits = new Map();

  /** @param {Dossier[]} roots the first match, or else the continuations of the missing one */
  constructor(roots) {
    const { carried } = roots[0].header;
    this.matches = roots.flatMap((root) => root.family);
    this.copies = this.matches.flatMap(({ copies }) => copies);
    this.keys = [...new Set(this.matches.flatMap(({ keys }) => keys))];
    const rivals = [roots, ...this.matches.map(({ continuations }) => continuations)];
    /** The keys that have entered two continuations of one match. */
    this.twice = this.keys.filter((key) => rivals.some((all) => all.filter((one) => one.isEnteredBy(key)).length > 1));

    for (const key of this.keys) {
      const hosted = this.matches.filter(({ copies }) => copies.some((c) => c.keys[0] === key && c.entriesBy(key)[0]));
      const ofBots = hosted.flatMap(({ bots }) => bots.map((bot) => this.#ownFault(bot)));
      const worst = Math.max(this.#ownFault(key), ...ofBots.filter((placing) => placing >= FORKED));
      if (worst >= LOST) this.#out.set(key, worst);
    }
    if (carried) this.#findWaits(roots, carried.keys.map(hex).filter((key) => !this.#out.has(key)), []);
    else this.#findWaits(roots[0].continuations, this.#needs(roots[0]), []);
    for (let match = carried ? undefined : roots[0]; match; match = this.#replacementOf(match)) this.path.push(match);
  }

  /** The table of RESULT-1, or WON if no line of it applies. @param {string} key */
  #ownFault(key) {
    const reasons = this.copies.flatMap(({ offence, keys }) =>
      offence && keys[offence.seat] === key ? offence.reason : [],
    );
    if (reasons.some((reason) => reason !== 'fork')) return CHEATED;
    if (reasons[0] || this.twice.includes(key) || this.matches.some((match) => !match.bearers(key)[0])) return FORKED;
    return this.copies.some(({ resigners, keys }) => resigners.some((seat) => keys[seat] === key)) ? LOST : WON;
  }

  /** RESULT-2. @param {Dossier} match */
  #needs({ keys, bots }) {
    const left = keys.filter((key) => !this.#out.has(key));
    const people = left.filter((key) => !bots.includes(key));
    return this.#out.has(keys[0]) && people.length > 0 ? people : left;
  }

  /** @param {Dossier} match */
  #replacementOf(match) {
    const needed = this.#needs(match);
    return match.continuations.find((next) => needed.length > 0 && needed.every((key) => next.isEnteredBy(key)));
  }

  /** @param {Dossier[]} continuations of one match @param {string[]} needed by it @param {string[]} awaited by it */
  #findWaits(continuations, needed, awaited) {
    for (const next of continuations) {
      const keys = [...new Set([...awaited, ...needed.filter((key) => !next.isEnteredBy(key))])];
      this.waits.set(next, keys);
      this.#findWaits(next.continuations, this.#needs(next), keys);
    }
  }

  /** RESULT-3. @param {string} key one that is not out */
  #placingOf(key) {
    const match = this.path.at(-1);
    if (!match?.keys.includes(key)) return UNFINISHED;
    const hasMovedOn = match.continuations.some((next) => next.isEnteredBy(key));
    const mayWin = !hasMovedOn && !this.path.some((each) => each.isLossSealedBy(key));
    const bySeat = range(match.keys.length).filter((seat) => match.keys[seat] === key).map((seat) => {
      const results = match.bearers(key).flatMap(resultOf);
      const isResigned = match.keys.length === 2 && match.copies.some(({ resigners }) => resigners.includes(1 - seat));
      if (isResigned) results.push(match.copies[0].winnersWithout(1 - seat));
      const placings = results.map((winners) => placingIn(winners, seat)).filter((each) => mayWin || each === LOST);
      return placings.length > 0 ? Math.min(...placings) : UNFINISHED;
    });
    return Math.max(...bySeat);
  }

  /** RESULT-4: the placing of each key that standings count. @param {boolean} isDamaged whether every copy is */
  standings(isDamaged) {
    const hasSigned = (/** @type {string} */ key) => this.copies.some((c) => c.entriesBy(key)[0] || c.isSealedBy(key));
    const counted = this.keys.filter((key) => this.#out.has(key) || hasSigned(key));
    const placings = counted.map((key) => [key, PLACINGS[this.#out.get(key) ?? this.#placingOf(key)]]);
    const isHidden = isDamaged && placings.every(([, placing]) => placing === 'unfinished');
    return isHidden || this.copies[0].header.name === 'solitaire' ? [] : placings;
  }
}

/** @type {<T>(all: T[], nameOf: (each: T) => string) => T[][]} */
export function groups(all, nameOf) {
  const names = all.map(nameOf);
  return [...new Set(names)].map((name) => all.filter((_, i) => names[i] === name));
}

/** Sorts copies into series. @param {Copy[]} copies */
export function seriesOf(copies) {
  const matches = groups(copies, ({ id }) => hex(id)).map((same) => new Dossier(same));
  /** @param {Dossier} match */
  const originOf = ({ header }) => (header.carried ? termsOf(header, header.carried) : hex(header.id));
  for (const old of matches.filter(({ header }) => header.atTable)) {
    old.continuations = matches.filter((match) => originOf(match) === termsOf(old.header));
  }
  const roots = matches.filter((match) => !matches.some(({ continuations }) => continuations.includes(match)));
  return groups(roots, originOf).map((related) => new Series(related));
}
