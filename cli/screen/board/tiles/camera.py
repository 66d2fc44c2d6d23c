"""Which part of a table is in sight, and how large."""

from typing import NamedTuple

SIZES: tuple[int, ...] = (1, 2, 3, 4, 6)


class Area(NamedTuple):
    """A rectangle, in columns and rows. The right and bottom edges lie outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def moved(self, x: int, y: int) -> "Area":
        return Area(self.left + x, self.top + y, self.right + x, self.bottom + y)


def around(boxes: list[Area]) -> Area:
    left, top, right, bottom = zip(*boxes or [Area(0, 0, 0, 0)], strict=True)
    return Area(min(left), min(top), max(right), max(bottom))


class Camera:
    """The window on a table.

    It moves only when what it follows changes, so that scrolling by hand is not undone.
    `size` is None until the player zooms, and `drawn` is the size last used.
    """

    def __init__(self) -> None:
        self.size: int | None = None
        self.drawn = SIZES[-1]
        self.overview = False
        # Whether the overview is as large as will fit.
        self.fills = False
        # Sooner than go below this size, such an overview follows play.
        self.least = SIZES[0]
        self.x = 0
        self.y = 0
        self._frame = (0, 0, 0)
        self._followed: object = None

    def toggle_overview(self) -> None:
        self.overview = not self.overview
        self.fills = False

    def show_all(self, least: int = SIZES[0]) -> None:
        """As large as will fit, where the overview by hand is always smaller than usual."""
        self.overview = True
        self.fills = True
        self.least = least

    def zoom(self, by: int) -> None:
        at = SIZES.index(self.drawn) + by
        self.size = SIZES[min(max(at, 0), len(SIZES) - 1)]
        self.drawn = self.size
        self.overview = False

    def scroll(self, across: int, down: int) -> None:
        self.x += across * 2 * max(self.drawn, 2)
        self.y += down * self.drawn

    def aim(self, width: int, height: int, size: int, whole: Area, wanted: list[Area]) -> None:
        """Bring `wanted` into sight, the last of them for certain."""
        if self._frame != (width, height, size):
            self._frame = (width, height, size)
            self.drawn = size
            self._followed = None
            self.x = (whole.left + whole.right - width) // 2
            self.y = (whole.top + whole.bottom - height) // 2
        if self._followed != (whole, wanted):
            self._followed = whole, wanted
            columns = [(box.left, box.right) for box in wanted]
            rows = [(box.top, box.bottom) for box in wanted]
            self.x = _follow(self.x, width, (whole.left, whole.right), columns, 2 * size)
            self.y = _follow(self.y, height, (whole.top, whole.bottom), rows, size)
        self.x = min(max(self.x, whole.left - width + 2 * size), whole.right - 2 * size)
        self.y = min(max(self.y, whole.top - height + size), whole.bottom - size)


def _follow(
    at: int, room: int, whole: tuple[int, int], wanted: list[tuple[int, int]], margin: int
) -> int:
    """Where the window starts along one axis, having moved from `at` as little as it can."""
    low, high = whole
    if high - low <= room:
        return at if at <= low and high <= at + room else (low + high - room) // 2
    for start, end in wanted:
        spare = min(margin, max(0, (room - end + start) // 2))
        at = min(max(at, end + spare - room), start - spare)
    return min(max(at, low), high - room)
