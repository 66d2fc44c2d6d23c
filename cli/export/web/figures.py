"""The small drawings of the page. Each is defined once, and used wherever it appears."""

from collections.abc import Sequence
from functools import cache
from html import escape

from toprench.cli.export.canvas import Pen, edges, letter_tile, paint_tile
from toprench.cli.export.geometry import Grid
from toprench.cli.export.picture import PAPER, Picture
from toprench.cli.export.record_picture import Appearance
from toprench.cli.export.rgb import WHITE
from toprench.cli.export.svg import svg_elements, view_box
from toprench.cli.export.tile_picture import TilePicture
from toprench.cli.export.toprench_picture import Board, ToprenchPicture
from toprench.cli.export.web.timeline import Element
from toprench.cli.locale import Words
from toprench.cli.text.colours import write_places
from toprench.cli.text.notation import write_tile, write_tiles
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Tile

_TABLE_WIDTH = 720
# A tile's side where it lies loose, in a figure's units and in CSS pixels.
_SIDE = 60
_SIDE_PIXELS = 44
_LINE_WIDTH = 398
_CIRCLE_WIDTH = 186


class Figures:
    """Makes elements that show a drawing, and keeps the `definitions` to which they refer."""

    def __init__(self, look: Appearance, words: Words) -> None:
        self._look = look
        self._words = words
        self._symbols: list[str] = []
        self.tiles = cache(self._tiles)
        self.board = cache(self._board)

    def definitions(self) -> str:
        return f'<svg class="definitions" aria-hidden="true">{"".join(self._symbols)}</svg>'

    def loose(self, tile: Tile | None) -> Element:
        """A tile by itself, or the back of one that was never shown."""
        return self.tiles((Placement(tile, ORIGIN, 0),) if tile else ())

    def _tiles(self, placements: tuple[Placement, ...]) -> Element:
        bounds = Grid(_SIDE).bounds([each.cell for each in placements] or [ORIGIN])
        picture = Picture(bounds.width + 2)
        picture.y = bounds.height + 2
        grid = Grid(_SIDE, 1 - bounds.left, 1 - bounds.top)
        drawing = TilePicture(picture, self._look.palette, self._words, letters=True)
        if placements:
            drawing.mosaic(placements, grid)
        else:
            drawing.back(grid)
        label = write_tiles(each.tile for each in placements) or self._words("page.hidden-tile")
        kind = "tiles" if placements else "back"
        return self._used(picture, kind, label, _SIDE_PIXELS / _SIDE)

    def _board(self, board: Board) -> Element:
        shape = self._look.shape
        picture = Picture(_CIRCLE_WIDTH if shape == "circle" else _LINE_WIDTH)
        drawing = ToprenchPicture(picture, shape, self._words)
        picture.y = drawing.boards((0, 0), [board], picture.width)
        label = write_places(board.places, self._words)
        return self._used(picture, shape, f"{label}: {board.score}" if board.score else label, 1)

    def _used(self, picture: Picture, kind: str, label: str, scale: float) -> Element:
        name = f"f{len(self._symbols)}"
        start = f'<symbol id="{name}" class="{kind}" {view_box(picture)}>'
        self._symbols.append(f"{start}{svg_elements(picture.shapes)}</symbol>")
        size = f'width="{round(picture.width * scale)}" height="{round(picture.y * scale)}"'
        role = f'class="{kind}" role="img" aria-label="{escape(label)}"'
        return Element("svg", f"{size} {view_box(picture)} {role}", f'<use href="#{name}"/>')


class TableFigure:
    """The table of one game, framed for all the cells that it will come to use."""

    def __init__(
        self, cells: set[Cell], board_side: int | None, look: Appearance, words: Words
    ) -> None:
        self._look = look
        picture = Picture(_TABLE_WIDTH)
        drawing = TilePicture(picture, look.palette, words, letters=True, margin=0)
        self._grid = drawing.cloth(sorted(cells), board_side)
        label = escape(words("page.table"))
        attributes = f'class="table tiles" {view_box(picture)} role="img" aria-label="{label}"'
        self._frame = Element("svg", attributes, svg_elements(picture.shapes))
        self._tile = cache(self._draw_tile)

    def showing(self, placements: Sequence[Placement], fresh: Sequence[Cell]) -> Element:
        outlines = Picture(0)
        for cell in fresh:
            outlines.polygon(self._grid.corners(cell), None, Pen(WHITE, 5))
        marks = [Element("g", 'class="fresh"', svg_elements(outlines.shapes))] if fresh else []
        return self._frame._replace(children=[*map(self._tile, placements), *marks])

    def _draw_tile(self, placement: Placement) -> Element:
        picture = Picture(0)
        grid, palette = self._grid, self._look.palette
        paint_tile(picture, placement, grid, palette)
        picture.lines(edges([placement.cell], grid), Pen(PAPER, 1, opacity=0.4))
        letter_tile(picture, placement, grid, palette, grid.side / 4.5)
        name = write_tile(placement.tile)
        return Element("g", f'data-tile="{name}"', svg_elements(picture.shapes))
