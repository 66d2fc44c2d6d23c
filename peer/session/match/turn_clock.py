"""Who is awaited and for how long, and the clock that each program keeps (spec/clocks.md)."""

from collections.abc import Hashable
from typing import NamedTuple

from toprench.peer.session.jobs import Job, Jobs
from toprench.peer.updates import Notice, NoticeKind, Notify, Waiting
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.secret import SecretStage
from toprench.protocol.wire.header import Header

_OWN_CLOCK = "own clock"
_OVER_TIME = "over time"
# Others are called late only at this many times the limit, since their clock is their own.
_LENIENCE = 2
# With no clock, a seat that has thought for this long is late.
_PATIENCE_SECONDS = 60


class Awaited(NamedTuple):
    """One wait: something that tells it from the next, and the seats that it is for."""

    turn: Hashable
    seats: tuple[int, ...]


def awaited_by(referee: Referee) -> Awaited:
    """Secrets are all chosen at once, although their entries come in turn."""
    stage, due = referee.stage, referee.due
    if due is None:
        return Awaited(None, ())
    if isinstance(stage, SecretStage) and due.kind == "hide":
        seats = tuple(seat for seat in stage.game.order() if seat not in stage.hidden)
        return Awaited(("secrets", referee.number), seats)
    return Awaited(referee.count, (due.seat,))


class ClockInputs(NamedTuple):
    """All that the clock depends on."""

    awaited: Awaited = Awaited(None, ())
    # Whether we have every entry so far, and so see each wait begin.
    in_step: bool = False
    # The seats that are not connected, any of which stops the clock.
    absent: frozenset[int] = frozenset()
    clockless: tuple[int, ...] = ()
    # Whether someone has paused, or is being given time to read a result or compare digits.
    is_held: bool = False

    @property
    def running(self) -> bool:
        return self.in_step and not (self.absent or self.is_held)


class TurnClock:
    """Times each wait of one match. `time_is_up` is done when our own seat's clock runs out."""

    def __init__(
        self, header: Header, seat: int | None, jobs: Jobs, notify: Notify, time_is_up: Job
    ) -> None:
        # The other seats that have kept the table waiting for too long.
        self.late: frozenset[int] = frozenset()
        self._header = header
        self._seat = seat
        self._jobs = jobs
        self._notify = notify
        self._time_is_up = time_is_up
        self._inputs = ClockInputs()
        self._slept = jobs.slept
        self._began = 0.0
        self._is_known = False
        # The clock's reading, and when that was taken.
        self._used = 0.0
        self._read_at = 0.0

    def update(self, inputs: ClockInputs) -> None:
        before = self._inputs
        if inputs == before and self._slept == self._jobs.slept:
            return
        now = self._jobs.now()
        seats = inputs.awaited.seats
        if inputs.awaited.turn != before.awaited.turn:
            self._began = now
            self._used = 0
            self._is_known = before.in_step
            self.late = frozenset()
        elif before.running:
            self._used += now - self._read_at
        # A program that comes back may start its clock afresh, and theirs ran while we slept.
        if inputs.absent.intersection(seats) or self._slept != self._jobs.slept:
            self._is_known = False
        self.late = self.late.intersection(seats)
        self._read_at = now
        self._slept = self._jobs.slept
        self._inputs = inputs
        self._set_timers()
        known = self._is_known or self._seat in seats
        waited = now - self._began
        self._notify(Waiting(seats, waited, self._used, inputs.running, inputs.clockless, known))

    def stop(self) -> None:
        self._jobs.stop_timer(_OWN_CLOCK)
        self._jobs.stop_timer(_OVER_TIME)

    def _set_timers(self) -> None:
        self.stop()
        limit = self._header.clock
        seats = self._inputs.awaited.seats
        if not (seats and self._inputs.running):
            return
        if limit and self._seat in seats:
            self._jobs.start_timer(_OWN_CLOCK, limit - self._used, self._time_is_up)
        until_late = (_LENIENCE * limit if limit else _PATIENCE_SECONDS) - self._used
        if until_late > 0:
            self._jobs.start_timer(_OVER_TIME, until_late, self._call_late)

    async def _call_late(self) -> None:
        self.late = frozenset(self._inputs.awaited.seats) - {self._seat}
        kind: NoticeKind = "over-time-at-table" if self._header.table else "over-time"
        if self._header.clock:
            for seat in sorted(self.late.difference(self._inputs.clockless)):
                self._notify(Notice(kind, {"name": self._header.seats[seat].name, "seat": seat}))
