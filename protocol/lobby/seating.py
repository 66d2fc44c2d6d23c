"""Who sits where in the host's lobby: the joiners, the bots, and the order of their seats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from typing import Any, NamedTuple

from toprench.protocol.lobby.terms import LocalPlayer
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.messages import Roster


class SeatState(Enum):
    """How far a joiner has come with the present offer."""

    UNINVITED = auto()
    DECIDING = auto()
    # It sat down for an earlier offer, and its program has yet to answer this one.
    RECALLED = auto()
    # It sat down and then lost its connection. Its seat is kept for a while.
    KEPT = auto()
    # It would have sat down, and the last seat was taken. It is to watch.
    TOO_LATE = auto()
    SEATED = auto()
    # It has stored the header.
    STORED = auto()


@dataclass(eq=False)
class Joiner:
    """One guest, over however many connections. `link` is None while it is expected back."""

    link: Any
    keys: Keys
    # What it comes back as: a key of this table, seated or on the bench, or a newcomer's secret.
    key: bytes = b""
    secret: bytes = field(default=b"", repr=False)
    features: tuple[str, ...] = ()
    state: SeatState = SeatState.UNINVITED
    # Whether the host has introduced itself on this connection.
    is_introduced: bool = False
    # The offers for two that were sent on it. An acceptance may cross a later offer.
    offers: tuple[Header, ...] = ()
    # The last that it was sent for the present offer.
    roster: Roster | None = None


class TakenSeat(NamedTuple):
    """A seat that is taken, by a `joiner` or by a bot of some `level`."""

    seat: Seat
    joiner: Joiner | None = None
    level: str | None = None
    # The key of the player whose computer is said to keep it.
    keeper: bytes = b""


class SeatOrder:
    """The seats beside the host's. Those of `former`, the match before, keep their order."""

    def __init__(self, former: Sequence[Seat] = ()) -> None:
        self._former = [seat.key for seat in former]
        self._places: list[TakenSeat] = []

    def __iter__(self) -> Iterator[TakenSeat]:
        return iter(list(self._places))

    @property
    def taken(self) -> int:
        """How many seats, with the host's."""
        return 1 + len(self._places)

    def by_number(self) -> dict[int, TakenSeat]:
        return dict(enumerate(self._places, start=1))

    def keepers(self) -> dict[int, bytes]:
        return {number: place.keeper for number, place in self.by_number().items() if place.keeper}

    def number_of(self, joiner: Joiner) -> int | None:
        places = self.by_number().items()
        return next((number for number, place in places if place.joiner is joiner), None)

    def with_key(self, key: bytes) -> TakenSeat | None:
        return next((place for place in self._places if place.seat.key == key), None)

    def put(self, place: TakenSeat) -> None:
        """Take a seat, or take again the one with this key. New bots come after all people."""
        if earlier := self.with_key(place.seat.key):
            self._places[self._places.index(earlier)] = place
        else:
            ranks = enumerate(map(self._rank, self._places))
            later = (index for index, rank in ranks if rank > self._rank(place))
            self._places.insert(next(later, len(self._places)), place)

    def _rank(self, place: TakenSeat) -> int:
        if place.seat.key in self._former:
            return self._former.index(place.seat.key)
        return len(self._former) + place.seat.bot

    def put_bot(self, host: LocalPlayer, level: str, name: str | None = None) -> None:
        in_use = {place.seat.name.split(" (")[0] for place in self._places}
        number = next(number for number in count(1) if f"Bot {number}" not in in_use)
        self.put(TakenSeat(host.new_bot_seat(name or f"Bot {number} ({level})"), level=level))

    def vacate(self, number: int) -> None:
        del self._places[number - 1]
