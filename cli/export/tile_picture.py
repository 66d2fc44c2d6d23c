"""A Tonomi position as a picture: the table, and what lies before each seat."""

import math
from collections.abc import Collection, Sequence
from copy import copy

from toprench.cli.export.canvas import (
    INK,
    SOFT_INK,
    Font,
    Pen,
    edges,
    letter_tile,
    mixed,
    paint_tile,
)
from toprench.cli.export.geometry import RISE, Box, Grid, between, hexagon, incentre
from toprench.cli.export.palette import RGB
from toprench.cli.export.picture import PAPER, Picture
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.protocol.games.options import BARE_TABLE
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Table, Tile, board_cells
from toprench.protocol.games.tonomi import TileGame

MARGIN = 60

_LARGEST_SIDE = 150
_LIMBO_SIDE = 96
# The width, in sides, into which the limbos of a narrow column are fitted.
_LONGEST_LIMBO = 6
_LOOSE_SIDE = 62
_BACK: RGB = (205, 196, 182)
_CLOTH: RGB = (38, 34, 33)
_FRIEZE_SIDE = 40
_GUTTER = 30
_LABEL = Font(17, SOFT_INK)


def seat_rows(
    game: TileGame, seat: int, known: Sequence[Tile] = ()
) -> dict[str, Sequence[Tile | None]]:
    """The loose tiles before a seat, by the name of their label. None was never shown.

    `known` is the seat's hand, for a viewer who sits there.
    """
    position = position_of(game)
    laid = position.taboos.laid_by(seat) if position.taboos else []
    hand: Sequence[Tile | None] = known or [game.shown.get(slot) for slot in game.hands[seat]]
    return {
        "taken": position.pile.taken[seat] if position.pile else [],
        "taboos": laid,
        "hand": [tile for tile in hand if tile not in laid],
    }


class TilePicture:
    """Each method draws below what is there already, in a column that `left` and `width` give."""

    def __init__(
        self,
        picture: Picture,
        palette: Sequence[RGB],
        words: Words,
        *,
        letters: bool,
        margin: float = MARGIN,
    ) -> None:
        self.picture = picture
        self.palette = palette
        self.words = words
        self.letters = letters
        self.left = margin
        self.width = picture.width - 2 * margin

    def position(self, game: TileGame, names: Sequence[str]) -> None:
        if game.table.placed:
            self.table(game.table)
        self._seats(game, names)
        self.row("face-up", [game.face_up] if game.face_up else [])
        self._frieze(game.aside)
        if pile := position_of(game).pile:
            self.row("pile", pile.tiles)
        if game.bag_left:
            self._label(self.words("paper.export.bag", count=game.bag_left))

    def _seats(self, game: TileGame, names: Sequence[str]) -> None:
        """One below the other, or two abreast at a table."""
        abreast = 2 if len(names) > 2 else 1
        column = copy(self)
        column.width = (self.width + _GUTTER) / abreast - _GUTTER
        top = bottom = self.picture.y
        filled = 0
        for seat, name in enumerate(names):
            if filled % abreast == 0:
                top = bottom
            self.picture.y = top
            column.left = self.left + filled % abreast * (column.width + _GUTTER)
            if limbos := position_of(game).limbos:
                column._limbos(limbos.owned_by(seat), name)
            for label, tiles in seat_rows(game, seat).items():
                column.row(label, tiles, name)
            # A seat with nothing before it leaves no gap.
            if self.picture.y > top:
                filled += 1
            bottom = max(bottom, self.picture.y)
        self.picture.y = bottom

    def table(self, table: Table) -> None:
        grid = self.cloth(table.placed, table.side)
        self.mosaic(table.placed.values(), grid, rim=PAPER)
        self.picture.y += 36

    def cloth(self, taken: Collection[Cell], board_side: int | None) -> Grid:
        """The ground for these cells, as large as fits: the board, unless that dwarfs them."""
        picture = self.picture
        used = Grid(1).bounds(taken)
        board = list(board_cells(board_side)) if board_side and board_side < BARE_TABLE else []
        if board and max(used.width, used.height / RISE) < (board_side or 0):
            board = []
        cells = board or list(taken)
        bounds, border = Grid(1).bounds(cells), 14 if board else 50
        side = min(_LARGEST_SIDE, (self.width - 2 * border) / max(bounds.width, bounds.height))
        height = side * bounds.height + 2 * border
        grid = Grid.centred(cells, side, (picture.width / 2, picture.y + height / 2))
        if board and board_side:
            corners = [grid.point(corner) for corner in hexagon(board_side)]
            picture.polygon(corners, _CLOTH, Pen(_CLOTH, 2 * border))
            picture.lines(edges(board, grid), Pen(mixed(_CLOTH, PAPER, 0.09), 1))
        else:
            picture.box(Box(self.left, picture.y, self.width, height), _CLOTH, None, radius=16)
        picture.y += height
        return grid

    def mosaic(self, placements: Collection[Placement], grid: Grid, rim: RGB = INK) -> None:
        """Sides are only hinted at, so that matching halves flow together into larger shapes."""
        cells = {placement.cell for placement in placements}
        for placement in placements:
            paint_tile(self.picture, placement, grid, self.palette)
        self.picture.lines(edges(cells, grid), Pen(PAPER, max(0.8, grid.side / 90), opacity=0.4))
        outer = [
            (corners[number], corners[(number + 1) % 3])
            for cell in sorted(cells)
            for corners in [grid.corners(cell)]
            for number, (beyond, _) in enumerate(cell.neighbours())
            if beyond not in cells
        ]
        self.picture.lines(outer, Pen(rim, max(1, grid.side / 70), opacity=0.8))
        for placement in placements if self.letters else ():
            letter_tile(
                self.picture,
                placement,
                grid,
                self.palette,
                max(grid.side / 6, min(grid.side / 4.5, 13)),
            )

    def row(self, label: str, tiles: Sequence[Tile | None], name: str = "") -> None:
        """Loose tiles, if there are any. None is a tile that was never shown."""
        if not tiles:
            return
        self._label(self.words(f"paper.export.{label}", name=name, count=len(tiles)))
        pitch, height = _LOOSE_SIDE + 8, _LOOSE_SIDE * RISE + 12
        across = int(self.width // pitch)
        for number, tile in enumerate(tiles):
            x = self.left + _LOOSE_SIDE / 2 + number % across * pitch
            grid = Grid(_LOOSE_SIDE, x, self.picture.y + number // across * height)
            if tile:
                self.mosaic([Placement(tile, ORIGIN, 0)], grid)
            else:
                self.back(grid)
        self.picture.y += math.ceil(len(tiles) / across) * height + 16

    def _frieze(self, tiles: Sequence[Tile]) -> None:
        """The tiles set aside: small and close, so that they do not compete with the table."""
        if not tiles:
            return
        centred = _LABEL._replace(align="middle")
        self.picture.text(
            (self.picture.width / 2, self.picture.y + 8),
            self.words("paper.export.aside", count=len(tiles)),
            centred,
        )
        self.picture.y += 30
        pitch, height = _FRIEZE_SIDE / 2 + 5, _FRIEZE_SIDE * RISE + 8
        rows = math.ceil(len(tiles) / (self.width // pitch - 1))
        across = math.ceil(len(tiles) / rows)
        for start in range(0, len(tiles), across):
            row = tiles[start : start + across]
            for number, tile in enumerate(row):
                x = self.picture.width / 2 + (number - (len(row) - 1) / 2) * pitch
                cell, turn = (Cell(1, 0), 2) if number % 2 else (ORIGIN, 0)
                grid = Grid.centred([cell], _FRIEZE_SIDE, (x, self.picture.y + height / 2))
                self.mosaic([Placement(tile, cell, turn)], grid)
            self.picture.y += height
        self.picture.y += 20

    def back(self, grid: Grid) -> None:
        corners = grid.corners(ORIGIN)
        centre = incentre(corners)
        self.picture.polygon(corners, _BACK, Pen(SOFT_INK, 1))
        self.picture.polygon([between(c, centre, 0.25) for c in corners], None, Pen(PAPER, 1))
        self.picture.text(centre, "?", Font(grid.side / 4, SOFT_INK, "middle", bold=True))

    def _limbos(self, tables: Sequence[Table], name: str) -> None:
        if not tables:
            return
        self._label(self.words("paper.export.limbos", name=name, count=len(tables)))
        x, tallest = self.left, 0.0
        for table in tables:
            side = min(_LIMBO_SIDE, self.width / _LONGEST_LIMBO)
            bounds = Grid(side).bounds(table.placed)
            if x + bounds.width > self.left + self.width:
                self.picture.y += tallest + 30
                x, tallest = self.left, 0
            grid = Grid(side, x - bounds.left, self.picture.y - bounds.top)
            self.mosaic(table.placed.values(), grid)
            x, tallest = x + bounds.width + 36, max(tallest, bounds.height)
        self.picture.y += tallest + 34

    def _label(self, text: str) -> None:
        self.picture.y = (
            self.picture.paragraph((self.left, self.picture.y), text, _LABEL, self.width) + 10
        )
