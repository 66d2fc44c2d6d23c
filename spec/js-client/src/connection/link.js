// connection.md, "Messages" and "Staying alive": one TCP connection, as a stream of messages. The limits are those of
// limits.md.

import { Bell, Fault, check } from '../basics.js';
import { encode } from '../encoding/values.js';
import { Goodbye, Lost, Parting, Refusal } from './endings.js';
import { FrameReader, FrameWriter } from './frames.js';
import { readMessage } from './messages.js';

/** @import { Socket } from 'node:net' */
/** @import { Message, Type } from './messages.js' */

const MIB = 2 ** 20;
const CLEAR = ['hello', 'welcome', 'refuse', 'share', 'confirm'];

export class Link {
  #socket;
  #reader = new FrameReader();
  #writer = new FrameWriter();
  #ended = false;
  #onBytes = new Bell();
  #silentSeconds = 0;
  /** For the handshake, then for pings, and last for closing. */
  #timer;

  /** @param {Socket} socket */
  constructor(socket) {
    this.#socket = socket.setNoDelay();
    this.#timer = setTimeout(() => socket.destroy(), 10_000);
    this.closed = new Promise((done) => socket.once('close', done));
    const end = () => {
      this.#ended = true;
      this.#onBytes.ring();
    };
    socket.on('end', end).on('error', end).on('close', end);
    socket.on('data', (chunk) => {
      if (socket.writableEnded) return;
      this.#silentSeconds = 0;
      this.#reader.push(chunk);
      this.#onBytes.ring();
    });
  }

  /** Whether so much is unread that further entries should wait. */
  get isBackedUp() {
    return this.#socket.writableLength > 4 * MIB;
  }

  async #readFrame() {
    for (;;) {
      const payload = this.#reader.next();
      if (payload) return payload;
      if (this.#ended) throw new Lost('the connection was lost');
      await this.#onBytes.wait();
    }
  }

  /** Sends a message, and returns its payload. @param {Type} type */
  send(type, content = {}) {
    const payload = encode({ type, ...content });
    if (this.#socket.writableLength > 16 * MIB) this.#socket.destroy();
    if (this.#socket.writable) this.#socket.write(this.#writer.frame(payload));
    return payload;
  }

  /**
   * The next clear message, which has to be of one of these types. A `refuse` among them is thrown.
   * @template {Type} T @param {T[]} types
   */
  async receive(...types) {
    const next = readMessage(await this.#readFrame());
    check(next && types.some((type) => type === next.type), 'unexpected-message'); // MSG-1
    if (next.type === 'refuse') throw new Refusal(next.reason);
    return /** @type {Message<Exclude<T, 'refuse'>>} */ (next);
  }

  /** @param {Uint8Array} sending @param {Uint8Array} receiving */
  seal(sending, receiving) {
    this.#writer.key = sending;
    this.#reader.key = receiving;
    clearTimeout(this.#timer);
    this.#timer = setInterval(() => {
      if (++this.#silentSeconds > 12) this.#socket.destroy();
      else if (this.#silentSeconds % 4 === 0) this.send('ping');
    }, 1000);
  }

  /**
   * Hands on each sealed message as it comes, and throws whatever ends the stream. It answers pings itself, so that
   * none waits for a proof (PING-1).
   * @param {(message: Message<Type>) => void} deliver
   */
  async listen(deliver) {
    for (;;) {
      const message = readMessage(await this.#readFrame());
      if (!message || message.type === 'pong') continue; // MSG-2
      check(!CLEAR.includes(message.type), 'unexpected-message'); // MSG-1
      if (message.type === 'bye') throw new Goodbye(message);
      if (message.type === 'ping') this.send('pong');
      else deliver(message);
    }
  }

  /** Ends the connection as its cause calls for, and reads on briefly. @param {unknown} cause */
  async close(cause) {
    if (this.#writer.key && cause instanceof Parting) this.send('bye', { reason: cause.reason, detail: cause.detail });
    else if (this.#writer.key && isBreach(cause)) this.send('bye', { reason: 'protocol', detail: cause.reason });
    this.#socket.end();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#socket.destroy(), 1000);
    await this.closed;
    clearTimeout(this.#timer);
  }
}

/**
 * Whether the other side has broken the protocol. Anyone on the path can spoil a frame (FRAME-3).
 * @param {unknown} cause @returns {cause is Fault}
 */
export const isBreach = (cause) => cause instanceof Fault && cause.reason !== 'bad-seal';

/** Whether a connection has ended without a goodbye, so that its joiner may come back. @param {unknown} cause */
export const isLoss = (cause) =>
  cause instanceof Goodbye || cause instanceof Parting ? cause.reason === 'replaced' : !isBreach(cause);

/** Whether an error ends one connection. Any other is a bug or comes from the system. @param {unknown} error */
export const isEnding = (error) => error instanceof Lost || error instanceof Parting || error instanceof Fault;
