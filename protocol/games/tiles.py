"""Tiles, cells and the basic rule (spec/tonomi.md)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from toprench.protocol.errors import Reason, rule

Side = tuple[int, int]
Corner = tuple[int, int]
# What each side of a free cell must show; None where it has no neighbour.
Needs = tuple[Side | None, ...]


class Tile(NamedTuple):
    """Held point up, colour `a` is on the left and `b` on the right."""

    a: int
    b: int

    def turns(self) -> range:
        return range(1 if self.a == self.b else 3)

    def side(self, number: int, turn: int) -> Side:
        """The two halves, read clockwise, that lie on a cell's side when placed with `turn`."""
        a, b = self
        return ((b, b), (b, a), (a, a))[(number - turn) % 3]


class Cell(NamedTuple):
    x: int
    y: int

    @property
    def points_up(self) -> bool:
        return (self.x + self.y) % 2 == 0

    def neighbours(self) -> tuple[tuple["Cell", int], ...]:
        """For sides 0 to 2: the cell beyond it, and the number that the side has there."""
        x, y = self
        if self.points_up:
            return (Cell(x + 1, y), 2), (Cell(x, y + 1), 0), (Cell(x - 1, y), 1)
        return (Cell(x, y - 1), 1), (Cell(x + 1, y), 2), (Cell(x - 1, y), 0)

    def corners(self) -> tuple[Corner, Corner, Corner]:
        """Clockwise, side i running from corner i; x counts half sides and y counts rows.

        A tile placed with turn r has its top corner on corner r.
        """
        x, y = self
        if self.points_up:
            return (x, y), (x + 1, y + 1), (x - 1, y + 1)
        return (x - 1, y), (x + 1, y), (x, y + 1)


class Placement(NamedTuple):
    tile: Tile
    cell: Cell
    turn: int


ORIGIN = Cell(0, 0)
_NO_NEEDS: Needs = (None, None, None)


@cache
def all_tiles(colours: int) -> tuple[Tile, ...]:
    return tuple(Tile(a, b) for a in range(colours) for b in range(colours))


def on_board(cell: Cell, side: int) -> bool:
    depth = cell.y if cell.y >= 0 else -cell.y - 1
    return depth < side and abs(cell.x) <= 2 * side - 1 - depth


def board_cells(side: int) -> Iterator[Cell]:
    cells = (Cell(x, y) for y in range(-side, side) for x in range(-2 * side, 2 * side))
    return (cell for cell in cells if on_board(cell, side))


@lru_cache(maxsize=4096)
def _matching(needs: Needs, colours: int) -> Mapping[Tile, tuple[int, ...]]:
    """The tiles that meet `needs`, each with the turns at which it does."""
    if needs == _NO_NEEDS:
        return dict.fromkeys(all_tiles(colours), (0,))
    wanted = [(number, side) for number, side in enumerate(needs) if side is not None]
    colour = wanted[0][1][0]
    turns = {
        tile: tuple(r for r in tile.turns() if all(tile.side(n, r) == s for n, s in wanted))
        for tile in all_tiles(colours)
        if colour in tile
    }
    return {tile: found for tile, found in turns.items() if found}


@dataclass(frozen=True, slots=True)
class Table:
    """Tiles joined by the basic rule on a hexagon of `side`, or without bounds if that is None.

    A table never changes: `place` gives a new one.
    """

    colours: int
    side: int | None
    placed: Mapping[Cell, Placement] = field(default_factory=dict)
    free: Mapping[Cell, Needs] = field(default_factory=lambda: {ORIGIN: _NO_NEEDS})

    def tiles(self) -> list[Tile]:
        return [placement.tile for placement in self.placed.values()]

    def takes(self, cell: Cell) -> Mapping[Tile, tuple[int, ...]]:
        """The tiles that match on a cell of `free`, each with its turns."""
        return _matching(self.free[cell], self.colours)

    def placements(self, tiles: Iterable[Tile]) -> list[Placement]:
        """Every way to place one of `tiles`, by tile and then in reading order."""
        cells = [(cell, self.takes(cell)) for cell in sorted(self.free, key=lambda c: (c.y, c.x))]
        return [
            Placement(tile, cell, turn)
            for tile in sorted(tiles)
            for cell, takes in cells
            for turn in takes.get(tile, ())
        ]

    def fitting(self) -> frozenset[Tile]:
        """The tiles off the table that fit somewhere."""
        return frozenset().union(*map(self.takes, self.free)).difference(self.tiles())

    def check(self, placement: Placement) -> None:
        tile, cell, turn = placement
        rule(cell in self.free, Reason.BAD_CELL)
        rule(turn in (tile.turns() if self.placed else (0,)), Reason.BAD_TURN)
        rule(turn in self.takes(cell).get(tile, ()), Reason.NO_MATCH)

    def place(self, placement: Placement) -> "Table":
        self.check(placement)
        tile, cell, turn = placement
        free = dict(self.free)
        del free[cell]
        for number, (beyond, facing) in enumerate(cell.neighbours()):
            if beyond not in self.placed and (self.side is None or on_board(beyond, self.side)):
                needs = list(free.get(beyond, _NO_NEEDS))
                first, second = tile.side(number, turn)
                needs[facing] = second, first
                free[beyond] = tuple(needs)
        return Table(self.colours, self.side, {**self.placed, cell: placement}, free)
