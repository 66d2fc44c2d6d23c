"""Plays on a page as a person does: by looking at it, and tapping. It knows no game."""

import re
from itertools import count

# What to tap next, as a selector, "over" at the end of the match, or null while there is nothing.
NEXT_TAP = """() => {
  const first = (...selectors) => selectors.find((each) => document.querySelector(each));
  const ready = ".dock .primary:not([aria-disabled])";
  if (first(".match.over")) return "over";
  if (first(".match.between-games")) return first(ready);
  if (!first(".own-turn") || first(".dock [data-settling]")) return null;
  if (first(".arranger")) return ".arranger";
  if (first(".preview")) return first(ready);
  if (first(".spot")) return ".spot";
  if (first(".held.placeable:not([aria-disabled])")) return ".held.placeable";
  return first(ready, ".held:not(.idle, [aria-disabled], [aria-pressed=true])");
}"""


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True)


def next_tap(tab):
    return tab.wait_for_function(NEXT_TAP).json_value()


def tap_through(tab, arrange=None, stop=lambda taps: False):
    """Until the match is over. `arrange` makes a Toprench choice. Gives what was confirmed."""
    pressed = []
    for taps in count():
        target = next_tap(tab)
        if target == "over" or stop(taps):
            return pressed
        if target == ".arranger":
            arrange(tab)
            continue
        if "primary" in target:
            pressed.append(tab.locator(target).inner_text())
        tab.locator(target).first.tap()


def hide_secret(tab):
    button(tab, "Random").tap()
    button(tab, "Confirm").tap()
    tab.wait_for_function("() => !document.querySelector('.place .drawing')")


def guess(tab, colours):
    """Puts these colours on the first places, and waits for the guess to be in the list."""
    made = tab.locator(".guesser").first.locator("li").count()
    if tab.locator(".place .drawing").count():
        button(tab, "Clear").tap()
    for colour in colours:
        tab.locator(".colour").nth(colour).tap()
    button(tab, "Confirm").tap()
    tab.locator(".guesser").first.locator("li").nth(made).wait_for()


def is_hiding(tab):
    return bool(re.match("Hide", tab.locator("h1").inner_text()))
