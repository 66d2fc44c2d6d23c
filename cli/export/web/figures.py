"""The SVG drawings of a page: a table, a tile, a limbo, and Toprench's line and circle."""

from collections.abc import Collection, Sequence
from functools import cache

from markupsafe import Markup

from toprench.cli.export.appearance import Appearance
from toprench.cli.export.canvas import INK, SOFT_INK, Pen, edges, letter_tile, paint_tile
from toprench.cli.export.geometry import RISE, Grid
from toprench.cli.export.picture import FAINT, PAPER, Picture
from toprench.cli.export.rgb import WHITE, ink
from toprench.cli.export.svg import Themed, svg_elements, view_box
from toprench.cli.export.tile_picture import TilePicture
from toprench.cli.export.toprench_picture import RIMS, RING_GROUND, PieceBoard, ToprenchPicture
from toprench.cli.export.web.markup import Element
from toprench.cli.locale import Words
from toprench.cli.text.colours import colour_name, write_places
from toprench.cli.text.notation import write_tile, write_tiles
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Tile

# Where `Figures.stamp` draws a tile: pointing up, with its centre on (0, 0).
STAMP_GRID = Grid(100, 0, -100 * RISE * 2 / 3)

_TABLE_WIDTH = 720
_PIECE_WIDTH = 32
# A tile's side where it lies loose, in a figure's units and in CSS pixels.
_SIDE = 60
_SIDE_PIXELS = 44
_LINE_WIDTH = 398
_CIRCLE_WIDTH = 186
# What lies on the page itself takes its colour from theme.css, so that it shows in the dark too.
_TILE_THEME = {INK: "--rim"}
_BOARD_THEME = {SOFT_INK: "--soft", FAINT: "--faint", RING_GROUND: "--ground"} | {
    rim: "--rim" for rim in RIMS if ink(rim) == WHITE
}


class Figures:
    """Makes `svg` elements, each of which stands by itself and has a name for a screen reader."""

    def __init__(self, look: Appearance, words: Words) -> None:
        self._look = look
        self._words = words

    def table(self, cells: Collection[Cell], board_side: int | None) -> "TableFigure":
        """The ground for at least one cell."""
        return TableFigure(cells, board_side, self._look, self._words)

    def loose(self, tile: Tile | None) -> Element:
        """A tile by itself, or the back of one that was never shown."""
        return self.tiles((Placement(tile, ORIGIN, 0),) if tile else ())

    def tiles(self, placements: tuple[Placement, ...]) -> Element:
        """Tiles that lie together with no ground, such as a limbo."""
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
        # A player's own colour must stay as it is, even if it is that of our ink.
        themed = {} if INK in self._look.palette else _TILE_THEME
        return _figure(picture, themed, kind, label, _SIDE_PIXELS / _SIDE)

    def stamp(self, tile: Tile) -> Markup:
        """The shapes of a tile on the `STAMP_GRID`, for a page to move and turn."""
        return _tile_shapes(Placement(tile, ORIGIN, 0), STAMP_GRID, self._look)

    def piece(self, colour: int) -> Element:
        """One of Toprench's pieces."""
        picture = Picture(_PIECE_WIDTH)
        picture.y = _PIECE_WIDTH
        centre = _PIECE_WIDTH / 2, _PIECE_WIDTH / 2
        ToprenchPicture(picture, self._look.shape, self._words).piece(centre, colour)
        return _figure(picture, _BOARD_THEME, "piece", colour_name(colour, self._words), 1)

    def board(self, board: PieceBoard) -> Element:
        """A secret or a guess, on a line or a circle."""
        shape = self._look.shape
        picture = Picture(_CIRCLE_WIDTH if shape == "circle" else _LINE_WIDTH)
        drawing = ToprenchPicture(picture, shape, self._words)
        picture.y = drawing.boards((0, 0), [board], picture.width)
        places = write_places(board.places, self._words)
        label = f"{places}: {board.score}" if board.score else places
        return _figure(picture, _BOARD_THEME, shape, label, 1)


class ReusedFigures(Figures):
    """For a page with many positions. It draws each figure once, among its `definitions`."""

    def __init__(self, look: Appearance, words: Words) -> None:
        super().__init__(look, words)
        self._symbols: list[Element] = []
        self._uses: dict[object, Element] = {}

    def definitions(self) -> Element:
        attributes = {"class": "definitions", "aria-hidden": "true"}
        return Element("svg", attributes, children=self._symbols)

    def tiles(self, placements: tuple[Placement, ...]) -> Element:
        return self._uses.get(placements) or self._define(placements, super().tiles(placements))

    def board(self, board: PieceBoard) -> Element:
        return self._uses.get(board) or self._define(board, super().board(board))

    def _define(self, subject: object, figure: Element) -> Element:
        name = f"f{len(self._symbols)}"
        attributes = {key: figure.attributes[key] for key in ("class", "viewBox")}
        self._symbols.append(Element("symbol", {"id": name, **attributes}, figure.content))
        self._uses[subject] = figure._replace(content=Markup('<use href="#{}"/>').format(name))
        return self._uses[subject]


class TableFigure:
    """A table, framed for some cells. `grid` says where any cell lies in its `viewBox`."""

    def __init__(
        self, cells: Collection[Cell], board_side: int | None, look: Appearance, words: Words
    ) -> None:
        self._look = look
        picture = Picture(_TABLE_WIDTH)
        drawing = TilePicture(picture, look.palette, words, letters=True, margin=0)
        self.grid = drawing.cloth(sorted(cells), board_side)
        attributes = _described(picture, "table tiles", words("page.table"))
        self._frame = Element("svg", attributes, _shapes(picture, {}))
        self.tile = cache(self._tile)

    def showing(self, placements: Sequence[Placement], fresh: Sequence[Cell] = ()) -> Element:
        """With these tiles on it, and the `fresh` cells outlined."""
        outlines = Picture(0)
        for cell in fresh:
            outlines.polygon(self.grid.corners(cell), None, Pen(WHITE, 5))
        marks = [Element("g", {"class": "fresh"}, _shapes(outlines, {}))] if fresh else []
        return self._frame._replace(children=[*map(self.tile, placements), *marks])

    def _tile(self, placement: Placement) -> Element:
        shapes = _tile_shapes(placement, self.grid, self._look)
        return Element("g", {"data-tile": write_tile(placement.tile)}, shapes)


def _tile_shapes(placement: Placement, grid: Grid, look: Appearance) -> Markup:
    picture = Picture(0)
    paint_tile(picture, placement, grid, look.palette)
    picture.lines(edges([placement.cell], grid), Pen(PAPER, 1, opacity=0.4))
    letter_tile(picture, placement, grid, look.palette, grid.side / 4.5)
    return _shapes(picture, {})


def _figure(picture: Picture, themed: Themed, kind: str, label: str, scale: float) -> Element:
    size = {"width": round(picture.width * scale), "height": round(picture.y * scale)}
    return Element("svg", {**size, **_described(picture, kind, label)}, _shapes(picture, themed))


def _described(picture: Picture, kind: str, label: str) -> dict[str, str]:
    return {"class": kind, "viewBox": view_box(picture), "role": "img", "aria-label": label}


def _shapes(picture: Picture, themed: Themed) -> Markup:
    """`svg_elements` has escaped any text."""
    return Markup(svg_elements(picture.shapes, themed))
