// Loaded before the JavaScript client, so that its games repeat. See tests/seeded.py.

import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';

const fresh = crypto.randomBytes;
let draws = 0;
const seeded = () => crypto.createHash('sha256').update(`draw ${draws++}`).digest();

crypto.randomBytes = (size) => (size === 32 ? seeded() : fresh(size));
syncBuiltinESMExports();
