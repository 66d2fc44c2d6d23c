// The phones on a table's page: the QR code, and for the owner the guests and their questions.

import { h } from "../dom.js";
import { button, dialog, drawing, field, form, iconButton, toast } from "../widgets.js";
import { setWatching } from "./watching.js";

/** @typedef {import("../shell.js").Page} Page */
/** @typedef {Record<string, any>} Part The part `phones`, from cli/web/phones/panel.py. */

document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: "phones/style.css" }),
);

/** @type {number | undefined} */
let newsTold;
/** The guest whose removal is being asked about. */
let removing = "";

/**
 * @param {Page} page
 * @param {Part} part
 */
export function panel(page, part) {
  if (part.owner) return h("div.stack.phones", null, ownersControls(page, part));
  const sit = () => {
    setWatching(false);
    void page.send({ do: "phones-sit" });
  };
  return h(
    "div.stack.phones",
    null,
    part.link && part.has_free_seat && invitation(part),
    part.can_sit && button(part.labels.play, sit, { kind: "quiet", icon: "phone" }),
  );
}

/**
 * What needs the owner, whatever else is on the screen.
 * @param {Page} page
 * @param {Part} part
 */
export function overlay(page, part) {
  if (!part.owner) return null;
  const number = part.news?.number ?? 0;
  if (newsTold !== undefined && number > newsTold) toast(part.news.text);
  newsTold = Math.max(number, newsTold ?? 0);
  return [privateLink(page, part), removal(page, part), claim(page, part)];
}

/**
 * @param {Page} page
 * @param {string} name
 */
function order(page, name, what = "") {
  return () => page.send({ do: `phones-${name}`, what });
}

/**
 * @param {{url: string, svg: string}} link
 * @param {string} label
 */
function code({ url, svg }, label) {
  const [address, digits] = url.split("#");
  return [
    drawing(svg, { class: "phones-code", role: "img", "aria-label": label }),
    h("p.phones-link", null, address, h("wbr"), h("b", null, `#${digits}`)),
  ];
}

/** @param {Part} part */
function invitation({ link, labels }) {
  return h("div.stack.tight", null, h("p", null, labels.scan), code(link, labels.qr));
}

/**
 * @param {Page} page
 * @param {Part} part
 */
function ownersControls(page, part) {
  const { labels } = part;
  if (!part.link) return part.can_serve && button(labels.serve, order(page, "serve"), { icon: "phone" });
  const giveCode = (/** @type {any} */ values) => order(page, "join-code", values.code)();
  return [
    part.needs_code &&
      form(
        giveCode,
        { class: "stack tight callout" },
        h("p", null, part.needs_code),
        field(labels["join-code"], { name: "code", inputmode: "numeric" }),
        button(labels["give-code"], null),
      ),
    invitation(part),
    part.is_local_only && h("p.callout.grave", null, part.causes),
    part.guests.length > 0 &&
      h("ul.list", null, part.guests.map((/** @type {any} */ each) => guest(page, labels, each))),
    !part.is_local_only &&
      h(
        "details",
        null,
        h("summary", null, labels.unreachable),
        h("p.note", null, part.causes),
        part.has_more_addresses && button(labels["next-address"], order(page, "next-address")),
      ),
    part.is_moved
      ? button(labels["take-back"], order(page, "take-back"))
      : part.can_move && button(labels["move-seat"], order(page, "move-seat"), { icon: "phone" }),
  ];
}

/**
 * @param {Page} page
 * @param {Record<string, string>} labels
 * @param {any} guest
 */
function guest(page, labels, { seat, name, standing, can_bot, ask_remove }) {
  return h(
    "li",
    { key: seat },
    h("span.grow", null, name, h("small.note", null, standing)),
    can_bot && iconButton("bot", `${labels.bot}: ${name}`, order(page, "bot", seat)),
    ask_remove && iconButton("close", `${labels.remove}: ${name}`, () => askToRemove(page, seat)),
  );
}

/**
 * @param {Page} page
 * @param {string} seat
 */
function askToRemove(page, seat) {
  removing = seat;
  page.redraw();
}

/**
 * @param {Page} page
 * @param {Part} part
 */
function removal(page, { guests, labels }) {
  const { seat, ask_remove } = guests?.find((/** @type {any} */ each) => each.seat === removing) ?? {};
  const onclose = () => askToRemove(page, "");
  const remove = () => order(page, "remove", seat)().then(onclose);
  return (
    ask_remove &&
    dialog(
      { key: "phones-removal", title: labels.title, onclose, closeLabel: labels.close },
      h("p", null, ask_remove),
      h("div.buttons", null, button(labels.cancel, onclose), button(labels.remove, remove, { kind: "danger" })),
    )
  );
}

/**
 * @param {Page} page
 * @param {Part} part
 */
function privateLink(page, part) {
  const { labels } = part;
  const onclose = order(page, "hide-private");
  return (
    part.private &&
    dialog(
      { key: "phones-private", title: labels["move-seat"], onclose, closeLabel: labels.close },
      h("div.stack.phones", null, h("p", null, labels.private), code(part.private, labels.qr)),
    )
  );
}

/**
 * @param {Page} page
 * @param {Part} part
 */
function claim(page, { claims, labels }) {
  if (!claims?.length) return null;
  const { digits, text } = claims[0];
  return dialog(
    { key: `phones-claim-${digits}`, title: labels.title },
    h("p", null, text),
    h("p.four-digits", null, digits),
    h(
      "div.buttons",
      null,
      button(labels["other-digits"], order(page, "refuse", digits)),
      button(labels["same-digits"], order(page, "grant", digits), { kind: "primary" }),
    ),
  );
}
