// results.md, "One verdict" and "Standings": what a verifier reports on one record or more.

import { Fault, ascending, equal, hex, unhex } from '../basics.js';
import { fingerprintOf } from '../encoding/signatures.js';
import { VERDICTS, verdictOf } from '../record/copy.js';
import { Offence } from '../record/match.js';
import { groups, seriesOf } from './series.js';

/** @import { Copy, Verdict } from '../record/copy.js' */
/** @import { Series } from './series.js' */
/** @typedef {Verdict & {copy: Copy}} Headed The verdict of a record whose header was read. */

/** `forked` at entry n of a record, or nothing for −1. @type {(about: Headed, n: number) => Verdict[]} */
const forkAt = ({ record, copy }, n) =>
  n < 0 ? [] : [verdictOf(new Offence('fork', copy.entries[n].seat, n), record, copy)];

/** Step 2. @param {Headed[]} same the records of one match */
const forksAmong = (same) =>
  same.flatMap((first, i) =>
    same.slice(i + 1).flatMap(({ copy: { entries } }) =>
      forkAt(first, first.copy.entries.findIndex(({ hash }, n) => entries[n] && !equal(hash, entries[n].hash))),
    ),
  );

/** Step 3. @param {Headed} about @param {Series[]} all */
function enteredTwice(about, all) {
  const { entries, keys, header } = about.copy;
  const twice = header.carried ? all.find(({ copies }) => copies.includes(about.copy))?.twice : [];
  return forkAt(about, entries.findIndex(({ kind, seat }) => kind === 'coin-open' && twice?.includes(keys[seat])));
}

/** RESULT-5, and so REC-5 and REC-8, with all that is reported beside the verdict. @param {Verdict[]} verdicts */
export function judgeTogether(verdicts) {
  const headed = verdicts.filter(/** @returns {each is Headed} */ (each) => each.copy !== undefined);
  const all = seriesOf(headed.map(({ copy }) => copy));
  const deciding = all.length === 1 ? all[0].path.at(-1) : undefined;
  const rank = (/** @type {Verdict} */ { verdict }) => VERDICTS.indexOf(verdict);
  const verdict = [
    ...verdicts.filter((each) => rank(each) > 1 || !deciding || deciding.copies.some((copy) => copy === each.copy)),
    ...groups(headed, ({ copy }) => hex(copy.id)).flatMap(forksAmong),
    ...headed.flatMap((each) => enteredTwice(each, all)),
    ...(all.length > 1 ? [verdictOf(new Fault('other-match'), headed[0].record, headed[0].copy)] : []),
  ].reduce((worst, next) => (rank(next) > rank(worst) ? next : worst));

  const same = headed.filter(({ copy }) => verdict.copy && equal(copy.id, verdict.copy.id));
  /** @param {Copy} copy */
  const isDamaged = (copy) => headed.some((each) => each.copy === copy && each.verdict === 'damaged');
  return {
    verdict,
    confirmed: ascending(new Set(same.flatMap(({ copy }) => [...copy.seals.keys()]))),
    standings: all.map((series) => Object.fromEntries(series.standings(series.copies.every(isDamaged)))),
    continuations: all.flatMap(({ waits, path }) =>
      [...waits].map(([match, keys]) => ({
        match: hex(match.header.id),
        state: path.includes(match) ? 'counted' : 'friendly',
        waits_for: keys.map((key) => fingerprintOf(unhex(key))).sort(),
      })),
    ),
  };
}
