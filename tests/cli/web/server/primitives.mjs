// Reads a JSON list of calls, each a name and arguments, and prints the results. Bytes are in hex.

import { readFileSync } from "node:fs";

import { decrypt, encrypt } from "../../../../cli/web/static/link/aead.js";
import { hex } from "../../../../cli/web/static/link/bytes.js";
import { chacha20 } from "../../../../cli/web/static/link/chacha20.js";
import { hkdf, hmac } from "../../../../cli/web/static/link/hkdf.js";
import { poly1305 } from "../../../../cli/web/static/link/poly1305.js";
import { sha256 } from "../../../../cli/web/static/link/sha256.js";
import { x25519 } from "../../../../cli/web/static/link/x25519.js";

const PRIMITIVES = { chacha20, decrypt, encrypt, hkdf, hmac, poly1305, sha256, x25519 };

function call([name, ...given]) {
  const values = given.map((each) => (typeof each === "string" ? Buffer.from(each, "hex") : each));
  try {
    return hex(PRIMITIVES[name](...values));
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(call)));
