"""The notebook as lines of text, its marks as they are typed, and the warnings of practice."""

import re
from collections.abc import Sequence

from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.text.colours import colour_name, read_colour
from toprench.cli.text.figures import write_number
from toprench.peer.analysis import Jotting, Notebook
from toprench.protocol.games.toprench import PLACES, Piece

_NAME_WIDTH = 10
_CELL_WIDTH = 4
_PLACE_NUMBERS = {str(place + 1): place for place in range(PLACES)}
_MOST_NUMBERS = 3


def notebook_lines(notebook: Notebook, words: Words) -> list[str]:
    """A row for each colour, and a column for each place."""
    numbers = "".join(f"{number:^{_CELL_WIDTH}}" for number in _PLACE_NUMBERS)
    lines = [f"{words('notebook.title'):{_NAME_WIDTH}}{numbers}"]
    for colour in range(PLACES):
        signs = (_sign(notebook.notes.get((place, colour)), words) for place in range(PLACES))
        cells = "".join(f"{sign:^{_CELL_WIDTH}}" for sign in signs)
        lines.append(f"{colour_name(colour, words):{_NAME_WIDTH}}{cells}")
    return [line.rstrip() for line in lines]


def _sign(note: Jotting | None, words: Words) -> str:
    if note is None:
        return "."
    if note.basis == "follows":
        return "-"
    sign = words("notebook.sure-sign") if note.mark == "sure" else "x"
    return f"({sign})" if note.basis == "own" else sign


def read_pieces(order: str, text: str, words: Words) -> list[Piece]:
    """What follows an order that marks: a place, and its colours. Raises `Refusal`."""
    place, *colours = re.sub(r"[,;|]", " ", text).split() or [""]
    if place not in _PLACE_NUMBERS or not colours:
        raise Refusal(words("notebook.how-to-mark", order=words(f"play.order.{order}")))
    pieces = [(_PLACE_NUMBERS[place], read_colour(colour, words)) for colour in colours]
    if order == "sure" and len(set(pieces)) > 1:
        raise Refusal(words("notebook.one-sure"))
    return pieces


def orders_left_text(count: int, words: Words) -> str:
    return words("notebook.left", count=count, orders=write_number(count, words))


def contradiction_text(numbers: Sequence[int], words: Words) -> str:
    listed = ", ".join(map(str, numbers[:_MOST_NUMBERS]))
    if len(numbers) > _MOST_NUMBERS:
        listed += "…"
    return words("notebook.against", count=len(numbers), numbers=listed)
