"""What this terminal can show, and the styles that suit it.

With colour, the client paints its own background, so a light terminal and a dark one look alike.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import dist
from typing import Self

from toprench.cli.colour_depth import colour_depth
from toprench.cli.environment import locale_is_utf8, to_ascii
from toprench.cli.export.palette import TOPRENCH_COLOURS
from toprench.cli.export.rgb import RGB, WHITE, ink, oklab, to_hex

_PLAIN_SYMBOLS = str.maketrans(
    dict(zip("─│╭╮╰╯╱╲▔█░←→↑↓◀▶▲▼●◆◇✓✗★·", "-|++++/\\-#:<>^v<>^v**o+x*.", strict=True))
    | {"…": "..."}
)

# Each role with 256 colours or more, with 16, and with none.
_ROLES = {
    "ground": ("bg:#1c1c1c #dadada", "bg:ansiblack ansigray", ""),
    "felt": ("bg:#262626", "bg:ansiblack", ""),
    "raised": ("bg:#444444", "bg:ansiblack", ""),
    "bar": ("bg:#303030 #dadada", "bg:ansiblue ansiwhite", "reverse"),
    "dialog": ("bg:#303030 #eeeeee", "bg:ansiblack ansiwhite", ""),
    "strong": ("#ffffff bold", "ansiwhite bold", "bold"),
    "quiet": ("#9e9e9e", "ansigray", ""),
    "faint": ("#585858", "ansibrightblack", ""),
    "grid": ("#444444", "ansibrightblack", ""),
    "accent": ("#ffd75f bold", "ansibrightyellow bold", "bold"),
    "good": ("#87d787", "ansibrightgreen", ""),
    "bad": ("#ff8787 bold", "ansibrightred bold", "bold"),
    "chat": ("#87d7ff", "ansibrightcyan", ""),
    "lit": ("#5fffff bold", "ansibrightcyan bold", "bold"),
    "spotlit": ("bg:#5fffff #1c1c1c", "bg:ansibrightcyan ansiblack", "reverse"),
    "spent": ("bg:#303030 #8a8a8a", "bg:ansiblack ansibrightblack", "strike"),
    "chosen": ("bg:#ffd75f #1c1c1c bold", "bg:ansibrightyellow ansiblack", "reverse bold"),
    "alarm": ("bg:#af0000 #ffffff bold", "bg:ansired ansiwhite bold", "reverse bold"),
}

# As xterm shows them. Black is the table's.
_ANSI: dict[str, RGB] = {
    "ansired": (205, 0, 0),
    "ansigreen": (0, 170, 0),
    "ansiyellow": (190, 150, 0),
    "ansiblue": (0, 0, 238),
    "ansimagenta": (190, 0, 190),
    "ansicyan": (0, 170, 170),
    "ansigray": (210, 210, 210),
    "ansibrightblack": (110, 110, 110),
    "ansibrightred": (255, 85, 85),
    "ansibrightgreen": (85, 255, 85),
    "ansibrightyellow": (255, 255, 85),
    "ansibrightblue": (92, 92, 255),
    "ansibrightmagenta": (255, 85, 255),
    "ansibrightcyan": (85, 255, 255),
    "ansiwhite": WHITE,
}
# These colours have names, which the nearest match would not honour.
_ANSI_PIECES = "red brightred brightyellow green brightblue blue magenta brightblack white yellow"


@dataclass(frozen=True)
class Paint:
    """A colour, and the colour of a letter on it."""

    fill: str
    ink: str

    @property
    def label(self) -> str:
        return f"bg:{self.fill} fg:{self.ink}"


@dataclass(frozen=True)
class Theme:
    """What a terminal can show.

    `depth` is the bits of colour: 1, 4, 8 or 24. `symbols` says that the font has blocks and
    arrows.
    """

    depth: int = 24
    utf8: bool = True
    symbols: bool = True

    @classmethod
    def detect(cls) -> Self:
        utf8 = locale_is_utf8()
        return cls(colour_depth(), utf8, symbols=utf8 and os.environ.get("TERM") != "linux")

    @property
    def coloured(self) -> bool:
        return self.depth > 1

    def style(self, style: str) -> str:
        """A role's style. Anything else is taken to be a style already."""
        if style not in _ROLES:
            return style
        many_colours, sixteen_colours, no_colour = _ROLES[style]
        if self.depth >= 8:
            return many_colours
        return sixteen_colours if self.coloured else no_colour

    def text(self, text: str) -> str:
        """The nearest text that this terminal can show."""
        if text.isascii():
            return text
        if not self.symbols:
            text = text.translate(_PLAIN_SYMBOLS)
        return text if self.utf8 else to_ascii(text)

    def paints(self, colours: Sequence[RGB]) -> tuple[Paint, ...]:
        """A different paint for each colour, however few the terminal has."""
        return _paints(tuple(colours), self.depth)


@cache
def _paints(colours: tuple[RGB, ...], depth: int) -> tuple[Paint, ...]:
    if depth == 24:
        return tuple(map(_paint, colours))
    if depth == 8:
        levels = (0, 95, 135, 175, 215, 255)
        cube = [(r, g, b) for r, g, b in product(levels, repeat=3)]
        return tuple(_paint(cube[at]) for at in _nearest(colours, cube))
    if colours == TOPRENCH_COLOURS:
        names = [f"ansi{name}" for name in _ANSI_PIECES.split()]
    else:
        names = [list(_ANSI)[at] for at in _nearest(colours, list(_ANSI.values()))]
    inks = ("ansiwhite" if ink(_ANSI[name]) == WHITE else "ansiblack" for name in names)
    return tuple(Paint(name, on) for name, on in zip(names, inks, strict=True))


def _paint(colour: RGB) -> Paint:
    return Paint(to_hex(colour), to_hex(ink(colour)))


def _nearest(wanted: Sequence[RGB], offered: Sequence[RGB]) -> list[int]:
    """The closest pairs first, with no offered colour used twice."""
    points = [oklab(colour) for colour in offered]
    pairs = sorted(
        (dist(point, other), at, offer)
        for at, point in enumerate(map(oklab, wanted))
        for offer, other in enumerate(points)
    )
    found: dict[int, int] = {}
    for _, at, offer in pairs:
        if at not in found and offer not in found.values():
            found[at] = offer
    return [found[at] for at in range(len(wanted))]
