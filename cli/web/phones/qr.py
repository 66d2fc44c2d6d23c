"""A link as a QR code, for a page or for a terminal."""

from functools import lru_cache
from itertools import zip_longest

import segno

# Whether the upper and the lower half of a character's cell are dark.
HalfBlocks = tuple[bool, bool]


def _code(link: str) -> segno.QRCode:
    # A screen has no stains to correct, and the smallest code fits a terminal of 24 rows.
    return segno.make_qr(link, error="L")


@lru_cache(maxsize=4)
def as_svg(link: str) -> str:
    return _code(link).svg_inline(dark="#000", light="#fff", omitsize=True, svgclass="qr")


@lru_cache(maxsize=4)
def as_modules(link: str) -> list[list[bool]]:
    """Whether each module is dark, with the light margin that a camera needs."""
    return [[bool(module) for module in row] for row in _code(link).matrix_iter()]


def as_half_blocks(link: str) -> list[list[HalfBlocks]]:
    """Two rows of modules to a row of text, which makes them about square."""
    rows = as_modules(link)
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    return [list(zip(upper, lower, strict=True)) for upper, lower in pairs]


def light_block(cell: HalfBlocks) -> str:
    """The character whose ink covers the light halves, for white on black."""
    upper, lower = cell
    return "█▀▄ "[2 * upper + lower]
