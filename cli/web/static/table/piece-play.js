// Playing Toprench: the guesses so far, and the pieces on a line or a circle.

import { classes, h } from "../dom.js";
import { drawing } from "../widgets.js";
import { Arrangement, PLACES } from "./arrangement.js";
import { drag } from "./drag.js";
import { Guesses } from "./guesses.js";
import { Notebook } from "./notebook.js";
import { tool } from "./table.js";

/** @import { Table } from "./table.js" */

export class PiecePlay {
  #pieces = new Arrangement();
  /** @type {any} */
  #choice = null;
  #hinted = 0;
  #isSending = false;
  /** What the program says of the pieces as they lie, or why it hinted at them. */
  #remark = "";
  #table;
  #guesses;
  #notebook;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#guesses = new Guesses(table);
    this.#notebook = new Notebook(table, (change) => this.#change(change));
    if (table.state.notebook?.last) this.#pieces.set(table.state.notebook.last);
  }

  follow() {
    const { choice, hint } = this.#table.state;
    if (choice?.asked !== this.#choice?.asked) {
      if (this.#choice?.isSecret && !choice?.isSecret) this.#pieces.clear();
      this.#choice = choice;
      this.#remark = "";
      this.#tell();
    }
    if (hint && hint.number !== this.#hinted) {
      this.#hinted = hint.number;
      this.#pieces.set(hint.places);
      this.#tell(hint.text);
    }
  }

  stage() {
    return this.#guesses.view();
  }

  notebook() {
    return this.#notebook.view();
  }

  controls() {
    const { state, label } = this.#table;
    const held = this.#pieces.isHeld && label("piece-how");
    const isAsBefore = state.choice && String(this.#pieces.places) === String(state.notebook.last);
    const standing = [isAsBefore && label("change-guess"), state.notebook.standing]
      .filter(Boolean)
      .join(" ");
    return [
      h("p.prompt", null, held || this.#remark || standing || state.choice?.prompt),
      h("div.arranger", { class: state.guesses.shape }, this.#places(), this.#tray()),
      h("div.actions", null, this.#buttons()),
    ];
  }

  /**
   * The digits are the colours, in the tray's order.
   * @param {string} key
   */
  press(key) {
    const { cursor, places } = this.#pieces;
    if (/^\d$/.test(key)) {
      this.#change((pieces) => pieces.tapColour((Number(key) + PLACES - 1) % PLACES));
    } else if (key === "Backspace") {
      const at = cursor ?? PLACES - 1;
      this.#change((pieces) => pieces.empty(places[at] === null ? Math.max(at - 1, 0) : at));
    } else if (key === "ArrowLeft" || key === "ArrowRight") {
      const at = ((cursor ?? 0) + (key === "ArrowLeft" ? PLACES - 1 : 1)) % PLACES;
      this.#change((pieces) => Object.assign(pieces, { cursor: at, isHeld: false }));
    } else {
      return false;
    }
    return true;
  }

  /** @param {(pieces: Arrangement) => unknown} change */
  #change(change) {
    const before = String(this.#pieces.places);
    change(this.#pieces);
    if (String(this.#pieces.places) !== before) this.#tell();
    this.#table.redraw();
  }

  /** A clock that runs out sends the guess as the program last heard of it. */
  #tell(remark = "") {
    const choice = this.#choice;
    const places = [...this.#pieces.places];
    this.#remark = remark;
    if (!choice || choice.isSecret) return;
    void this.#table.page.request({ do: "arrange", asked: choice.asked, places }).then((reply) => {
      const isNew = String(places) !== String(this.#table.state.notebook?.last);
      if (remark || typeof reply !== "string" || !isNew) return;
      if (choice !== this.#choice || String(places) !== String(this.#pieces.places)) return;
      this.#remark = reply;
      this.#table.redraw();
    });
  }

  #places() {
    const { state, label } = this.#table;
    const { places, cursor, isHeld } = this.#pieces;
    const buttons = places.map((colour, place) => {
      const piece = colour === null ? null : state.colours[colour];
      const props = {
        type: "button",
        "data-place": place,
        vars: { "--place": place },
        class: classes({ lifted: isHeld && place === cursor }),
        "aria-label": `${label("place")} ${place + 1}: ${piece?.name ?? label("empty")}`,
        "aria-pressed": place === cursor,
        onclick: () => this.#change((pieces) => pieces.tapPlace(place)),
        onpointerdown: (/** @type {PointerEvent} */ event) =>
          colour !== null && this.#drag(event, colour),
      };
      return h(
        "button.place",
        props,
        piece ? drawing(piece.drawing, { key: colour }) : h("b", null, place + 1),
      );
    });
    const zigzag = places.map((_, place) => `${38 + 33 * place},${place % 2}`).join(" ");
    const thread = { viewBox: "0 0 398 1", preserveAspectRatio: "none", "aria-hidden": true };
    return h(
      "div.places",
      null,
      h("svg.thread", thread, h("polyline", { points: zigzag })),
      buttons,
    );
  }

  #tray() {
    const { state, label } = this.#table;
    const { places, cursor } = this.#pieces;
    const buttons = state.colours.map((/** @type {any} */ piece, /** @type {number} */ colour) => {
      const isOut = cursor !== null && state.notebook.cells[colour][cursor]?.[0] === "out";
      const props = {
        type: "button",
        class: classes({ used: places.includes(colour), out: isOut }),
        "aria-label": piece.name,
        onclick: () => this.#change((pieces) => pieces.tapColour(colour)),
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#drag(event, colour),
      };
      return h("button.colour", props, drawing(piece.drawing));
    });
    return h("div.tray", { role: "group", "aria-label": label("pieces") }, buttons);
  }

  /**
   * A piece that is dropped on no place goes back to the tray.
   * @param {PointerEvent} event
   * @param {number} colour
   */
  #drag(event, colour) {
    const drop = (/** @type {number} */ x, /** @type {number} */ y) => {
      const place = document.elementFromPoint(x, y)?.closest(".place")?.getAttribute("data-place");
      this.#change((pieces) => {
        if (place) pieces.put(colour, Number(place));
        else if (pieces.places.includes(colour)) pieces.empty(pieces.places.indexOf(colour));
      });
    };
    drag(event, { drop });
  }

  #buttons() {
    const table = this.#table;
    const { label } = table;
    const { choice } = table.state;
    const { count, places } = this.#pieces;
    const isReady = choice && !this.#isSending && count >= (choice.isSecret ? PLACES : 1);
    const send = async () => {
      this.#isSending = true;
      const reply = table.commit(label("confirm"), {
        do: "pieces",
        asked: choice.asked,
        places: [...places],
      });
      table.redraw();
      await reply;
      this.#isSending = false;
      table.redraw();
    };
    const isOpen = table.sheet === "notebook";
    return [
      tool("shuffle", label("random"), () => this.#change((pieces) => pieces.randomise())),
      tool("close", label("clear"), () => this.#change((pieces) => pieces.clear()), {
        disabled: !count,
      }),
      !choice?.isSecret &&
        tool("notebook", label("notebook"), () => table.toggle("notebook"), {
          "aria-expanded": isOpen,
        }),
      choice?.mayHint &&
        tool("hint", label("hint"), () => table.page.send({ do: "hint", asked: choice.asked })),
      table.footButton(label("confirm"), send, { kind: "primary", disabled: !isReady }),
    ];
  }
}
