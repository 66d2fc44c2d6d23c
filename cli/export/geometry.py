"""Where tiles, halves and places lie in a picture. x grows rightward and y downward."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from toprench.protocol.games.tiles import Cell, Corner, Placement
from toprench.protocol.games.toprench import PLACES

Spot = tuple[float, float]

# The height of a tile whose side is 1.
RISE = math.sqrt(3) / 2


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Spot:
        return self.left + self.width / 2, self.top + self.height / 2

    def meets(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    @classmethod
    def around(cls, points: Iterable[Spot]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def square(cls, centre: Spot, side: float) -> "Box":
        return cls(centre[0] - side / 2, centre[1] - side / 2, side, side)


class Grid(NamedTuple):
    """The cells of a table, with sides of length `side` and the top of cell (0, 0) at (x, y)."""

    side: float
    x: float = 0
    y: float = 0

    def point(self, corner: Corner) -> Spot:
        return self.x + corner[0] * self.side / 2, self.y + corner[1] * self.side * RISE

    def corners(self, cell: Cell) -> list[Spot]:
        return [self.point(corner) for corner in cell.corners()]

    def bounds(self, cells: Iterable[Cell]) -> Box:
        return Box.around(point for cell in cells for point in self.corners(cell))

    @classmethod
    def centred(cls, cells: Iterable[Cell], side: float, centre: Spot) -> "Grid":
        x, y = cls(side).bounds(cells).centre
        return cls(side, centre[0] - x, centre[1] - y)


def halves(placement: Placement, corners: Sequence[Spot]) -> list[tuple[int, list[Spot]]]:
    """Each colour of a tile with its triangle. Those of a two-colour tile begin with the cut."""
    (a, b), _, turn = placement
    if a == b:
        return [(a, list(corners))]
    top, right, left = (corners[(turn + step) % 3] for step in range(3))
    foot = between(right, left)
    return [(a, [top, foot, left]), (b, [top, foot, right])]


def between(start: Spot, end: Spot, share: float = 0.5) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def incentre(triangle: Sequence[Spot]) -> Spot:
    """The point farthest from all three sides."""
    weights = [math.dist(triangle[at - 1], triangle[at - 2]) for at in range(3)]
    x, y = (sum(w * p[axis] for w, p in zip(weights, triangle, strict=True)) for axis in (0, 1))
    return x / sum(weights), y / sum(weights)


def inside(point: Spot, triangle: Sequence[Spot]) -> bool:
    """Whether a point is within a triangle and not on its edge."""
    x, y = point
    turns = [
        (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        for (x0, y0), (x1, y1) in zip(triangle, [*triangle[1:], triangle[0]], strict=True)
    ]
    return min(turns) > 0 or max(turns) < 0


def hexagon(side: int) -> list[Corner]:
    """The corners of the board of `side`, clockwise."""
    return [
        (-side, -side),
        (side, -side),
        (2 * side, 0),
        (side, side),
        (-side, side),
        (-2 * side, 0),
    ]


def ring(centre: Spot, radius: float) -> list[Spot]:
    """The places of the circle board, clockwise from the top."""
    angles = (math.tau * place / PLACES for place in range(PLACES))
    return [(centre[0] + radius * math.sin(a), centre[1] - radius * math.cos(a)) for a in angles]
