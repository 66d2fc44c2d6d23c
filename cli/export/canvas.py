"""What a PDF page and an SVG picture can both do, and the things that are drawn on both."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from toprench.cli.export.geometry import Box, Grid, Spot, halves, incentre
from toprench.cli.export.palette import RGB, ink
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import Cell, Placement

Align = Literal["start", "middle", "end"]
# How much of a line of text lies before the point at which it is written.
ALIGNMENT = {"start": 0, "middle": 0.5, "end": 1}

INK: RGB = (48, 40, 34)
SOFT_INK: RGB = (112, 100, 88)


class Pen(NamedTuple):
    colour: RGB
    width: float
    dash: float = 0
    opacity: float = 1


class Font(NamedTuple):
    size: float
    colour: RGB = INK
    align: Align = "start"
    bold: bool = False


class Canvas(Protocol):
    def polygon(self, points: Sequence[Spot], fill: RGB | None, pen: Pen | None = None) -> None: ...

    def lines(self, segments: Iterable[tuple[Spot, Spot]], pen: Pen) -> None: ...

    def text(self, at: Spot, text: str, font: Font) -> None:
        """One line, with the middle of its capitals at the height of `at`."""


def mixed(one: RGB, other: RGB, share: float) -> RGB:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def outline(box: Box) -> list[Spot]:
    return [
        (box.left, box.top),
        (box.right, box.top),
        (box.right, box.bottom),
        (box.left, box.bottom),
    ]


def edges(cells: Iterable[Cell], grid: Grid) -> list[tuple[Spot, Spot]]:
    """Each side once, also where two cells share it."""
    corners = [cell.corners() for cell in cells]
    sides = {tuple(sorted((three[at - 1], three[at]))) for three in corners for at in range(3)}
    return [(grid.point(start), grid.point(end)) for start, end in sorted(sides)]


def paint_tile(canvas: Canvas, placement: Placement, grid: Grid, palette: Sequence[RGB]) -> None:
    corners = grid.corners(placement.cell)
    # One half goes over the whole tile: two halves side by side would let the paper show between.
    canvas.polygon(corners, palette[placement.tile.a])
    for colour, triangle in halves(placement, corners)[1:]:
        canvas.polygon(triangle, palette[colour])


def letter_tile(
    canvas: Canvas, placement: Placement, grid: Grid, palette: Sequence[RGB], size: float
) -> None:
    for colour, triangle in halves(placement, grid.corners(placement.cell)):
        font = Font(size, ink(palette[colour]), "middle", bold=True)
        canvas.text(incentre(triangle), letter(colour), font)
