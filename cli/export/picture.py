"""A picture as a list of shapes, which can then be written as SVG or PDF."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from toprench.cli.export.canvas import Font, Pen
from toprench.cli.export.geometry import Box, Spot
from toprench.cli.export.rgb import RGB
from toprench.protocol.text import clean_text

PAPER: RGB = (250, 247, 240)
FAINT: RGB = (224, 216, 202)
# How far a line of text has its baseline below its middle, as a share of its size.
BASELINE = 0.36

_MOST_TEXT = 2000


class Polygon(NamedTuple):
    points: Sequence[Spot]
    fill: RGB | None
    pen: Pen | None


class Strokes(NamedTuple):
    segments: Sequence[tuple[Spot, Spot]]
    pen: Pen


class Disc(NamedTuple):
    centre: Spot
    radius: float
    fill: RGB | None
    pen: Pen | None


class RoundedBox(NamedTuple):
    box: Box
    radius: float
    fill: RGB | None
    pen: Pen | None


class Lettering(NamedTuple):
    at: Spot
    text: str
    font: Font


Drawn = Polygon | Strokes | Disc | RoundedBox | Lettering


def text_width(text: str, font: Font) -> float:
    """A generous estimate: the viewer chooses the typeface."""

    def ems(char: str) -> float:
        if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%":
            return 1.05
        return 0.36 if char in " .,:;'!|ijlftr" else 0.76 if char.isupper() else 0.63

    return sum(map(ems, text)) * font.size * (1.1 if font.bold else 1)


class Picture:
    """A `Canvas` on `PAPER`. `y` is how far down it has been filled, and the picture ends there."""

    def __init__(self, width: float, title: str = "") -> None:
        self.width = width
        self.y = 0.0
        self.title = clean_text(title, _MOST_TEXT)
        self.shapes: list[Drawn] = []

    def polygon(self, points: Sequence[Spot], fill: RGB | None, pen: Pen | None = None) -> None:
        self.shapes.append(Polygon(points, fill, pen))

    def lines(self, segments: Iterable[tuple[Spot, Spot]], pen: Pen) -> None:
        if listed := list(segments):
            self.shapes.append(Strokes(listed, pen))

    def circle(self, centre: Spot, radius: float, fill: RGB | None, pen: Pen | None) -> None:
        self.shapes.append(Disc(centre, radius, fill, pen))

    def box(self, box: Box, fill: RGB | None, pen: Pen | None, radius: float = 6) -> None:
        self.shapes.append(RoundedBox(box, radius, fill, pen))

    def text(self, at: Spot, text: str, font: Font) -> None:
        self.shapes.append(Lettering(at, clean_text(text, _MOST_TEXT), font))

    def fitted(self, at: Spot, text: str, font: Font, width: float) -> None:
        """A line of text, made smaller if it would be wider than `width`."""
        shrink = min(1, width / max(text_width(text, font), 1))
        self.text(at, text, font._replace(size=font.size * shrink))

    def paragraph(self, at: Spot, text: str, font: Font, width: float) -> float:
        """Wrapped text below `at`. Gives the height at which it ends."""
        lines = [""]
        for word in text.split():
            if lines[-1] and text_width(f"{lines[-1]} {word}", font) > width:
                lines.append("")
            lines[-1] = f"{lines[-1]} {word}".strip()
        x, y = at
        for line in lines:
            self.fitted((x, y + 0.7 * font.size), line, font, width)
            y += 1.4 * font.size
        return y
