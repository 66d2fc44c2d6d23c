"""Who else is at the table just now."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from toprench.peer.status import LinkState
from toprench.peer.updates import Away, Linked, Notify, Paused, Unlinked, Watched
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Presence

# Each kind of word that stands until it is taken back, with the kind that does so.
STANDING_WORDS = {"away": "back", "pause": "unpause", "reading": "ready", "asleep": "awake"}
NO_NEWS = Presence(absent=(), left=(), clockless=(), watchers=0)


class SeatPresence:
    """The other seats and the spectators of one match, and what the player is told of them."""

    def __init__(self, others: frozenset[int], notify: Notify, *, alone: bool) -> None:
        self._others = others
        self._notify = notify
        # The seats that no connection of ours reaches, and those of them that said goodbye.
        self.out_of_reach = others
        self._left: frozenset[int] = frozenset()
        # What only the host can know. The host fills it in too.
        self.report = NO_NEWS
        self.has_met = not others
        # For each kind of standing word, the seats that have said it, with its data.
        self.saying: dict[str, dict[int, bytes]] = {kind: {} for kind in STANDING_WORDS}
        # Solitaire has nobody to wait for.
        self._start_told = alone
        self._told_absent: frozenset[int] = frozenset()
        self._told_watchers = 0
        # Set whenever someone comes, who has yet to hear our standing words.
        self.someone_came = False

    @property
    def absent(self) -> frozenset[int]:
        """The seats that are known to be gone. Without the host, a guest knows of no others."""
        direct = {HOST_SEAT} if HOST_SEAT in self.out_of_reach else self.out_of_reach
        return self._others.intersection([*direct, *self.report.absent])

    @property
    def left(self) -> frozenset[int]:
        return self._left.union(self.report.left)

    def link_of(self, seat: int) -> LinkState:
        if seat in self._others and not self.has_met:
            return "awaited"
        if seat not in self.absent:
            return "up"
        return "left" if seat in self.left else "lost"

    def arrived(self, seats: frozenset[int]) -> None:
        self.out_of_reach -= seats
        self._left -= seats
        self.has_met = self.has_met or bool(seats)

    def went(self, seats: frozenset[int], *, left: bool, quietly: bool = False) -> None:
        """A cheat goes `quietly`: the verdict says all that there is to say."""
        self.out_of_reach |= seats
        if quietly:
            self._told_absent |= self.absent
        if left:
            self._left |= seats
        for seat in seats:
            self._forget_words(seat)

    def hear(self, report: Presence | None) -> None:
        """Take the host's word on who is there. A new connection begins with none."""
        report = report or NO_NEWS
        # It may name any seat from 0 to 5, whatever the table has.
        clockless = tuple(sorted(self._others.intersection(report.clockless)))
        self.report = replace(report, clockless=clockless)

    def hear_word(self, seat: int, kind: str, data: bytes) -> None:
        """Take a standing word, or its end. Anyone's `unpause` ends every pause."""
        with self._telling(seat):
            if kind in STANDING_WORDS:
                self.saying[kind][seat] = data
            for begun, end in STANDING_WORDS.items():
                if kind == end:
                    self.saying[begun].pop(seat, None)
            if kind == "unpause":
                self.saying["pause"].clear()

    @contextmanager
    def _telling(self, seat: int) -> Iterator[None]:
        """Tell the player what a change to one seat's words has done."""
        away, pausing = self.saying["away"], self.saying["pause"]
        was_away, was_paused = away.get(seat), bool(pausing)
        yield
        if away.get(seat) != was_away:
            self._notify(Away(seat, seat in away, away.get(seat) == b"bot"))
        if bool(pausing) != was_paused:
            self._notify(Paused(seat, bool(pausing)))

    def _forget_words(self, seat: int) -> None:
        """Whatever still stands is said again once that seat is reached."""
        with self._telling(seat):
            for seats in self.saying.values():
                seats.pop(seat, None)

    def announce(self) -> None:
        """Tell the player what has changed."""
        if not self.has_met:
            return
        starting = not self._start_told
        if starting:
            self._start_told = True
            self._notify(Linked(again=False))
        absent = self.absent
        come = self._told_absent - absent
        for seat in sorted(come):
            self._notify(Linked(again=True, seat=seat))
        for seat in sorted(absent - self._told_absent):
            self._forget_words(seat)
            self._notify(Unlinked(seat in self.left, seat))
        self._told_absent = absent
        more_watch = self.report.watchers > self._told_watchers
        if self.report.watchers != self._told_watchers:
            self._told_watchers = self.report.watchers
            self._notify(Watched(self.report.watchers))
        self.someone_came |= starting or bool(come) or more_watch
