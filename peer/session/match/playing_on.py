"""A match as a lobby sees it: what it would hand on, and to whom (spec/continuing.md)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from toprench.peer.session.match.driver import Driver
from toprench.peer.session.match.relay import Relay
from toprench.protocol.match import continuing
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.header import HOST_SEAT, Header


@dataclass(frozen=True)
class MatchToFollow:
    """The lobby's `PresentMatch`. A saved match that is only being compared has no `driver`."""

    relay: Relay
    driver: Driver | None = None

    @property
    def header(self) -> Header:
        return self.relay.match.header

    @property
    def seat(self) -> int | None:
        return self.relay.match.notes.seat

    @property
    def bots(self) -> Mapping[int, str]:
        return self.relay.match.notes.bots

    @property
    def over(self) -> bool:
        return self.relay.over

    @property
    def barred(self) -> frozenset[int]:
        return continuing.barred_seats(self.relay.replica.referee, self.relay.rejection)

    @property
    def holding_up(self) -> frozenset[int]:
        driver = self.driver
        awaited = driver.presence.absent | driver.clock.late if driver else frozenset()
        return (self.barred | awaited) - {self.seat}

    @property
    def can_continue(self) -> bool:
        """Whether anyone could play on from it."""
        return continuing.can_continue(self.relay.replica.referee, self.relay.rejection)

    @property
    def can_hand_on(self) -> bool:
        """Whether we could."""
        return self.seat is not None and self.seat not in self.barred and self.can_continue

    @property
    def carried(self) -> Carried | None:
        return continuing.carried_from(self.relay.replica.referee) if self.can_hand_on else None

    def check_continuation(self, new: Header) -> None:
        continuing.check_continuation(new, self.relay.replica.referee, self.relay.rejection)

    def waits_for(self, left_out: Collection[int]) -> list[bytes]:
        """The keys without whose resignation a continuation that lacks these seats is friendly.

        The bots of a host who is left out are excused as soon as that host is.
        """
        seats = self.header.seats
        excused = {n for n in left_out if seats[n].bot and HOST_SEAT in left_out} | self.barred
        awaited = [seats[number].key for number in sorted(set(left_out) - excused)]
        return [*self.relay.match.notes.waits_for, *awaited]

    def awaited_by(self, new: Header) -> list[bytes]:
        """Whom this header waits for, if it continues the match."""
        sitting = {seat.key for seat in new.seats}
        left_out = [n for n, seat in enumerate(self.header.seats) if seat.key not in sitting]
        return self.waits_for(left_out) if new.carried else []
