"""What a lobby starts from: its own player, the terms to offer, and the match before."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol, Self

from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.limits import CLOCK_SECONDS


@dataclass(frozen=True)
class LocalPlayer:
    """Whom a lobby speaks for. `new_nonce` gives fresh random bytes, and `today` the date."""

    name: str
    identity: Identity
    new_nonce: Callable[[], bytes]
    today: Callable[[], str]
    # The key of the player whose computer keeps this seat for a phone, if one does.
    keeper: bytes = b""

    def new_seat(self) -> Seat:
        """Our seat for one header: its nonce must enter no other (LOBBY-5)."""
        return Seat(self.name, self.identity.key, self.new_nonce())

    def new_bot_seat(self, name: str) -> Seat:
        """A bot's key follows from its name."""
        return Seat(name, self.identity.derived(name).key, self.new_nonce(), bot=True)


@dataclass(frozen=True)
class Terms:
    """A match as its host would like it. Making wrong ones raises `ValueError`."""

    game: type[Game]
    options: Options
    # How many seats, the host's and the bots' among them.
    wanted: int
    clock: int | None = None
    table: bool = False
    carried: Carried | None = None
    hints: bool = False

    def __post_init__(self) -> None:
        if self.wanted not in self.game.match_seats():
            raise ValueError(f"{self.game.name} is not played by {self.wanted}")
        if self.clock is not None and self.clock not in CLOCK_SECONDS:
            raise ValueError("a clock has from 5 to 3,600 seconds")
        self.game.configure(self.game.named_options(self.options), self.wanted)

    @classmethod
    def of(cls, header: Header) -> Self:
        """The terms of a rematch."""
        seats = len(header.seats)
        return cls(
            header.game, header.options, seats, header.clock, header.table, hints=header.hints
        )

    def offer(self, host: LocalPlayer) -> Header:
        """A new offer, or for one seat the whole header. Each has a nonce of its own."""
        return Header.create(
            self.game,
            self.options,
            [host.new_seat()],
            wanted=self.wanted,
            table=self.table,
            carried=self.carried,
            clock=self.clock,
            date=host.today(),
            hints=self.hints,
        )


def fewest_seats(game: type[Game]) -> int:
    """How many it takes to start a table."""
    return max(2, game.seat_counts[0])


def same_people(new: Header, old: Header) -> bool:
    """Whether each seat that both have is under the same name and key."""
    pairs = zip(new.seats, old.seats, strict=False)
    return all((now.name, now.key) == (before.name, before.key) for now, before in pairs)


class PresentMatch(Protocol):
    """The match that is being played, or was played last, as it stands just now."""

    @property
    def header(self) -> Header: ...

    @property
    def seat(self) -> int | None:
        """Our own. A guest who sits this match out has none."""

    @property
    def bots(self) -> Mapping[int, str]:
        """The level of each seat that a bot plays on this machine."""

    @property
    def over(self) -> bool:
        """Whether its chain is complete, or evidence has stopped it."""

    @property
    def carried(self) -> Carried | None:
        """What it would hand on, or None if we cannot play on from it."""

    @property
    def barred(self) -> frozenset[int]:
        """The seats that have resigned or cheated."""

    @property
    def holding_up(self) -> frozenset[int]:
        """The other seats that are gone, late or barred."""

    def check_continuation(self, new: Header) -> None:
        """Raise `Fault` unless this offer or header rightly continues it (CARRY-3)."""
