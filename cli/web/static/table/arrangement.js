// Toprench's pieces as they are being arranged, for a secret or for a guess.

/** @typedef {(number | null)[]} Places */

export const PLACES = 10;

export class Arrangement {
  /** @type {Places} The colour on each place. */
  places = Array(PLACES).fill(null);
  /** @type {number | null} The place that the next colour goes to. */
  cursor = 0;
  /** Whether the piece under the cursor has been picked up, to be swapped. */
  isHeld = false;

  get count() {
    return this.places.filter((colour) => colour !== null).length;
  }

  /** @param {Places} places */
  set(places) {
    this.places = [...places];
    this.#moveOn(-1);
  }

  clear() {
    this.set(Array(PLACES).fill(null));
  }

  /**
   * A colour that is on another place changes places with what is here.
   * @param {number} colour
   * @param {number} place
   */
  put(colour, place) {
    const from = this.places.indexOf(colour);
    if (from >= 0) this.places[from] = this.places[place] ?? null;
    this.places[place] = colour;
    this.#moveOn(place);
  }

  /** @param {number} place */
  empty(place) {
    this.places[place] = null;
    this.cursor = place;
    this.isHeld = false;
  }

  /** @param {number} colour With no place to go to, it is picked up where it lies. */
  tapColour(colour) {
    if (this.cursor === null) this.tapPlace(this.places.indexOf(colour));
    else this.put(colour, this.cursor);
  }

  /** @param {number} place */
  tapPlace(place) {
    const held = this.isHeld && this.cursor !== null ? (this.places[this.cursor] ?? null) : null;
    if (held === null) {
      this.cursor = place;
      this.isHeld = this.places[place] !== null;
    } else if (place === this.cursor) {
      this.empty(place);
    } else {
      this.put(held, place);
    }
  }

  /** Fill the empty places at random. If there are none, shuffle all. */
  randomise() {
    if (this.count === PLACES) this.clear();
    const spare = [...this.places.keys()].filter((colour) => !this.places.includes(colour));
    this.set(
      this.places.map((colour) => colour ?? spare.splice(below(spare.length), 1)[0] ?? null),
    );
  }

  /** @param {number} place The cursor goes to the first empty place after this one. */
  #moveOn(place) {
    const after = this.places.indexOf(null, place + 1);
    const next = after >= 0 ? after : this.places.indexOf(null);
    this.cursor = next >= 0 ? next : null;
    this.isHeld = false;
  }
}

/**
 * A whole number that nobody can foresee, since it may be part of a secret.
 * @param {number} limit
 */
function below(limit) {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % limit;
}
