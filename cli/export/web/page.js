"use strict";
// Every step is in the page already. This shows one, and hides the rest.
(() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const list = byId("moves");
  const moves = [...list.querySelectorAll("li")];
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  const last = moves.length - 1;
  const timed = [...document.querySelectorAll("[data-steps]")].map((element) => {
    const [from, to] = String(element.getAttribute("data-steps")).split(" ").map(Number);
    return { element, from, to, shown: !element.hasAttribute("data-hidden") };
  });
  let step = moves.findIndex((move) => move.hasAttribute("aria-current"));

  /** @param {number} wanted */
  function show(wanted) {
    moves[step].removeAttribute("aria-current");
    step = Math.max(0, Math.min(last, wanted));
    const move = moves[step];
    move.setAttribute("aria-current", "step");
    for (const part of timed) {
      const shown = part.from <= step && step <= part.to;
      if (shown !== part.shown) part.element.toggleAttribute("data-hidden", !shown);
      part.shown = shown;
    }
    byId("caption").textContent = move.textContent;
    byId("caption").className = move.className;
    byId("count").textContent = `${step + 1}/${moves.length}`;
    slider.valueAsNumber = step;
    for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", `${step === 0}`);
    for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", `${step === last}`);
    // Only the list scrolls. scrollIntoView would move the page as well.
    const below = move.offsetTop + move.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(move.offsetTop, Math.max(list.scrollTop, below));
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    first: () => show(0),
    back: () => show(step - 1),
    next: () => show(step + 1),
    last: () => show(last),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  list.addEventListener("click", (event) => {
    const move = /** @type {Element} */ (event.target).closest("li");
    if (move) show(moves.indexOf(move));
  });

  /** @type {Record<string, string>} */
  const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
  /** @type {Record<string, string>} */
  const listKeys = { ...keys, ArrowUp: "back", ArrowDown: "next" };
  document.addEventListener("keydown", (event) => {
    const action = (event.target === list ? listKeys : keys)[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[action]();
  });

  const SWIPE_PIXELS = 40;
  const position = byId("position");
  /** @type {Touch | null} */
  let touched = null;
  position.addEventListener("touchstart", (event) => {
    // Two fingers zoom, and one finger moves a page that is zoomed.
    const zoomed = window.visualViewport && window.visualViewport.scale > 1.05;
    touched = event.touches.length === 1 && !zoomed ? event.touches[0] : null;
  }, { passive: true });
  position.addEventListener("touchend", (event) => {
    if (!touched) return;
    const across = event.changedTouches[0].clientX - touched.clientX;
    const down = event.changedTouches[0].clientY - touched.clientY;
    touched = null;
    if (Math.abs(across) > Math.max(SWIPE_PIXELS, 2 * Math.abs(down))) {
      show(step - Math.sign(across));
    }
  });

  const letters = document.getElementById("letters");
  if (letters instanceof HTMLInputElement) {
    const letter = () => document.body.classList.toggle("lettered", letters.checked);
    letters.addEventListener("change", letter);
    letter();
  }
  byId("controls").hidden = false;
  byId("help").hidden = false;
  show(step);
})();
