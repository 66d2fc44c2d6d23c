/** A page's link to the computer: its state comes by long polling, and its orders go in turn. */

import { GUNZIPS } from "./messages.js";
import { LinkGone, openChannel, TooLarge } from "./sealing.js";
import { keepToken, recognisedToken } from "./tokens.js";

/** @import { Channel } from "./sealing.js" */

/**
 * @typedef {object} LinkStatus
 * @property {"linked" | "lost" | "refused" | "dismissed"} state Only the last is for good: the
 *   link keeps trying while it is lost, and while it is refused unless its code was wrong.
 * @property {string} message what to tell the person, in their language
 * @property {boolean} [takesCode] whether nine digits, put in `location.hash`, could let them in
 * @property {{field: string, go: string}} [codeForm] the labels of a form that asks for them
 *
 * @typedef {object} Listeners
 * @property {(parts: Record<string, any>, changed: string[]) => void} onState Is given every
 *   part. One that has not changed is the same object as before.
 * @property {(status: LinkStatus) => void} onLink
 *
 * @typedef {object} Link
 * @property {(order: object) => Promise<any>} send Gives the page's reply, which is a `File` for
 *   a download. Throws a `Refusal`.
 */

const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 3000;
// One failed request is no news: a phone that wakes always has one.
const FAILURES_UNTIL_LOST = 2;
const ORDER_TRIES = 4;
const CODE = /^\d{9}$/;

/** An order was not carried out. The message says why, in the person's language. */
export class Refusal extends Error {}

/**
 * @param {Listeners} listeners
 * @returns {Link}
 */
export function openLink(listeners) {
  const link = new PollingLink(listeners);
  link.run();
  return { send: (order) => link.send(order) };
}

/**
 * Hands a download to the browser.
 * @param {File} file
 */
export function saveFile(file) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(file);
  anchor.download = file.name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
}

/** What lasts from being let in until the computer forgets the link. */
class Session {
  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.seen = 0;
    this.orders = 0;
  }
}

class PollingLink {
  /** @param {Listeners} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    /** @type {Session | null} */
    this.session = null;
    /** @type {Record<string, any>} */
    this.parts = {};
    /** @type {LinkStatus | null} */
    this.status = null;
    this.sentences = { lost: "", unsent: "" };
    this.fragment = takeFragment();
    this.failures = 0;
    /** Aborting it ends the present poll or pause. */
    this.waiting = new AbortController();
    /** @type {Promise<unknown>} */
    this.lastOrder = Promise.resolve();
    document.addEventListener("visibilitychange", () => this.waiting.abort());
    addEventListener("online", () => this.waiting.abort());
    // Opening another link to the same address loads nothing by itself.
    addEventListener("hashchange", () => location.reload());
  }

  async run() {
    while (this.status?.state !== "dismissed") {
      this.waiting = new AbortController();
      try {
        await (this.session ? this.poll(this.session) : this.enter());
        this.failures = 0;
      } catch (error) {
        if (error instanceof LinkGone && this.session) this.session = null;
        else if (!this.waiting.signal.aborted) await this.recover();
      }
    }
  }

  async recover() {
    if (++this.failures < FAILURES_UNTIL_LOST) return;
    this.report({ state: "lost", message: this.sentences.lost });
    // The next poll is answered at once, which shows that the computer is back.
    if (this.session) this.session.seen = -1;
    await pause(RETRY_MS, this.waiting.signal);
  }

  async enter() {
    const channel = await openChannel();
    const request = {
      type: "enter",
      fragment: this.fragment,
      token: await recognisedToken(channel, CODE.test(this.fragment)),
      languages: navigator.languages.slice(0, 16),
      gunzips: GUNZIPS,
    };
    // A secret works once, so an answer that was lost is asked for again on the same link.
    const answer = await channel.ask(request).catch(() => channel.ask(request));
    keepToken(answer.token);
    document.documentElement.lang = answer.language;
    if (answer.refused === undefined) {
      if (!CODE.test(this.fragment)) this.fragment = "";
      this.sentences = { lost: answer.lost, unsent: answer.unsent };
      this.session = new Session(channel);
      return;
    }
    const { refused: message, takes_code: takesCode, code_form: codeForm } = answer;
    this.report({ state: "refused", message, takesCode, codeForm });
    // Trying it again would shut this address out. Another code reloads the page.
    if (answer.wrong_code) await new Promise(() => {});
    await pause(REFUSED_RETRY_MS, this.waiting.signal);
  }

  /** @param {Session} session */
  async poll(session) {
    const request = { type: "poll", seen: session.seen, visible: !document.hidden };
    const answer = await session.channel.ask(request, this.waiting.signal);
    keepToken(answer.token);
    if (answer.dismissed !== undefined) {
      this.session = null;
      this.report({ state: "dismissed", message: answer.dismissed });
      return;
    }
    this.report({ state: "linked", message: "" });
    if (answer.parts) {
      const known = { ...this.parts, ...answer.parts };
      /** @type {string[]} */
      const names = answer.names;
      const parts = Object.fromEntries(names.map((name) => [name, known[name]]));
      this.parts = parts;
      session.seen = answer.version;
      // A fault in the drawing is then the browser's to report, and is not taken for the link's.
      queueMicrotask(() => this.listeners.onState(parts, Object.keys(answer.parts)));
    }
  }

  /** @param {object} order */
  send(order) {
    const session = this.status?.state === "linked" ? this.session : null;
    const reply = this.lastOrder.then(() => this.deliver(session, order));
    this.lastOrder = reply.catch(() => {});
    return reply;
  }

  /**
   * An order belongs to the session in which it was given. A later one may show something else.
   * @param {Session | null} session
   * @param {object} order
   */
  async deliver(session, order) {
    let failures = 0;
    while (session && session === this.session) {
      const request = { type: "order", number: session.orders + 1, order };
      const answer = await session.channel.ask(request).catch((error) => ({ error }));
      if ("error" in answer) {
        if (answer.error instanceof TooLarge) break;
        const isHopeless = answer.error instanceof LinkGone || ++failures === ORDER_TRIES;
        if (isHopeless) this.startAgain(session);
        else await pause((failures - 1) * RETRY_MS);
      } else if (!answer.working) {
        session.orders++;
        keepToken(answer.token);
        if (answer.refused !== undefined) throw new Refusal(answer.refused);
        if (answer.name) return new File([answer.file], answer.name, { type: answer.type });
        return answer.reply;
      }
    }
    throw new Refusal(this.sentences.unsent);
  }

  /**
   * Nobody knows whether the last order arrived, so its number can be neither used nor skipped.
   * @param {Session} session
   */
  startAgain(session) {
    if (session !== this.session) return;
    this.session = null;
    this.waiting.abort();
  }

  /** @param {LinkStatus} status */
  report(status) {
    if (status.state === this.status?.state && status.message === this.status.message) return;
    this.status = status;
    queueMicrotask(() => this.listeners.onLink(status));
  }
}

/** What follows "#". A code stays there for the next load. A secret is kept out of sight. */
function takeFragment() {
  const fragment = location.hash.slice(1, 100);
  const digits = fragment.replace(/%20|[-.]/g, "");
  if (CODE.test(digits)) return digits;
  history.replaceState(null, "", location.pathname);
  return fragment;
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] ends the pause early
 */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}
