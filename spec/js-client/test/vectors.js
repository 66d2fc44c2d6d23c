// Reading the vectors of ../../vectors/.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { EMPTY, Fault, unhex } from '../src/basics.js';
import { tileOf } from '../src/tonomi/tiles.js';

/** @import { Placement } from '../src/tonomi/table.js' */

/** @type {(file: string) => any[]} */
export const casesOf = (file) =>
  JSON.parse(readFileSync(new URL(`../../vectors/${file}.json`, import.meta.url), 'utf8')).cases;

/**
 * Tests that `run` throws each case's reason, and nothing where it has none.
 * @param {string} file @param {(vector: any) => unknown} run
 */
export function each(file, run) {
  for (const vector of casesOf(file)) {
    if (vector.needs && vector.needs !== 'return') continue;
    test(`${file}/${vector.name}`, async () => {
      if (vector.reason) await assert.rejects(async () => run(vector), new Fault(vector.reason));
      else await run(vector);
    });
  }
}

/** The cases of a file, with each record put together from its parts. @param {'records' | 'copies'} file */
export function recordsOf(file) {
  /** @type {Map<string, Buffer>} */
  const known = new Map();
  return casesOf(file).map((vector) => {
    const files = vector.files.map((/** @type {any} */ { from, keep, add, zeros = 0 }, /** @type {number} */ i) => {
      const data = Buffer.concat([known.get(from)?.subarray(0, keep) ?? EMPTY, unhex(add), Buffer.alloc(zeros)]);
      known.set(file === 'records' && i === 0 ? vector.name : `${vector.name}.${i}`, data);
      return data;
    });
    return { ...vector, files };
  });
}

/** @type {(written: number[]) => Placement} */
export const readPlacement = ([a, b, x, y, turn]) => ({ tile: tileOf(a, b), x, y, turn });

/** @type {(placement: Placement) => number[]} */
export const writePlacement = ({ tile, x, y, turn }) => [...tile, x, y, turn];

/** Sorts lists of numbers. @type {<T extends readonly number[]>(all: Iterable<T>) => T[]} */
export const sorted = (all) => [...all].sort((p, q) => p.map((n, i) => n - q[i]).find(Boolean) ?? 0);
