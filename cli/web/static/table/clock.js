// Time that the page counts by itself, from the program's last word.

import { classes, h } from "../dom.js";
import { icon } from "../icons.js";

// The last seconds of a clock, and the length from which a wait with no clock is shown.
const NEAR_END = 10;
const LONG_WAIT = 20;

/** @type {WeakMap<object, number>} */
const arrivals = new WeakMap();

/** @param {object} part */
export function secondsSince(part) {
  if (!arrivals.has(part)) arrivals.set(part, performance.now());
  return Math.floor((performance.now() - (arrivals.get(part) ?? 0)) / 1000);
}

/**
 * What the clock shows now, if anything.
 * @param {any} clock the part of that name
 */
export function reading(clock) {
  if (!clock) return null;
  const since = clock.isRunning ? secondsSince(clock) : 0;
  if (clock.left === undefined) {
    const seconds = clock.waited + since;
    return seconds < LONG_WAIT ? null : { seconds, isNearEnd: false };
  }
  const seconds = Math.max(clock.left - since, 0);
  return { seconds, isNearEnd: clock.isRunning && seconds <= Math.min(NEAR_END, clock.whole / 2) };
}

/** @param {any} clock */
export function clockFace(clock) {
  const now = reading(clock);
  if (!now) return null;
  const time = `${Math.floor(now.seconds / 60)}:${String(now.seconds % 60).padStart(2, "0")}`;
  const kinds = classes({ "near-end": now.isNearEnd, waited: clock.left === undefined });
  return h(
    "p.clock",
    { role: "timer", class: kinds },
    icon(clock.isRunning ? "clock" : "pause"),
    time,
  );
}
