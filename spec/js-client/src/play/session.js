// connection.md, "Play", and table.md, "Relaying": a stored match with its connections. A host has a line to each
// joiner and spectator, and they have one to the host.

import { range, since } from '../basics.js';
import { CHOICES, Clock } from './clock.js';
import { Line } from './line.js';
import { STANDING, Words, signWord } from './words.js';

/** @import { Message, Type } from '../connection/messages.js' */
/** @import { Peer } from '../connection/peer.js' */
/** @import { Stored } from '../store/stored.js' */
/** @import { User } from './party.js' */
/** @import { Signed } from './words.js' */

export class Session {
  #user;
  #isHost;
  #clock;
  #hasShownDigits = false;
  /** Whether it has had a connection. A match that was over when it was resumed still has its end to hand on. */
  #hasMet = false;
  /** When the chain became complete. @type {number | null} */
  #completed = null;
  /** @type {Set<Line>} */
  lines = new Set();
  /** Whether signing waits, since a continuation is on offer. */
  isFrozen = false;
  /** Why this seat cannot go on, if it cannot. */
  stopped = '';

  /**
   * @param {Stored} stored @param {User} user @param {boolean} isHost
   * @param {boolean} isReunion whether copies are only compared, as in continuing.md, "Meeting again"
   */
  constructor(stored, user, isHost, isReunion = false) {
    this.stored = stored;
    this.copy = stored.copy;
    this.header = stored.header;
    this.isReunion = isReunion;
    this.words = new Words(stored.copy);
    this.#user = user;
    this.#isHost = isHost;
    this.#clock = new Clock(stored.copy, stored.seat);
  }

  /** Changes a connection to this match. @param {Peer} peer @param {Line['seat']} seat the other side's */
  attach(peer, seat, heard = 0) {
    const { notes } = this.stored;
    if (heard < 2_147_483_647) notes.counter = Math.max(notes.counter, heard);
    const line = (peer.line = new Line(this.stored, peer, seat));
    this.lines.add(line);
    this.#hasMet = true;
    for (const word of this.words.kept) this.#pass(word, line); // SAY-3
  }

  /** The seats to which this side should have a connection, and has none. */
  get absent() {
    const needed = this.#isHost ? range(this.copy.keys.length).slice(1) : [0];
    return needed.filter((seat) => ![...this.lines].some((line) => line.seat === seat));
  }

  /** SYNC-2. */
  get #isSynced() {
    return this.absent.length === 0 && [...this.lines].every((line) => line.isSynced || line.seat === 'spectator');
  }

  /** @param {Line} line @param {Message<Type>} message */
  async receive(line, message) {
    if (message.type === 'sync') line.takeSync(message);
    else if (!line.hasSync) return; // NEXT-2
    else if (message.type === 'say') this.#onWord(line, message);
    else if (message.type === 'chat') this.#onChat(line, message);
    else if (message.type === 'presence' && !this.#isHost) this.#onPresence(line, message);
    else await line.take(message);
  }

  /** Does all that takes no time. Returns the lines that are to be rejected (PLAY-1, RELAY-3). */
  tend() {
    const { copy, header, stored } = this;
    const lines = [...this.lines];
    this.#clock.tick(this.#isSynced && (this.#isHost || lines.every(({ presence }) => presence.absent.length === 0)));
    if (!this.isFrozen && !this.isReunion) stored.seal();
    for (const line of lines) line.flush();
    if (this.isReunion) return [];

    if (header.atTable && !copy.coin.due && !this.#hasShownDigits) {
      this.#user.tell('check', { digits: copy.coin.checkDigits(header.id) }); // CHECK-1
      this.#hasShownDigits = true;
    }
    const { offence } = copy;
    const isRelayed = header.atTable || stored.seat === null;
    return offence ? lines.filter(({ seat }) => (isRelayed ? seat === offence.seat : seat !== 'spectator')) : [];
  }

  /** Whether nothing more is to be waited for. */
  get isOver() {
    const { copy } = this;
    if (this.isReunion) return false;
    if (copy.offence || this.stopped) return true;
    if (!this.#hasMet) return false;
    const isAlone = [...this.lines].every(({ seat }) => seat === 'spectator');
    if (copy.due) return copy.result !== null && isAlone;
    this.#completed ??= performance.now();
    const hasSeals = !this.header.atTable || copy.seals.size === copy.keys.length || isAlone;
    return (hasSeals && [...this.lines].every(({ isDone }) => isDone)) || since(this.#completed) > 10; // PLAY-3
  }

  // ── This seat's entries ──

  /** Makes the entry that is due, if it can. Returns whether it did. */
  async move() {
    const { copy, stored } = this;
    const { due, part } = copy;
    const again = !copy.offence && stored.journal.nextOn(copy); // Sending it again signs nothing.
    if (again) {
      await stored.takeEntry(again);
      return true;
    }
    if (copy.offence || this.isFrozen || this.isReunion || !this.#isSynced) return false;
    const history = 'the other side shows a different history';
    if (stored.journal.isLeftBy(copy)) return this.#stop(history);
    if (!part || due?.seat !== stored.seat) return false;
    if (!stored.maySign) return this.#stop(stored.journal.closed ? 'this match has been continued' : history);

    const [resignation] = copy.takesResignation ? copy.resignations.values() : [];
    if (resignation) {
      await stored.sign({ kind: 'resign', resignation }); // RESIGN-2
      return true;
    }
    if (due.kind === 'coin-open' && !(await stored.enter())) return this.#stop('the old match has moved on');
    const byClock = CHOICES.includes(due.kind) && !this.#user.isBot;
    if (byClock && !this.#clock.isUp) return false;
    const fields = await part.make(due.kind, [copy.id, copy.head, due.seat], stored.seed, byClock);
    await stored.sign({ kind: due.kind, ...fields, ext: byClock ? { by: 'clock' } : {} }); // CLOCK-1
    return true;
  }

  /** @param {string} why */
  #stop(why) {
    this.stopped = why;
    return false;
  }

  // ── Talk ──

  /** Signs a word, and sends it. @param {string} kind @param {Uint8Array} data */
  say(kind, data) {
    const { seat, home } = this.stored;
    if (seat === null) return;
    const word = signWord(this.copy, home.signer, { seat, counter: this.stored.nextCounter(), kind, data });
    if (this.words.takes(word)) for (const line of this.lines) this.#pass(word, line);
  }

  /** SAY-2, SAY-3 and WATCH-3: sends a word, unless it is not for that line. @param {Signed} word @param {Line} line */
  #pass(word, { seat, peer }) {
    if (this.#isHost ? word.seat === seat : word.seat !== this.stored.seat) return;
    if (seat === 'spectator') {
      if (STANDING.includes(word.kind)) peer.link.send('say', word);
    } else if (this.header.atTable || peer.features.includes('return')) {
      peer.link.send('say', word);
    } else if (word.kind === 'chat') {
      peer.link.send('chat', { seat: word.seat, text: Buffer.from(word.data).toString('utf8') });
    }
  }

  /** @param {Line} from @param {Message<'say'>} message */
  #onWord(from, { seat, counter, kind, data, signature }) {
    const word = { seat, counter, kind, data, signature };
    if ((this.#isHost && seat !== from.seat) || !this.words.takes(word)) return; // SAY-1
    if (this.#isHost) for (const line of this.lines) this.#pass(word, line);
    if (kind === 'chat') this.#user.tell('chat', { seat, text: Buffer.from(data).toString('utf8') });
    else if (STANDING.includes(kind)) this.#user.tell(kind, { seat });
  }

  /** @param {Line} from @param {Message<'chat'>} chat */
  #onChat(from, { seat, text }) {
    if (this.header.atTable || seat !== from.seat) return;
    if (this.words.allows(seat, true)) this.#user.tell('chat', { seat, text });
  }

  /** @param {Line} line @param {Message<'presence'>} presence */
  #onPresence(line, { absent, left, clockless, watchers }) {
    const known = (/** @type {number[]} */ seats) => seats.filter((seat) => seat < this.copy.keys.length);
    line.presence = { absent: known(absent), left: known(left), clockless: known(clockless), watchers };
    this.#user.tell('presence', line.presence);
  }
}
