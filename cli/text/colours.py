"""Toprench secrets and guesses, as people type and read them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from toprench.cli.errors import Refusal
from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words
from toprench.protocol.games.toprench import GOLD, PLACES, Guess, Secret
from toprench.protocol.text import clean_text

_INDIGO = 5
_OTHER_NAMES = {
    "oro": GOLD,
    "ultravioleta": GOLD,
    "ultraviolet": GOLD,
    "morado": _INDIGO,
    "purple": _INDIGO,
}
_EMPTY = re.compile(r"-+|[_.·]")


def colour_name(colour: int, words: Words) -> str:
    return words(f"names.colour.{colour}")


def colour_short(colour: int | None, words: Words) -> str:
    return "-" if colour is None else words(f"names.short.{colour}")


def write_places(places: Sequence[int | None], words: Words) -> str:
    """A line that can be typed back."""
    return " ".join(colour_short(colour, words) for colour in places)


@cache
def _vocabulary() -> tuple[dict[str, int], dict[str, int]]:
    """The names, which may be cut short, and the abbreviations and numbers, which may not."""
    pairs = [(colour, Words(language)) for language in LANGUAGES for colour in range(PLACES)]
    names = {colour_name(colour, words): colour for colour, words in pairs} | _OTHER_NAMES
    exact = {fold(colour_short(colour, words)): colour for colour, words in pairs}
    exact |= {fold(name): colour for name, colour in names.items()}
    return names, exact | {str(colour): colour for colour in range(PLACES)}


def read_colour(word: str, words: Words) -> int:
    names, exact = _vocabulary()
    if fold(word) in exact:
        return exact[fold(word)]
    meanings: dict[int, str] = {}
    for name, colour in names.items():
        if fold(name).startswith(fold(word)):
            own = colour_name(colour, words)
            named = own if fold(own).startswith(fold(word)) else f"{name} ({own})"
            meanings.setdefault(colour, named)
    if len(meanings) == 1:
        return next(iter(meanings))
    typed = clean_text(word, 40)
    if meanings:
        either = words("play.or").join(meanings.values())
        raise Refusal(words("play.ambiguous-colour", word=typed, colours=either))
    every = ", ".join(colour_name(colour, words) for colour in range(PLACES))
    raise Refusal(words("play.unknown-colour", word=typed, colours=every))


def read_places(line: str, words: Words) -> tuple[int | None, ...]:
    """Give it the line unstripped: a spreadsheet's row may begin with an empty cell."""
    # Each separator closes a place, so nothing after the last one is no place.
    line = unicodedata.normalize("NFKC", line)
    cells = re.split("[|,;]", line) if re.search("[|,;]", line) else line.split("\t")
    *closed, rest = (fold(cell).split() for cell in cells)
    typed = [word for part in closed for word in part or ["-"]] + rest
    places = [None if _EMPTY.fullmatch(word) else read_colour(word, words) for word in typed]
    colours = [colour for colour in places if colour is not None]
    for colour in colours:
        if colours.count(colour) > 1:
            raise Refusal(words("play.colour-twice", colour=colour_name(colour, words)))
    if len(colours) == PLACES:
        return tuple(colours)
    if len(places) > PLACES:
        raise Refusal(words("play.too-many-places", count=len(places)))
    return (*places, *[None] * (PLACES - len(places)))


def read_secret(line: str, words: Words) -> Secret:
    places = read_places(line, words)
    if missing := [colour_name(colour, words) for colour in range(PLACES) if colour not in places]:
        raise Refusal(words("play.secret-incomplete", colours=", ".join(missing)))
    return Secret(tuple(colour for colour in places if colour is not None))


def read_guess(line: str, words: Words) -> Guess:
    places = read_places(line, words)
    if set(places) == {None}:
        raise Refusal(words("play.guess-empty"))
    return Guess(places)
