"""Who is awaited and for how long, counted on from the peer's last word."""

from collections.abc import Callable
from time import monotonic

from toprench.peer import updates as u

# With no clock, a seat that has thought for this long may be left behind.
_PATIENCE_SECONDS = 60
_WARNING_SECONDS = 10

# Gives the time in seconds, from any origin.
Now = Callable[[], float]


def warning_seconds(clock: int) -> float:
    """How much is left of a clock when its end counts as near."""
    return min(_WARNING_SECONDS, clock / 2)


class SeatWait:
    """One wait for some `seats`. `clock` is the header's, which `clockless` seats do not keep."""

    def __init__(self, told: u.Waiting, clock: int | None, now: Now | None = None) -> None:
        self.seats = told.seats
        self.running = told.running
        self.clockless = told.clockless
        self.clock = clock
        self._told = told
        self._now = now or monotonic
        self._told_at = self._now()

    @property
    def waited(self) -> float:
        return self._told.waited + self._now() - self._told_at

    @property
    def used(self) -> float:
        """The part of the wait in which the match could move."""
        since = self._now() - self._told_at if self.running else 0
        return self._told.used + since

    @property
    def is_long(self) -> bool:
        """Whether the others may fairly give up waiting."""
        return self.used >= (2 * self.clock if self.clock else _PATIENCE_SECONDS)

    def clock_left(self, seat: int) -> float | None:
        """None for a seat that is not awaited, or that has no clock."""
        if self.clock is None or seat in self.clockless or seat not in self.seats:
            return None
        return max(0, self.clock - self.used)

    def is_near_end(self, seat: int) -> bool:
        left = self.clock_left(seat)
        return left is not None and left <= warning_seconds(self.clock or 0)
