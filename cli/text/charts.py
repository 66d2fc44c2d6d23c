"""Small bar charts made of characters."""

from collections.abc import Sequence
from math import ceil, log10
from typing import NamedTuple

from toprench.peer.analysis import Performance

_EIGHTHS = " ▁▂▃▄▅▆▇█"
# Each seat's bars, where blocks or colours cannot be had.
PLAIN_BARS = ("#", "o")
# A row stands for a factor of ten, from the figure at its side upwards.
_DECADES = ("1", "10", "100", "1k", "10k", "100k", "1M")
_LABEL_WIDTH = 5


class ChartRun(NamedTuple):
    """Some characters of a chart. `seat` is None for those that belong to no bar."""

    text: str
    seat: int | None = None


def bar_cell(height: float, row: int) -> str:
    """The block that a bar of this height, in rows, has in this row from the bottom."""
    return _EIGHTHS[min(max(ceil(8 * (height - row)), 0), 8)]


def progress_chart(
    seats: Sequence[Performance], width: int, *, blocks: bool
) -> list[list[ChartRun]]:
    """Each seat's orders left after each guess, with a star over its first gold.

    Where `width` is too small for every guess, the chart has every second one, or every third.
    """
    count = max(len(seat.guesses) for seat in seats)
    room = width - _LABEL_WIDTH
    bar = 2 if 5 * count <= room else 1
    group = len(seats) * bar + 1
    step = max(1, ceil(count / (room // group)))
    numbers = range(step, count + step, step)
    rows = []
    for row, label in reversed(list(enumerate(_DECADES))):
        runs = [ChartRun(f"{label:>{_LABEL_WIDTH - 1}} ")]
        for number in numbers:
            for at, seat in enumerate(seats):
                cell = _cell(seat, range(number - step + 1, number + 1), row)
                if cell in _EIGHTHS[1:] and not blocks:
                    cell = PLAIN_BARS[at]
                runs.append(ChartRun(cell.ljust(bar) if cell == "★" else cell * bar, at))
            runs.append(ChartRun(" "))
        rows.append(runs)
    axis = "".join(f"{min(number, count):^{group - 1}}".ljust(group) for number in numbers)
    return [*rows, [ChartRun(" " * _LABEL_WIDTH + axis)]]


def _cell(seat: Performance, numbers: range, row: int) -> str:
    """One cell of the bar that stands for the guesses with these numbers."""
    guesses = seat.guesses[numbers.start - 1 : numbers.stop - 1]
    if not guesses:
        return " "
    # One order left still has a sliver.
    height = max(log10(guesses[-1].after), 1 / 8)
    if seat.gold in numbers and row == min(ceil(height), len(_DECADES) - 1):
        return "★"
    return bar_cell(height, row)
