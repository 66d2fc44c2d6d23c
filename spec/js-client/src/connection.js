// connection.md: the join code, frames, messages, the handshake, introductions and play. The limits are those of limits.md.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdirSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToNumberBE, numberToBytesBE } from '@noble/curves/utils.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha512 } from '@noble/hashes/sha2.js';
import {
  EMPTY, Fault, O, bytes, check, decode, encode, equal, fields, fromUniform, hash32, hex, int, isSigned, list, point, publicKey, reduce, sign,
  text, transcript, u32, utf8,
} from './encoding.js';
import { ITEM, Match, Offence, RECORD_START, isUnsupported, item, readHeader, readU32 } from './record.js';

/** @import { AddressInfo, Socket } from 'node:net' */
/** @import { Fields, Point, Read } from './encoding.js' */
/** @import { Header } from './record.js' */

// ── The join code ──

const DAMM = [
  '0317598642', '7092154863', '4206871359', '1750983426', '6123045978', '3674209581', '5869720134', '8945362017', '9438617205', '2581436790',
];

const withCheckDigit = (/** @type {string} */ eight) => eight + [...eight].reduce((state, digit) => DAMM[Number(state)][Number(digit)], '3');

/** 128 random bits leave no bias worth the name. */
const newCode = () => withCheckDigit(String(bytesToNumberBE(randomBytes(16)) % 10n ** 8n).padStart(8, '0'));

/** CODE-1: the nine digits, or null. @param {string} typed */
export function readCode(typed) {
  const code = typed.replace(/[- ]/g, '');
  return /^[0-9]{9}$/.test(code) && code === withCheckDigit(code.slice(0, 8)) ? code : null;
}

// ── Frames and messages ──

const MAGIC = utf8('TOPRENCH');
const versions = list(int(0, 65_535));

const MESSAGES = {
  hello: { versions, mode: text(), nonce: bytes(16), handle: bytes() },
  welcome: { versions, table: bytes(16), nonce: bytes(16) },
  refuse: { reason: text(64), versions },
  share: { point },
  confirm: { tag: bytes(32) },
  introduce: { seat: int(0, 255), header: bytes(), signature: bytes(64) },
  sync: { count: int(0, 500_000), head: bytes(32) },
  entry: { entry: bytes() },
  resign: { resignation: bytes() },
  done: { head: bytes(32) },
  chat: { seat: int(0, 255), text: text(512) },
  rematch: { seat: int(0, 255) },
  ping: {},
  pong: {},
  bye: { reason: text(64), detail: text(64) },
};

/** @typedef {keyof typeof MESSAGES} Type */
/** @template {Type} T @typedef {{[K in T]: {type: K, payload: Uint8Array} & Read<(typeof MESSAGES)[K]>}[T]} Message */

/** MSG-3, MSG-4: the message in a payload, or null if its type is unknown. @param {Uint8Array} payload */
export function readMessage(payload) {
  const value = decode(payload);
  const { type } = fields(value, { type: text() });
  if (!Object.hasOwn(MESSAGES, type)) return null;
  return /** @type {Message<Type>} */ ({ type, payload, ...fields(value, MESSAGES[/** @type {Type} */ (type)]) });
}

/** The connection is over, and nothing more is to be said on it. */
export class Lost extends Error {}

/** Wakes the one task that waits for it. */
class Bell {
  ring = () => {};
  wait = () => new Promise((wake) => (this.ring = () => wake(undefined)));
}

/** One TCP connection, as a stream of messages. */
class Link {
  #socket;
  #unread = Buffer.alloc(0);
  #ended = false;
  #onBytes = new Bell();
  #sentMagic = false;
  #sawMagic = false;
  /** @type {{sending: Uint8Array, receiving: Uint8Array} | null} */
  #keys = null;
  #sent = 0;
  #received = 0;
  /** Sealed messages that wait their turn, and last whatever ended the stream. @type {(Message<Type> | Error)[]} */
  #inbox = [];
  #onMail = new Bell();
  #deadline;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket.setNoDelay();
    this.#deadline = setTimeout(() => socket.destroy(), 10_000);
    this.closed = new Promise((done) => socket.once('close', done));
    const end = () => {
      this.#ended = true;
      this.#onBytes.ring();
    };
    socket.on('end', end).on('error', end).on('close', end);
    socket.on('data', (chunk) => {
      if (socket.writableEnded) return;
      this.#unread = Buffer.concat([this.#unread, chunk]);
      this.#onBytes.ring();
    });
  }

  /** FRAME-4. @param {number} n */
  async #read(n) {
    while (this.#unread.length < n) {
      if (this.#ended) throw new Lost('the connection was lost');
      await this.#onBytes.wait();
    }
    const data = this.#unread.subarray(0, n);
    this.#unread = this.#unread.subarray(n);
    return data;
  }

  async #readFrame() {
    if (!this.#sawMagic) for (const byte of MAGIC) check((await this.#read(1))[0] === byte, 'bad-magic'); // FRAME-1
    this.#sawMagic = true;
    const size = await this.#read(4);
    const n = readU32(size, 0);
    check(n > 0 && n <= (this.#keys ? 2_098_176 : 512), 'bad-frame-size'); // FRAME-2
    const data = await this.#read(n);
    if (!this.#keys) return data;
    try {
      return chacha20poly1305(this.#keys.receiving, numberToBytesBE(this.#received++, 12), size).decrypt(data);
    } catch {
      throw new Lost('bad-seal'); // FRAME-3
    }
  }

  /** Sends a message, and returns its payload. @param {Type} type */
  send(type, content = {}) {
    const payload = encode({ type, ...content });
    const size = u32(payload.length + (this.#keys ? 16 : 0));
    const data = this.#keys ? chacha20poly1305(this.#keys.sending, numberToBytesBE(this.#sent++, 12), size).encrypt(payload) : payload;
    if (this.#socket.writable) this.#socket.write(Buffer.concat([this.#sentMagic ? EMPTY : MAGIC, size, data]));
    this.#sentMagic = true;
    return payload;
  }

  /**
   * From here on frames are read as they come, so that a ping never waits for a proof (PING-1).
   * @param {Uint8Array} sending @param {Uint8Array} receiving
   */
  seal(sending, receiving) {
    clearTimeout(this.#deadline);
    this.#keys = { sending, receiving };
    this.#listen().catch((error) => this.#post(error));
  }

  async #listen() {
    for (;;) {
      const message = readMessage(await this.#readFrame());
      if (message?.type === 'ping') this.send('pong');
      else if (message && message.type !== 'pong') this.#post(message); // MSG-2
    }
  }

  /** @param {Message<Type> | Error} mail */
  #post(mail) {
    this.#inbox.push(mail);
    this.#onMail.ring();
  }

  /** Whether a sealed message has arrived and not been received. */
  async hasMail() {
    await setImmediate();
    return this.#inbox.length > 0;
  }

  /**
   * The next message, which has to be of one of these types. A `bye`, or a `refuse` if it is among them, is thrown as Lost.
   * @template {Type} T @param {T[]} types
   */
  async receive(...types) {
    while (this.#keys && this.#inbox.length === 0) await this.#onMail.wait();
    const next = this.#inbox.shift() ?? readMessage(await this.#readFrame());
    if (next instanceof Error) throw next;
    if (next?.type === 'bye' && this.#keys) throw new Lost(printable(`the other side left: ${next.reason} ${next.detail}`));
    check(next && types.some((type) => type === next.type), 'unexpected-message'); // MSG-1
    if (next.type === 'refuse') throw new Lost(printable(`the host refused: ${next.reason}`));
    return /** @type {Message<Exclude<T, 'refuse'>>} */ (next);
  }

  /** Shuts down the sending side, after a `bye` if one is given and frames are sealed, and reads on briefly. */
  async close(reason = '', detail = '') {
    if (reason && this.#keys) this.send('bye', { reason, detail });
    this.#socket.end();
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.#socket.destroy(), 1000);
    await this.closed;
    clearTimeout(this.#deadline);
  }

  /** Ends the connection as a fault calls for. Any other error is a bug, and is thrown on. @param {unknown} error */
  async fail(error) {
    if (error instanceof Offence) await this.close('rejected', error.reason); // PLAY-1
    else if (error instanceof Fault) await this.close('protocol', error.reason); // PLAY-2, MSG-4
    else if (error instanceof Lost) await this.close();
    else throw error;
    return error;
  }
}

/** TEXT-1. @param {string} untrusted */
const printable = (untrusted) => untrusted.replace(/[^ -~]/g, '?');

// ── The handshake ──

/** @param {(Uint8Array | string)[]} parts each shorter than 128 bytes */
const lv = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)).flatMap((part) => [Uint8Array.of(part.length), part]));

/**
 * CPace for one side: its share, and how it gets the keys from the other's.
 * @param {number} seat @param {Uint8Array | string} password @param {Uint8Array} hello @param {Uint8Array} welcome
 */
export function cpace(seat, password, hello, welcome, y = reduce(randomBytes(64))) {
  const DSI = 'CPaceRistretto255';
  const sid = hash32('session', hello, welcome);
  const padding = new Uint8Array(Math.max(0, 127 - lv(DSI, password).length));
  const share = fromUniform(sha512(lv(DSI, password, padding, 'toprench/1', sid))).multiply(y);
  return {
    share,
    /** @param {Point} theirs @returns {(label: string) => Uint8Array} `derive` */
    finish(theirs) {
      check(!theirs.equals(O), 'bad-point'); // HAND-4
      const [hosts, joiners] = seat === 0 ? [share, theirs] : [theirs, share];
      const isk = sha512(lv(`${DSI}_ISK`, sid, theirs.multiply(y).toBytes(), hosts.toBytes(), '', joiners.toBytes(), ''));
      return (label) => hkdf(sha512, isk, undefined, transcript(label), 32);
    },
  };
}

/** A player's secrets for one match (RAND-1). */
class Player {
  secret = randomBytes(32);
  seed = randomBytes(32);
  description = { name: 'js-client', key: publicKey(this.secret), nonce: randomBytes(32) };

  /** @param {number} seat @param {string} home */
  constructor(seat, home) {
    this.seat = seat;
    this.home = home;
    mkdirSync(home, { recursive: true });
  }

  /** @param {Link} link @param {Uint8Array} binding @param {Uint8Array} header */
  introduce(link, binding, header) {
    link.send('introduce', { seat: this.seat, header, signature: sign(hash32('handshake', binding, this.seat, header), this.secret) });
  }

  /** HAND-2: receives the other seat's introduction, and returns its header. @param {Link} link @param {Uint8Array} binding */
  async meet(link, binding) {
    const { seat, header: data, signature } = await link.receive('introduce');
    const header = readHeader(data, this.seat === 1);
    check(seat === 1 - this.seat && isSigned(signature, hash32('handshake', binding, seat, data), header.seats[seat].key), 'bad-introduction');
    return header;
  }
}

/**
 * Opens a table, and returns the first match that begins at it. It throws Lost after five wrong codes.
 * @param {{game: string, options: Fields, bind: string, port: number, home: string}} wanted
 * @param {(code: string, port: number) => void} onListening
 * @returns {Promise<Session>}
 */
export async function host({ game, options, bind, port, home }, onListening) {
  const player = new Player(0, home);
  const offer = encode({ version: 1, requires: [], game, options, seats: [player.description], ext: {} });
  const code = newCode();
  const table = randomBytes(16);
  let busy = false;
  let wrongTags = 0;
  /** Oldest first. @type {Set<Socket>} */
  const unsealed = new Set();

  /** @param {Link} link @param {() => void} onSealed */
  async function serve(link, onSealed) {
    /** @type {(condition: boolean, reason: string) => void} */
    const refuseIf = (condition, reason) => {
      if (!condition) return;
      link.send('refuse', { reason, versions: [1] });
      throw new Lost(reason);
    };
    const refuseUnlessOpen = () => {
      refuseIf(busy, 'busy'); // HAND-9
      refuseIf(wrongTags >= 5, 'closed'); // HAND-5
    };

    const hello = await link.receive('hello');
    refuseIf(!hello.versions.includes(1), 'version'); // HAND-3
    refuseIf(hello.mode !== 'join', 'mode');
    refuseUnlessOpen();
    const exchange = cpace(0, code, hello.payload, link.send('welcome', { versions: [1], table, nonce: randomBytes(16) }));
    link.send('share', { point: exchange.share });
    const derive = exchange.finish((await link.receive('share')).point);
    const { tag } = await link.receive('confirm');
    refuseUnlessOpen();
    const isWrong = !equal(tag, derive('joiner-tag')); // HAND-1
    if (isWrong) wrongTags++; // HAND-6
    refuseIf(isWrong, 'wrong-code');
    link.send('confirm', { tag: derive('host-tag') });
    link.seal(derive('host-key'), derive('joiner-key'));
    onSealed();

    busy = true;
    try {
      player.introduce(link, derive('binding'), offer);
      const header = await player.meet(link, derive('binding'));
      check(equal(header.withSeats(header.seats.slice(0, -1)), offer), 'bad-introduction'); // HAND-2
      return new Session(link, player, header);
    } catch (error) {
      busy = false;
      throw error;
    }
  }

  const server = createServer({ allowHalfOpen: true }).listen(port, bind);
  await once(server, 'listening');
  onListening(code, /** @type {AddressInfo} */ (server.address()).port);

  // LIMIT-1: each connection is served on its own. The server stays open during the match, to say `busy`.
  return new Promise((begin, giveUp) => {
    server.on('connection', (socket) => {
      const link = new Link(socket);
      const forget = () => void unsealed.delete(socket);
      unsealed.add(socket.once('close', forget));
      if (unsealed.size > 64) dropOne(unsealed);
      serve(link, forget)
        .then(begin, async (error) => {
          await link.fail(error);
          if (wrongTags >= 5) throw new Lost('five wrong codes');
        })
        .catch(giveUp);
    });
  });
}

/** Closes the oldest connection from the address that has most. @param {Set<Socket>} sockets oldest first */
function dropOne(sockets) {
  const all = [...sockets];
  const counts = all.map((socket) => all.filter((other) => other.remoteAddress === socket.remoteAddress).length);
  sockets.delete(all[counts.indexOf(Math.max(...counts))].destroy());
}

/**
 * Joins a table. It dials once, and so sends at most one tag (HAND-7). It throws a Fault or Lost if no match begins.
 * @param {{code: string, address: string, port: number, home: string}} wanted
 */
export async function join({ code, address, port, home }) {
  const player = new Player(1, home);
  const link = new Link(connect({ host: address, port, allowHalfOpen: true }));
  try {
    const hello = link.send('hello', { versions: [1], mode: 'join', nonce: randomBytes(16), handle: EMPTY });
    const welcome = await link.receive('welcome', 'refuse');
    if (!welcome.versions.includes(1)) throw new Lost('the host does not speak version 1');
    const exchange = cpace(1, code, hello, welcome.payload);
    const derive = exchange.finish((await link.receive('share')).point);
    link.send('share', { point: exchange.share });
    link.send('confirm', { tag: derive('joiner-tag') });
    check(equal((await link.receive('confirm', 'refuse')).tag, derive('host-tag')), 'wrong-code'); // HAND-1
    link.seal(derive('joiner-key'), derive('host-key'));

    const offer = await player.meet(link, derive('binding'));
    const header = readHeader(offer.withSeats([...offer.seats, player.description]));
    const session = new Session(link, player, header);
    player.introduce(link, derive('binding'), header.data);
    return session;
  } catch (error) {
    if (error instanceof Fault && isUnsupported(error)) await link.close('unsupported', error.reason); // HAND-8
    else await link.fail(error);
    throw error;
  }
}

// ── Catching up, and play ──

/** A stored match on its connection. */
export class Session {
  #link;
  #player;
  /** From the other side's `sync`. */
  #theirCount = Infinity;
  /** From the other side's `done`. @type {Uint8Array} */
  #theirHead = EMPTY;
  /** The opponent's, since the bot never resigns. @type {Uint8Array | null} */
  #resignation = null;

  /** @param {Link} link @param {Player} player @param {Header} header */
  constructor(link, player, header) {
    this.#link = link;
    this.#player = player;
    this.match = new Match(header);
    this.record = resolve(player.home, `${hex(this.match.id)}.toprench`);
    appendFileSync(this.record, Buffer.concat([RECORD_START, item(ITEM.header, header.data)]));
  }

  /** @param {number} type @param {Uint8Array} data */
  #store(type, data) {
    appendFileSync(this.record, item(type, data));
  }

  /** Plays until the connection is closed, and returns what cut it short, if anything did. */
  async play() {
    const { match } = this;
    const link = this.#link;
    try {
      link.send('sync', { count: match.entries.length, head: match.head }); // SYNC-1
      while (match.due) {
        const mayMove = match.due.seat === this.#player.seat && match.entries.length >= this.#theirCount; // SYNC-2
        if (mayMove && !(await link.hasMail())) await this.#move();
        else await this.#receive();
      }
      link.send('done', { head: match.head }); // PLAY-3
      setTimeout(() => link.close('leave'), 10_000).unref();
      while (!equal(this.#theirHead, match.head)) await this.#receive();
      await link.close('leave');
      return null;
    } catch (error) {
      return link.fail(error);
    }
  }

  async #move() {
    const { match } = this;
    const { seat, seed, secret } = this.#player;
    const kind = this.#resignation && !match.winners ? 'resign' : (match.due?.kind ?? ''); // RESIGN-2
    const content = kind === 'resign' ? { resignation: this.#resignation } : await match.part?.make(kind, [match.id, match.head, seat], seed);
    const entry = match.signEntry(seat, secret, { kind, ...content });
    // One's own entry is judged like any other, so that a bug never sends a signed cheat.
    await match.judge(entry).catch((cause) => Promise.reject(new Error('the bot made a wrong entry', { cause })));
    this.#store(ITEM.entry, entry);
    this.#link.send('entry', { entry });
  }

  async #receive() {
    /** @type {'sync'[]} */
    const sync = this.#theirCount === Infinity ? ['sync'] : []; // MSG-1
    const message = await this.#link.receive('entry', 'resign', 'done', 'chat', 'rematch', ...sync);
    if (message.type === 'sync') this.#onSync(message);
    else if (message.type === 'entry') await this.#onEntry(message.entry);
    else if (message.type === 'resign') this.#onResign(message.resignation);
    else if (message.type === 'done' && equal(message.head, this.match.head)) this.#theirHead = message.head;
  }

  /** SYNC-1. @param {Message<'sync'>} sync */
  #onSync({ count, head }) {
    const { match } = this;
    this.#theirCount = count;
    const from = count > match.entries.length || equal(head, match.headAfter(count)) ? count : 0;
    for (const { data } of match.entries.slice(from)) this.#link.send('entry', { entry: data });
    if (this.#resignation && !match.winners) this.#link.send('resign', { resignation: this.#resignation });
  }

  /** @param {Uint8Array} entry */
  async #onEntry(entry) {
    try {
      if (await this.match.judge(entry)) this.#store(ITEM.entry, entry); // SYNC-3
    } catch (error) {
      if (error instanceof Offence) {
        this.#store(ITEM.evidence, entry); // PLAY-1
        if (error.reason === 'fork') this.#link.send('entry', { entry: this.match.entries[error.number].data });
      }
      throw error;
    }
  }

  /** @param {Uint8Array} resignation */
  #onResign(resignation) {
    this.match.readResignation(resignation); // PLAY-2
    if (this.#resignation || this.match.winners) return; // RESIGN-3
    this.#resignation = resignation;
    this.#store(ITEM.resignation, resignation);
  }
}
