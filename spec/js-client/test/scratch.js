// Folders for the tests that store matches.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const root = mkdtempSync(join(tmpdir(), 'toprench-js-'));
process.env.TOPRENCH_CACHE = join(root, 'cache');
process.on('exit', () => rmSync(root, { recursive: true }));

export const newFolder = () => mkdtempSync(join(root, 'home-'));
