// Tests the vectors: plants each mistake of misreadings.js in a copy of this client, and sees that a vector fails.
//
//     node test/plant.js [TEXT]       only the mistakes that say TEXT
//
// The vector that a mistake names is tried first. If it passes, or none is named, all are run, which takes a minute.
// The exit status is 1 if a mistake passes them all.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MISREADINGS } from './misreadings.js';
import { newFolder } from './scratch.js';

const CLIENT = fileURLToPath(new URL('..', import.meta.url));
const EVERY_VECTOR = '(?!bots/|store/|playing/)\\w+/.*';

const scratch = newFolder();
const copy = join(scratch, 'js-client');
for (const name of ['src', 'test', 'package.json']) cpSync(join(CLIENT, name), join(copy, name), { recursive: true });
symlinkSync(join(CLIENT, 'node_modules'), join(copy, 'node_modules'), 'junction');
symlinkSync(join(CLIENT, '../vectors'), join(scratch, 'vectors'), 'junction');

/** The first of the copy's tests that fails, among those with such a name. @param {string} pattern */
function firstFailure(pattern) {
  const words = ['--test-reporter=tap', `--test-name-pattern=^(${pattern})$`, 'test/all.js'];
  const run = spawnSync(process.execPath, words, { cwd: copy, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const failure = /^not ok \d+ - (.*)$/m.exec(run.stdout)?.[1];
  assert(failure || run.status === 0, run.stderr);
  return failure;
}

const chosen = MISREADINGS.filter(({ says }) => says.includes(process.argv[2] ?? ''));
assert(chosen.length > 0, 'no mistake says that');
const named = chosen.flatMap(({ caughtBy }) => caughtBy ?? []);
assert.equal(firstFailure(named.join('|')), undefined, 'a vector fails with no mistake planted');

let survivors = 0;
for (const { says, file, edits, caughtBy } of chosen) {
  const path = join(copy, 'src', file);
  const original = readFileSync(path, 'utf8');
  let planted = original;
  for (const [right, wrong] of edits) {
    assert.equal(planted.split(right).length, 2, `${file} has to have this just once: ${right}`);
    planted = planted.replace(right, () => wrong);
  }
  writeFileSync(path, planted);
  const failure = (caughtBy && firstFailure(caughtBy)) || firstFailure(EVERY_VECTOR);
  writeFileSync(path, original);
  console.log(`${says}\n    ${failure ? `caught by ${failure}` : 'SURVIVES'}`);
  if (!failure) survivors++;
}
console.log(`${survivors} of ${chosen.length} survive.`);
process.exitCode = Number(survivors > 0);
