"""A list of colours as people write one: in hex, or as red, green and blue from 0 to 255."""

import re

from toprench.cli.export.rgb import RGB, from_hex

_HEX = re.compile(r"#?([0-9a-fA-F]{6}|[0-9a-fA-F]{3})")
_NUMBER = re.compile(r"[0-9]{1,3}")
_COMMENT = re.compile(r"(?://|#(?:\s|$)|```).*")
# Brackets hold a row, as in rgb(255, 179, 186) and in JSON.
_BRACKET = re.compile(r"rgb\(|[()\[\]]", re.IGNORECASE)
_SEPARATOR = re.compile(r"""[\s,;"'\ufeff\u200b]+""")
# What a spreadsheet may have above its colours.
_HEADINGS = ("r g b", "red green blue", "rojo verde azul", "hex", "colour", "color")


class BadColour(Exception):
    """`text` is no colour. `problem` names the message, and `line` counts from 1."""

    def __init__(self, problem: str, text: str, line: int) -> None:
        super().__init__(problem, text, line)
        self.problem = problem
        self.text = text
        self.line = line


def looks_like_colours(text: str) -> bool:
    """Whether any of it could be part of a colour."""
    return any(_could_be_colour(cell) for _, row in _rows(text) for cell in row)


def is_only_colours(text: str) -> bool:
    return all(_could_be_colour(cell) for _, row in _rows(text) for cell in row)


def read_colours(text: str) -> tuple[RGB, ...]:
    """Raises `BadColour`.

    Three digits alone, such as 179, could be a number or short hex. They are hex only in a list
    that is all short hex, and shows that by a letter or a # somewhere.
    """
    rows = _rows(text)
    if rows and " ".join(rows[0][1]).lower() in _HEADINGS:
        del rows[0]
    cells = [cell for _, row in rows for cell in row]
    all_short = all(len(cell.removeprefix("#")) == 3 for cell in cells)
    digits_are_hex = all_short and not all(map(_NUMBER.fullmatch, cells))
    colours = []
    for line, row in rows:
        if digits_are_hex or not any(map(_NUMBER.fullmatch, row)):
            colours += [_from_hex(cell, line) for cell in row]
        else:
            colours.append(_from_numbers(row, line))
    return tuple(colours)


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """The cells of each row that has any, with the number of its line."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        for row in _BRACKET.split(_COMMENT.sub("", line)):
            if cells := [cell for cell in _SEPARATOR.split(row) if cell]:
                rows.append((number, cells))
    return rows


def _could_be_colour(cell: str) -> bool:
    return bool(_HEX.fullmatch(cell) or _NUMBER.fullmatch(cell))


def _from_hex(cell: str, line: int) -> RGB:
    if not _HEX.fullmatch(cell):
        raise BadColour("not-hex", cell, line)
    return from_hex(cell)


def _from_numbers(row: list[str], line: int) -> RGB:
    if len(row) != 3 or not all(_NUMBER.fullmatch(cell) and int(cell) < 256 for cell in row):
        raise BadColour("not-rgb", ",".join(row), line)
    red, green, blue = map(int, row)
    return red, green, blue
