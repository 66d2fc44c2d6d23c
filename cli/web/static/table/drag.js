// Dragging a tile or a piece. A press that hardly moves is left to be a click.

const SLACK_PIXELS = 8;

/**
 * Follow the pointer that has gone down on a button, with a copy of its drawing.
 * @param {PointerEvent} down
 * @param {{start?: () => void, drop: (x: number, y: number) => void}} handlers
 */
export function drag(down, { start, drop }) {
  const picture = /** @type {Element} */ (down.currentTarget).querySelector("svg");
  if (!picture || !down.isPrimary || down.button !== 0) return;
  const ended = new AbortController();
  /** @type {HTMLElement | undefined} */
  let ghost;

  const move = (/** @type {PointerEvent} */ event) => {
    if (!ghost) {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (distance < SLACK_PIXELS) return;
      ghost = Object.assign(document.createElement("div"), { className: "ghost" });
      ghost.append(picture.cloneNode(true));
      document.body.append(ghost);
      start?.();
    }
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  };
  const end = (/** @type {PointerEvent} */ event) => {
    ended.abort();
    if (!ghost) return;
    ghost.remove();
    ignoreClick();
    if (event.type === "pointerup") drop(event.clientX, event.clientY);
  };
  addEventListener("pointermove", move, ended);
  addEventListener("pointerup", end, ended);
  addEventListener("pointercancel", end, ended);
}

/** The end of a drag with a mouse is also a click. */
export function ignoreClick() {
  const ignore = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", ignore, true);
  setTimeout(() => removeEventListener("click", ignore, true));
}
