"""The Tonomi set as pages to cut out, and the hexagon board that its tiles fit."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product

from toprench.cli.export.canvas import (
    INK,
    SOFT_INK,
    Font,
    Pen,
    edges,
    letter_tile,
    outline,
    paint_tile,
)
from toprench.cli.export.geometry import Box, Grid, Spot, between, halves, hexagon, incentre
from toprench.cli.export.palette import RGB, WHITE, ink
from toprench.cli.export.sheets import HAIRLINE, Sheets, work_area
from toprench.cli.locale import Words
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import ORIGIN, Cell, Corner, Placement, all_tiles, board_cells

# Millimetres, on every paper, so that any tiles fit any board.
TILE_SIDE = 60

# The cells of one page. They lie on one lattice, so every cut can run from edge to edge.
_PAGE = [Cell(x, y) for y in range(3) for x in range(6)]
_TINT: RGB = (246, 241, 231)
# Clockwise from the top, as the sides of a sheet's frame run.
_NEIGHBOURS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def tile_sheets(
    colours: int, palette: Sequence[RGB] | None, paper: str, words: Words, *, letters: bool
) -> Sheets:
    """Without a palette, the blank template."""
    tiles = all_tiles(colours)
    title = words("paper.tiles.title" if palette else "paper.blank.title")
    note = words("paper.tiles.note", side=TILE_SIDE)
    if not palette:
        note += " " + words("paper.blank.lettered" if letters else "paper.blank.note")
    pdf = Sheets(title, paper, words)
    grid = Grid.centred(_PAGE, TILE_SIDE, pdf.area.centre)
    pages = math.ceil(len(tiles) / len(_PAGE))
    for page in range(pages):
        detail = words("paper.tiles.detail", tiles=len(tiles), page=page + 1, pages=pages)
        pdf.page(title, detail, note)
        on_page = zip(tiles[page * len(_PAGE) :], _PAGE, strict=False)
        placements = [Placement(t, cell, 0 if cell.points_up else 2) for t, cell in on_page]
        for placement in placements:
            if palette:
                paint_tile(pdf, placement, grid, palette)
            else:
                _blank_tile(pdf, placement, grid)
            if letters:
                letter_tile(pdf, placement, grid, palette or [WHITE] * colours, 5.5)
        cells = [placement.cell for placement in placements]
        # Light and dark, so that a cut shows between two halves of any one colour.
        for pen in (Pen(WHITE, 0.4), HAIRLINE) if palette else (Pen(INK, 0.25),):
            pdf.lines(edges(cells, grid), pen)
        pdf.cut_marks((grid.point(start), grid.point(end)) for start, end in straight_cuts(cells))
        if palette:
            _key(pdf, palette)
    return pdf


def straight_cuts(cells: Sequence[Cell]) -> list[tuple[Corner, Corner]]:
    """The ends of the longest cut along each line of the lattice that has a side of a cell."""
    lines: defaultdict[tuple[int, int], list[Corner]] = defaultdict(list)
    for cell in cells:
        corners = cell.corners()
        for at in range(3):
            (x0, y0), (x1, y1) = side = corners[at - 1], corners[at]
            slope = (y1 - y0) // (x1 - x0)
            lines[slope, y0 - slope * x0] += side
    return [(min(corners), max(corners)) for corners in lines.values()]


def _blank_tile(pdf: Sheets, placement: Placement, grid: Grid) -> None:
    for _, (top, foot, _) in halves(placement, grid.corners(placement.cell))[1:]:
        pdf.lines([(top, foot)], Pen(SOFT_INK, 0.15, dash=1))


def _key(pdf: Sheets, palette: Sequence[RGB]) -> None:
    for colour, rgb in enumerate(palette):
        centre = pdf.area.right + 3 - 6 * (len(palette) - colour), pdf.area.top - 8
        pdf.polygon(outline(Box.square(centre, 5.4)), rgb)
        pdf.text(centre, letter(colour), Font(3, ink(rgb), "middle", bold=True))


def board_sheets(side: int, paper: str, words: Words) -> Sheets:
    """The hexagon of `side`, on whichever way up of the paper takes fewer sheets."""
    plans = {way: board_windows(side, work_area(paper, landscape=way)) for way in (True, False)}
    landscape = min(plans, key=lambda way: len(plans[way]))
    windows = plans[landscape]
    title = words("paper.board.title")
    pdf = Sheets(title, paper, words, landscape=landscape)
    for number, (spot, window) in enumerate(windows.items(), 1):
        detail = words(
            "paper.board.detail", side=side, name=_name(spot), page=number, pages=len(windows)
        )
        pdf.page(title, detail, words("paper.board.note"))
        frame = Box(*_top_left(pdf.area, window), window.width, window.height)
        with pdf.clipped(frame):
            _board(pdf, side, window, frame)
        _assembly_marks(pdf, frame, spot, list(windows))
    return pdf


def board_windows(side: int, area: Box) -> dict[tuple[int, int], Box]:
    """The part of the board on each sheet, by column and row. Empty corners take no sheet."""
    grid = Grid(TILE_SIDE)
    whole = Box.around(map(grid.point, hexagon(side)))
    # The board has a little paper round it, and each window leaves room for its marks.
    width, height = whole.width + 4, whole.height + 4
    columns, rows = math.ceil(width / (area.width - 6)), math.ceil(height / (area.height - 6))
    wide, high = width / columns, height / rows
    windows = {}
    for row, column in product(range(rows), range(columns)):
        window = Box(column * wide - width / 2, row * high - height / 2, wide, high)
        x = max(window.left, -window.right, 0)
        y = max(window.top, -window.bottom, 0)
        # The window's point that is nearest to both axes is inside the hexagon, if any is.
        if x + y / math.sqrt(3) < side * TILE_SIDE:
            windows[column, row] = window
    return windows


def _top_left(area: Box, window: Box) -> Spot:
    return area.centre[0] - window.width / 2, area.centre[1] - window.height / 2


def _name(spot: tuple[int, int]) -> str:
    return f"{letter(spot[0])}{spot[1] + 1}"


def _board(pdf: Sheets, side: int, window: Box, frame: Box) -> None:
    grid = Grid(TILE_SIDE, frame.left - window.left, frame.top - window.top)
    cells = [cell for cell in board_cells(side) if grid.bounds([cell]).meets(frame)]
    for cell in cells:
        if cell.points_up:
            pdf.polygon(grid.corners(cell), _TINT)
    pdf.lines(edges(cells, grid), Pen(SOFT_INK, 0.25))
    pdf.polygon([grid.point(corner) for corner in hexagon(side)], None, Pen(INK, 1.2))
    pdf.circle(incentre(grid.corners(ORIGIN)), 2.5, SOFT_INK, None)


def _assembly_marks(
    pdf: Sheets, frame: Box, spot: tuple[int, int], sheets: Sequence[tuple[int, int]]
) -> None:
    corners = outline(frame)
    for at, (dx, dy) in enumerate(_NEIGHBOURS):
        beyond = spot[0] + dx, spot[1] + dy
        if beyond not in sheets:
            continue
        start, end = corners[at], corners[(at + 1) % 4]
        # The top and left margins are cut off; the others stay, for the next sheet to lie on.
        is_cut = dx + dy < 0
        pdf.lines([(start, end)], Pen(INK, 0.2, dash=2) if is_cut else HAIRLINE)
        for share in (0.2, 0.8):
            x, y = between(start, end, share)
            pdf.polygon([(x - 2, y), (x, y - 2), (x + 2, y), (x, y + 2)], INK)
        x, y = between(start, end)
        pdf.text((x + 3.5 * dx, y + 2.6 * dy), _name(beyond), Font(3.2, INK, "middle", bold=True))
    _map(pdf, spot, sheets)


def _map(pdf: Sheets, spot: tuple[int, int], sheets: Sequence[tuple[int, int]]) -> None:
    """Where this sheet goes among the others."""
    columns, rows = (max(axis) + 1 for axis in zip(*sheets, strict=True))
    step = min(4, 11 / rows)
    for column, row in sheets:
        box = Box(pdf.area.right - (columns - column) * step, 8 + row * step, step, step)
        pdf.polygon(outline(box), INK if (column, row) == spot else None, HAIRLINE)
