"""Tiles as triangles of character cells.

A tile of size n is 2n columns by n rows, so its slanting sides run along the diagonals of cells.
Neighbours match, so a cell that two tiles share has one colour, and room for a line between them.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from toprench.cli.screen.ui.surface import Action, Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.cli.text.notation import letter
from toprench.protocol.games.tiles import ORIGIN, Cell, Placement, Tile

_SAMPLES = 8
# A cell cut along its diagonal, by whether the tile points up and which side this is.
_CORNERS = {(True, -1): "▟", (True, 1): "▙", (False, -1): "▜", (False, 1): "▛"}
# The quarter of that cell which the tile leaves out.
_NOTCHES = {(True, -1): "▘", (True, 1): "▝", (False, -1): "▖", (False, 1): "▗"}
_LOWER_EIGHTHS = " ▁▂▃▄▅▆▇"


class TileSpot(NamedTuple):
    """One character cell of a tile. `side` is -1 or 1 on a slanting side, and 0 within.

    `upper` and `lower` are the halves (0 or 1) at its top and bottom, and `eighths` is how much
    of it the lower one fills.
    """

    x: int
    y: int
    side: int
    upper: int
    lower: int
    eighths: int
    lettered: bool = False

    @property
    def half(self) -> int:
        return self.lower if self.eighths >= _SAMPLES // 2 else self.upper


@cache
def spots(size: int, up: bool, turn: int) -> tuple[TileSpot, ...]:
    """Counted from the middle of the tile's top row."""
    corners = [(x * size, y * size) for x, y in Cell(0, 0).corners()]
    corners = corners if up else [(-size, 0), (size, 0), (0, size)]
    apex, right, left = (corners[(turn + step) % 3] for step in range(3))
    foot = (right[0] + left[0]) / 2, (right[1] + left[1]) / 2

    def half(x: float, y: float) -> int:
        return int((foot[0] - apex[0]) * (y - apex[1]) < (foot[1] - apex[1]) * (x - apex[0]))

    found = []
    for y in range(size):
        reach = y + 1 if up else size - y
        for x in range(-reach, reach):
            side = -1 if x == -reach else int(x == reach - 1)
            lean = side * (1 if up else -1)
            steps = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
            halves = [half(x + 0.5 + lean * (step - 0.5), y + step) for step in steps]
            found.append(TileSpot(x, y, side, halves[0], halves[-1], halves.count(halves[-1])))
    for which, corner in enumerate((left, right)):
        x_mid, y_mid = ((apex[at] + foot[at] + corner[at]) / 3 for at in (0, 1))
        free = [spot for spot in found if not spot.side and not spot.lettered]
        if size > 2 or turn == 0:
            best = min(
                free,
                key=lambda spot: (
                    spot.half != which,
                    spot.upper != spot.lower and 1 < spot.eighths < _SAMPLES - 1,
                    (spot.x + 0.5 - x_mid) ** 2 + 4 * (spot.y + 0.5 - y_mid) ** 2,
                ),
            )
        else:
            best = min(free, key=lambda spot: abs(spot.x + 0.5 - x_mid))
        found[found.index(best)] = TileSpot(best.x, best.y, 0, which, which, _SAMPLES, True)
    return tuple(found)


def _slash(cell: Cell, side: int) -> str:
    return "╱" if (side < 0) == cell.points_up else "╲"


class Lattice:
    """The grid of triangles on a surface, with cell (0, 0)'s top corner at (`x`, `y`)."""

    def __init__(self, s: Surface, x: int, y: int, size: int, paints: Sequence[Paint]) -> None:
        self._s = s
        self._x = x
        self._y = y
        self._size = size
        self._paints = paints
        self._slashes = {slash: s.theme.text(slash) for slash in "╱╲"}

    def _corner(self, cell: Cell) -> tuple[int, int]:
        return self._x + cell.x * max(self._size, 2), self._y + cell.y * self._size

    def sees(self, cell: Cell) -> bool:
        x, y = self._corner(cell)
        size = self._size
        return -size < x < self._s.width + size and -size < y < self._s.height

    def grid(self, cells: Iterable[Cell]) -> None:
        s = self._s
        size = self._size
        for cell in filter(self.sees, cells):
            if s.theme.depth > 4 and size > 1:
                self.outline(cell, s.theme.style("grid"))
            else:
                x, y = self._corner(cell)
                middle = size // 2 if cell.points_up else (size - 1) // 2
                s.put(x, y + middle, "·", "grid")

    def outline(self, cell: Cell, style: str, fill: str = "", click: Action | None = None) -> None:
        s = self._s
        x, y = self._corner(cell)
        size = self._size
        if size == 1:
            s.put(x - 1, y, "╱╲" if cell.points_up else "╲╱", style, click)
            return
        for spot in spots(size, cell.points_up, 0):
            if spot.side:
                char = self._slashes[_slash(cell, spot.side)]
            elif cell.points_up and spot.y == size - 1:
                char = "_"
            elif not (char := fill):
                continue
            s.set(x + spot.x, y + spot.y, char, style, click)
        if not cell.points_up:
            for column in range(x - size + 1, x + size - 1):
                s.set(column, y - 1, "_", style)

    def lit(self, cells: Iterable[Cell], click: Callable[[Cell], Action | None]) -> None:
        """Draw these before the tiles."""
        theme = self._s.theme
        for cell in filter(self.sees, cells):
            self.outline(cell, theme.style("lit"), theme.text("·"), click(cell))

    def tiles(
        self,
        placed: Mapping[Cell, Placement],
        ghost: Cell | None = None,
        click: Action | None = None,
        last: Collection[Cell] = (),
    ) -> None:
        """The `ghost` is a tile not yet placed, and `click` is for it. `last` get a mark."""
        if not self._s.theme.coloured:
            for cell in filter(self.sees, placed):
                self.outline(cell, "")
        for cell in sorted(filter(self.sees, placed), key=lambda cell: cell == ghost):
            is_ghost = cell == ghost
            self._tile(placed[cell], placed, is_ghost, cell in last, click if is_ghost else None)
        theme = self._s.theme
        if ghost and self._size > 1 and theme.coloured and theme.symbols:
            self._halo(ghost, placed)

    def _tile(
        self,
        placement: Placement,
        placed: Collection[Cell],
        ghost: bool,
        last: bool,
        click: Action | None,
    ) -> None:
        tile, cell, turn = placement
        s = self._s
        size = self._size
        x, y = self._corner(cell)
        mark = "reverse" if ghost else "bold underline" if last else ""
        if size == 1:
            halves = [spot.half for spot in spots(2, cell.points_up, turn) if spot.lettered]
            for column, half in enumerate(halves, x - 1):
                style = f"{self._paints[tile[half]].label} {mark}"
                s.set(column, y, letter(tile[half]), style, click)
            return
        all_spots = spots(size, cell.points_up, turn)
        for spot in all_spots:
            based = cell.points_up and spot.y == size - 1
            if s.theme.coloured:
                joined = Cell(cell.x + spot.side, cell.y) in placed
                based = based and Cell(cell.x, cell.y + 1) in placed
                char, style = self._painted(placement, spot, joined, based, ghost)
            else:
                char, style = self._lettered(placement, spot, based, ghost)
            s.set(x + spot.x, y + spot.y, char, style, click)
        spare = [spot for spot in all_spots if not spot.side and not spot.lettered]
        if last and spare:
            spot = min(spare, key=lambda spot: (-spot.y if not cell.points_up else spot.y, spot.x))
            style = self._paints[tile[spot.half]].label if s.theme.coloured else "reverse"
            s.put(x + spot.x, y + spot.y, "●", style)

    def _painted(
        self, placement: Placement, spot: TileSpot, joined: bool, based: bool, ghost: bool
    ) -> tuple[str, str]:
        tile, cell, _ = placement
        blocks = self._s.theme.symbols
        paint, upper, lower = (self._paints[tile[at]] for at in (spot.half, spot.upper, spot.lower))
        line = f"bg:{paint.fill} fg:#000000 bold"
        if spot.lettered:
            return letter(tile[spot.half]), f"{paint.label} bold"
        if ghost and (frame := self._frame(cell, spot, joined, paint)):
            return frame
        if spot.side and not joined:
            if not blocks:
                return self._slashes[_slash(cell, spot.side)], line
            if upper != lower and cell.points_up:
                return "▄", f"fg:{lower.fill}"
            if upper != lower:
                return "▀", f"fg:{upper.fill}"
            return _CORNERS[cell.points_up, spot.side], f"fg:{paint.fill}"
        if upper != lower and blocks:
            return _LOWER_EIGHTHS[spot.eighths], f"bg:{upper.fill} fg:{lower.fill}"
        if spot.side:
            return self._slashes[_slash(cell, spot.side)], line
        return "_" if based else " ", line

    def _frame(
        self, cell: Cell, spot: TileSpot, joined: bool, paint: Paint
    ) -> tuple[str, str] | None:
        """The part of a ghost's bright frame that falls on the ghost itself."""
        theme = self._s.theme
        up = cell.points_up
        lit = theme.style("lit")
        slash = _slash(cell, spot.side)
        if spot.side and not theme.symbols:
            return self._slashes[slash], f"{lit} reverse"
        if spot.side and joined:
            return "▞" if slash == "╱" else "▚", f"{lit} bg:{paint.fill}"
        if spot.side:
            return _NOTCHES[up, spot.side], f"{lit} bg:{paint.fill}"
        return None

    def _halo(self, cell: Cell, placed: Mapping[Cell, Placement]) -> None:
        """The rest of that frame, which lies just outside."""
        s = self._s
        x, y = self._corner(cell)
        size = self._size
        up = cell.points_up
        lit = s.theme.style("lit")
        for spot in spots(size, up, 0):
            if spot.side and Cell(cell.x + spot.side, cell.y) not in placed:
                s.set(x + spot.x + spot.side, y + spot.y, _NOTCHES[not up, -spot.side], lit)
        beyond = placed.get(Cell(cell.x, cell.y + (1 if up else -1)))
        row = 0 if up else size - 1
        facing = spots(size, not up, beyond.turn) if beyond else ()
        under = {spot.x: spot for spot in facing if spot.y == row}
        for column in range(-size, size):
            style = lit
            if beyond and column in under:
                if under[column].lettered:
                    continue
                style = f"{lit} bg:{self._paints[beyond.tile[under[column].half]].fill}"
            char, style = ("▆", f"{style} reverse") if up else ("▂", style)
            s.set(x + column, y + (size if up else -1), char, style)

    def _lettered(
        self, placement: Placement, spot: TileSpot, based: bool, ghost: bool
    ) -> tuple[str, str]:
        """Without colour, each half is filled with its letter."""
        style = "reverse" if ghost else "underline" if based else ""
        if spot.side:
            return self._slashes[_slash(placement.cell, spot.side)], style
        name = letter(placement.tile[spot.half])
        return (name, f"{style} bold") if spot.lettered else (name.lower(), style)


def draw_tile(s: Surface, x: int, y: int, size: int, tile: Tile, paints: Sequence[Paint]) -> None:
    """Point up, with the top left of its box at (`x`, `y`)."""
    Lattice(s, x + size, y, size, paints).tiles({ORIGIN: Placement(tile, ORIGIN, 0)})


def draw_chip(s: Surface, x: int, y: int, colours: Iterable[int], paints: Sequence[Paint]) -> int:
    """Colours within a line of text. Gives the column after them."""
    for colour in colours:
        x = s.put(x, y, f" {letter(colour)} ", f"{paints[colour].label} bold")
    return x
