// Runs every test in one process.
//
// Most records begin with the same entries as others. So the tests remember what the libraries answered for a point
// or a signature, and ask once. The client itself still judges every entry of every record.

import crypto from 'node:crypto';
import sodium from 'libsodium-wrappers-sumo';
import { hex } from '../src/basics.js';

/** @param {any} library @param {string} name of a function whose answer depends on its arguments alone */
function remember(library, name) {
  const ask = library[name];
  const answers = new Map();
  /** @param {unknown} given */
  const keyOf = (given) => (given instanceof Uint8Array ? hex(given) : JSON.stringify(given));
  library[name] = (/** @type {unknown[]} */ ...all) => {
    const key = all.map(keyOf).join();
    if (!answers.has(key)) answers.set(key, ask(...all));
    return answers.get(key);
  };
}

await sodium.ready;
for (const name of Object.keys(sodium)) if (/^crypto_.*_ristretto255(?!_[A-Z])/.test(name)) remember(sodium, name);
remember(crypto, 'verify');

const FILES = ['foundations', 'records', 'traces', 'connection', 'bots', 'store', 'playing'];
for (const file of FILES) await import(`./${file}.js`);
