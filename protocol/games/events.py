"""What happens in a match. The Referee emits these, and a Player adds what its seat may see."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from toprench.protocol.games.tiles import Cell, Tile


class Event:
    """`name` is the event's name in the JSON output."""

    name: ClassVar[str]


@dataclass(frozen=True)
class GameStarted(Event):
    name = "game_started"
    game: str
    first: int
    number: int


@dataclass(frozen=True)
class Guessed(Event):
    name = "guessed"
    seat: int
    guess: tuple[int | None, ...]
    hits: int
    gold: bool
    positions: tuple[bool, ...] | None = None


@dataclass(frozen=True)
class Revealed(Event):
    name = "revealed"
    seat: int
    secret: tuple[int, ...]


@dataclass(frozen=True)
class Drew(Event):
    name = "drew"
    seat: int
    tile: Tile | None
    slot: int


@dataclass(frozen=True)
class TurnedUp(Event):
    name = "turned_up"
    seat: int | None
    tile: Tile


@dataclass(frozen=True)
class Placed(Event):
    name = "placed"
    seat: int | None
    tile: Tile
    cell: Cell
    turn: int
    limbo: int | None = None


@dataclass(frozen=True)
class Kept(Event):
    name = "kept"
    seat: int


@dataclass(frozen=True)
class Passed(Event):
    name = "passed"
    seat: int


@dataclass(frozen=True)
class SetAside(Event):
    name = "set_aside"
    seat: int
    tile: Tile


@dataclass(frozen=True)
class Taboo(Event):
    name = "taboo"
    seat: int
    tile: Tile
    laid: bool


@dataclass(frozen=True)
class Took(Event):
    name = "took"
    seat: int
    count: int


@dataclass(frozen=True)
class Gave(Event):
    name = "gave"
    seat: int
    to: int
    tile: Tile | None


@dataclass(frozen=True)
class CheckDigits(Event):
    """At a table, after the coin: six digits that are the same on every screen of one match."""

    name = "check"
    digits: str


@dataclass(frozen=True)
class TimedOut(Event):
    """The seat says that its next choice was made by its clock."""

    name = "timed_out"
    seat: int


@dataclass(frozen=True)
class StoodIn(Event):
    """The seat says that its next choice was made by its program, with the player away."""

    name = "stood_in"
    seat: int
    # Whether a bot chose, and not chance.
    bot: bool = False


@dataclass(frozen=True)
class Resigned(Event):
    name = "resigned"
    seat: int


@dataclass(frozen=True)
class GameOver(Event):
    name = "game_over"
    winners: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class MatchOver(Event):
    """The match has its result. In Toprench the last reveals are still to come."""

    name = "match_over"
    winners: tuple[int, ...]
    totals: tuple[int, ...]


ProofKind = Literal[
    "coin", "secret", "answer", "reveal", "key", "shuffle", "deal", "tile", "no-fit", "gift"
]


@dataclass(frozen=True)
class Proved(Event):
    """The Referee checked a proof by `seat`."""

    name = "proved"
    seat: int
    what: ProofKind
