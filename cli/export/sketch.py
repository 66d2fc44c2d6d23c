"""Tiles and pieces drawn in ASCII. Colour is added behind the characters and is never needed."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from toprench.cli.export.geometry import Spot, halves, incentre, inside
from toprench.cli.export.palette import RGB
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import ORIGIN, Placement, Tile

NARROWEST = 16

# Columns to half a side, and rows to a tile's height: equal, so that sides are true diagonals.
_STEP = 6
_GAP = 3


class Span(NamedTuple):
    text: str
    background: RGB | None = None
    bold: bool = False


Line = list[Span]
Block = list[Line]


def plain(line: Line) -> str:
    return "".join(span.text for span in line).rstrip()


def prose(text: str, width: int, first: str = "", later: str = "") -> Block:
    # An option such as --open-draws must stay in one piece.
    lines = textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
    return [[Span(line)] for line in lines]


def tile(which: Tile, palette: Sequence[RGB]) -> Block:
    return table([Placement(which, ORIGIN, 0)], palette)


def table(placements: Iterable[Placement], palette: Sequence[RGB]) -> Block:
    marks: dict[tuple[int, int], str] = {}
    colours: dict[tuple[int, int], RGB] = {}
    for placement in placements:
        corners = [(x * _STEP, y * _STEP) for x, y in placement.cell.corners()]
        left, top = min(x for x, _ in corners), min(y for _, y in corners)
        box = [(left + x, top + y) for x in range(2 * _STEP) for y in range(_STEP)]
        parts = halves(placement, corners)
        if len(parts) == 2:
            marks |= _stroke(*parts[0][1][:2])
        for colour, triangle in parts:
            colours |= {spot: palette[colour] for spot in box if inside(spot, triangle)}
            marks[_letter_spot(triangle)] = letter(colour)
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
            marks |= _stroke(start, end)
        marks |= dict.fromkeys(corners, "+")
    xs, ys = zip(*marks, strict=True)
    rows = [[(x, y) for x in range(min(xs), max(xs) + 1)] for y in range(min(ys), max(ys) + 1)]
    return [
        [
            Span("".join(marks.get(spot, " ") for spot in run), colour)
            for colour, run in groupby(row, colours.get)
        ]
        for row in rows
    ]


def _letter_spot(triangle: Sequence[Spot]) -> tuple[int, int]:
    # A character is about twice as high as it is wide.
    x, y = incentre([(x, y * 3**0.5) for x, y in triangle])
    return round(x), round(y / 3**0.5)


def _stroke(start: Spot, end: Spot) -> dict[tuple[int, int], str]:
    """The characters between two points, without the points themselves."""
    (x0, y0), (x1, y1) = sorted((round(x), round(y)) for x, y in (start, end))
    if x0 == x1:
        return {(x0, y): "|" for y in range(y0 + 1, y1)}
    slope = (y1 - y0) / (x1 - x0)
    marks = {}
    for x in range(x0 + 1, x1):
        y = y0 + slope * (x - x0)
        shallow = "'-."[round(3 * (y - round(y))) + 1]
        marks[x, round(y)] = {1.0: "\\", -1.0: "/"}.get(slope, shallow)
    return marks


def width_of(block: Block) -> int:
    return max(sum(len(span.text) for span in line) for line in block)


def captioned(block: Block, caption: str) -> Block:
    width = width_of(block)
    return [*block, *([Span(line.center(width))] for line in textwrap.wrap(caption, width))]


def side_by_side(blocks: Sequence[Block], width: int) -> Block:
    """As many to a row as fit, indented if there is room."""
    rows: list[list[Block]] = []
    for block in blocks:
        if rows and sum(width_of(b) + _GAP for b in [*rows[-1], block]) <= width:
            rows[-1].append(block)
        else:
            rows.append([block])
    lines: Block = []
    for row in rows:
        widths = [width_of(block) for block in row]
        gap = " " * min(_GAP, max(0, width - sum(widths)))
        lines += [[]] if lines else []
        for parts in zip_longest(*row):
            line: Line = []
            for part, wide in zip(parts, widths, strict=True):
                line += [Span(gap), *(part or []), Span(" " * (wide - width_of([part or []])))]
            lines.append(_clipped(line, width))
    return lines


def _clipped(line: Line, width: int) -> Line:
    kept = []
    width = min(width, len(plain(line)) + 1)
    for span in line:
        if width > 0:
            kept.append(span._replace(text=span.text[:width]))
        width -= len(span.text)
    return kept
