"""Who is awaited and for how long, counted on from the peer's last word."""

from collections.abc import Callable

from toprench.peer import updates as u

_WARNING_SECONDS = 10

# Gives the time in seconds, from any origin.
Now = Callable[[], float]


def warning_seconds(clock: int) -> float:
    """How much is left of a clock when its end counts as near."""
    return min(_WARNING_SECONDS, clock / 2)


class SeatWait:
    """One wait for some `seats`. `clock` is the header's, which `clockless` seats do not keep.

    Of a wait that began before we were there, only the clock of our `own` seat is known.
    """

    def __init__(self, told: u.Waiting, clock: int | None, own: int | None, now: Now) -> None:
        self.seats = told.seats
        self.running = told.running
        self.clockless = told.clockless
        self.clock = clock
        self._own = own
        self._told = told
        self._now = now
        self._told_at = now()

    @property
    def waited(self) -> float | None:
        """None if that is not known."""
        return self._told.waited + self._now() - self._told_at if self._told.known else None

    @property
    def used(self) -> float:
        """The part of the wait in which the match could move."""
        since = self._now() - self._told_at if self.running else 0
        return self._told.used + since

    def clock_left(self, seat: int) -> float | None:
        """None for a seat that is not awaited, that has no clock, or whose time is not known."""
        if self.clock is None or seat in self.clockless or seat not in self.seats:
            return None
        is_known = self._told.known or seat == self._own
        return max(0, self.clock - self.used) if is_known else None

    def is_near_end(self, seat: int) -> bool:
        left = self.clock_left(seat)
        return left is not None and left <= warning_seconds(self.clock or 0)
