// What calls for attention as the state changes: sounds, passing words, and the screen reader.

import { announce, toast } from "../widgets.js";
import { preferences } from "./preferences.js";

/** @import { State } from "../shell.js" */

// Someone who has touched the page this recently needs no call.
const ATTENTIVE_MILLISECONDS = 3000;

let touchedAt = -Infinity;
/** @type {AudioContext | undefined} */
let audio;

for (const type of ["pointerup", "keydown"]) {
  addEventListener(type, () => (touchedAt = performance.now()), true);
}
// A browser lets a page make sound only from a tap on. It is slow, and so is kept out of a move.
addEventListener("click", () => setTimeout(wakeAudio, 300), true);

function wakeAudio() {
  if (!preferences.sound || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
}

/**
 * @param {State} old
 * @param {State} state
 * @param {boolean} isChatOpen
 */
export function alertTo(old, state, isChatOpen) {
  if (state.note && state.note[0] !== old.note?.[0]) toast(state.note[1], { grave: state.note[2] });
  const told = state.story?.count - old.story?.count;
  for (const line of told > 0 ? state.story.lines.slice(-told) : []) {
    announce([line.text, ...(line.tiles ?? [])].join(" "));
  }
  const [name, text, isOwn] = state.chat?.said.at(-1) ?? [];
  if (state.chat?.count > (old.chat?.count ?? 0) && !isOwn && !isChatOpen)
    toast(`${name}: ${text}`);
  const isTurn = state.turn?.isOwn && !old.turn?.isOwn;
  if (isTurn) announce(state.turn.text);
  if (state.finale && !old.finale) announce(state.finale.headline);
  const isAsked = (state.question && !old.question) || (state.offer && !old.offer);
  if (!state.isWatcher && (isTurn || isAsked)) call();
}

/** Two soft notes and a buzz. */
export function call() {
  if (!preferences.sound || performance.now() - touchedAt < ATTENTIVE_MILLISECONDS) return;
  if (touchedAt > 0) navigator.vibrate?.(120);
  if (audio?.state !== "running") return;
  for (const [delay, pitch] of /** @type {const} */ ([
    [0, 660],
    [0.12, 880],
  ])) {
    const start = audio.currentTime + delay;
    const note = new OscillatorNode(audio, { frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}
