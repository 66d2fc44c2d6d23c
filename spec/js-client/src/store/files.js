// Writing to stable storage.

import { closeSync, fsyncSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** What a home holds cannot be used. */
export class StoreError extends Error {}

/** @param {string} path @param {string | Uint8Array} data @param {'a' | 'w'} flag */
function write(path, data, flag) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data, { flag, mode: 0o600, flush: true });
}

/** Makes a file's name as lasting as its content. @param {string} path */
function syncFolderOf(path) {
  const folder = openSync(dirname(path), 'r');
  fsyncSync(folder);
  closeSync(folder);
}

/** @type {(path: string, data: string | Uint8Array) => void} */
export const append = (path, data) => write(path, data, 'a');

/** A crash leaves the old content or the new. @param {string} path @param {string | Uint8Array} data */
export function replace(path, data) {
  write(`${path}.new`, data, 'w');
  renameSync(`${path}.new`, path);
  syncFolderOf(path);
}

/** Those that this process holds. @type {Set<string>} */
const locks = new Set();
process.on('exit', () => locks.forEach((path) => rmSync(path, { force: true })));

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code !== 'ESRCH';
  }
}

/**
 * SYNC-4: claims a match for this process. Each process adds its id to the file, and the first that still runs has the
 * match. So a crash leaves nothing to clear away.
 * @param {string} path
 */
export function lock(path) {
  append(path, `${process.pid}\n`);
  const holder = readFileSync(path, 'utf8').split('\n').filter(Boolean).map(Number).find(isRunning);
  if (holder !== process.pid) throw new StoreError(`process ${holder} is using this match, says ${path}`);
  locks.add(path);
}
