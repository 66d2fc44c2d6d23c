// Which part of the table is in view. It follows the tiles, until a person pinches or moves it.

import { ignoreClick } from "./drag.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

// In the board's units, in which a tile's side is 100.
const NARROWEST = 220;
const GLIDE_MILLISECONDS = 220;
const SLACK_PIXELS = 8;

export class Camera {
  /** @type {Box | null} What a person has chosen to look at. */
  #chosen = null;
  /** @type {Box} */
  #fitted = { x: 0, y: 0, width: 1, height: 1 };
  /** @type {Box | null} */
  #shown = null;
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  #isMoving = false;
  #frame = 0;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  get isMoved() {
    return this.#chosen !== null;
  }

  refit() {
    this.#chosen = null;
    this.#fitted = { ...this.#fitted, width: 0 };
    this.#redraw();
  }

  /**
   * The props of the svg that it looks through.
   * @param {Box} fitted what holds all the tiles
   */
  props(fitted) {
    return {
      updated: (/** @type {SVGSVGElement} */ svg) => this.#follow(svg, fitted),
      onpointerdown: (/** @type {PointerEvent} */ event) => this.#press(event),
      onpointermove: (/** @type {PointerEvent} */ event) => this.#move(event),
      onpointerup: (/** @type {PointerEvent} */ event) => this.#release(event),
      onpointercancel: (/** @type {PointerEvent} */ event) => this.#release(event),
      onwheel: (/** @type {WheelEvent} */ event) => {
        event.preventDefault();
        const at = { x: event.clientX, y: event.clientY };
        this.#shift(svgOf(event), at, at, Math.exp(Math.sign(event.deltaY) / 8));
      },
    };
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Box} fitted
   */
  #follow(svg, fitted) {
    const isSame = viewBox(fitted) === viewBox(this.#fitted);
    const from = this.#shown;
    this.#fitted = fitted;
    if (!svg.hasAttribute("viewBox")) return this.#show(svg, this.#chosen ?? fitted);
    if (this.#chosen || isSame) return;
    if (!from || matchMedia("(prefers-reduced-motion)").matches) return this.#show(svg, fitted);
    const began = performance.now();
    const step = () => {
      const time = Math.min((performance.now() - began) / GLIDE_MILLISECONDS, 1);
      this.#show(svg, between(from, fitted, 1 - (1 - time) ** 2));
      if (time < 1) this.#frame = requestAnimationFrame(step);
    };
    step();
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Box} box
   */
  #show(svg, box) {
    cancelAnimationFrame(this.#frame);
    this.#shown = box;
    svg.setAttribute("viewBox", viewBox(box));
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.#isMoving = !event.isPrimary;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#fingers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || !event.buttons || (!this.#isMoving && apart(from, to) < SLACK_PIXELS)) return;
    this.#isMoving = true;
    svgOf(event).setPointerCapture(event.pointerId);
    const other = [...this.#fingers.values()].find((finger) => finger !== from);
    this.#fingers.set(event.pointerId, to);
    if (!other) return this.#shift(svgOf(event), from, to, 1);
    const scale = apart(from, other) / Math.max(apart(to, other), 1);
    this.#shift(svgOf(event), middle(from, other), middle(to, other), scale);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (this.#fingers.delete(event.pointerId) && this.#isMoving) ignoreClick();
  }

  /**
   * Bring what is under one point of the screen to another, in a view `scale` times as wide.
   * @param {SVGSVGElement} svg
   * @param {Point} from
   * @param {Point} to
   * @param {number} scale
   */
  #shift(svg, from, to, scale) {
    const box = this.#shown;
    const fitted = this.#fitted;
    const toBoard = svg.getScreenCTM()?.inverse();
    if (!box || !toBoard) return;
    const [held, target] = [from, to].map((point) =>
      DOMPoint.fromPoint(point).matrixTransform(toBoard),
    );
    if (!held || !target) return;
    const width = clamp(box.width * scale, NARROWEST, 1.5 * fitted.width);
    const by = width / box.width;
    const height = box.height * by;
    // The middle of the view stays over the tiles.
    const x = clamp(
      held.x + (box.x - target.x) * by + width / 2,
      fitted.x,
      fitted.x + fitted.width,
    );
    const y = clamp(
      held.y + (box.y - target.y) * by + height / 2,
      fitted.y,
      fitted.y + fitted.height,
    );
    const wasMoved = this.isMoved;
    this.#chosen = { x: x - width / 2, y: y - height / 2, width, height };
    this.#show(svg, this.#chosen);
    if (!wasMoved) this.#redraw();
  }
}

/** @param {Box} box */
export function viewBox({ x, y, width, height }) {
  return [x, y, width, height].map((number) => number.toFixed(1)).join(" ");
}

/**
 * @param {Box} from
 * @param {Box} to
 * @param {number} share
 */
function between(from, to, share) {
  const mix = (/** @type {keyof Box} */ name) => from[name] + (to[name] - from[name]) * share;
  return { x: mix("x"), y: mix("y"), width: mix("width"), height: mix("height") };
}

/** @type {(event: Event) => SVGSVGElement} */
const svgOf = (event) => /** @type {any} */ (event.currentTarget);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(one: Point, other: Point) => number} */
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(one: Point, other: Point) => Point} */
const middle = (one, other) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
