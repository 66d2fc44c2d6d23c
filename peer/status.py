"""The one status of a table: what it is doing, and which orders the player may give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from toprench.peer.addresses import Address
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.messages import Sitter

Phase = Literal[
    "connecting",  # No table has answered yet, or its offer is being read.
    "lobby",  # The first match is being arranged.
    "playing",
    "stalled",  # The match cannot move, since a seat is not connected.
    "over",  # The chain is complete, or a wrong entry has stopped it.
    "left-out",  # The others have gone on without us.
]

# A seat is "awaited" until its first connection. A bot's link is always "up".
LinkState = Literal["awaited", "up", "lost", "left"]

Order = Literal[
    "start",
    "add-bot",
    "remove",
    "renew-code",
    "spectators",
    "share-code",  # Show the join code to spectators, or stop showing it.
    "chat",
    "rename",
    "away",
    "pause",
    "hint",
    "resign",
    "confirm-keys",
    "rematch",  # Accept the match on offer, or else ask to play the same again.
    "next",  # Offer another match.
    "other-game",  # That match need not be the same again.
    "play-on",
    "withdraw",
    "host-continuation",  # Leave, and call `Peer.host_continuation`.
]

# Why an order cannot be obeyed. Each is also the kind of the `Notice` that the order would get.
Obstacle = Literal[
    "only-the-host",
    "only-watching",
    "no-match-yet",
    "no-lobby",
    "no-offer",
    "no-hint",
    "cannot-rename",
    "too-few-to-start",
    "no-seat-for-bot",
    "nobody-can-watch",
    "nothing-to-confirm",
    "match-not-over",
    "match-over",
    "nobody-gone",
    "opponent-gone",
    "only-a-rematch",
    "seated-to-play-on",
    "cannot-continue",
    "table-left",
]

# What the player can usefully do, when the match has ended or cannot move.
Advice = Literal[
    "wait",  # For those who are `holding_up` to come back.
    "wait-for-offer",  # The host can offer to play on without them.
    "wait-or-play-on",
    "play-on",
    "host-continuation",  # The host is among them, so one of the rest hosts.
    "play-again",
]


@dataclass(frozen=True)
class SeatStatus:
    """One seat of the present match."""

    link: LinkState = "up"
    away: bool = False
    # Whether a bot plays for it while it is away.
    away_bot: bool = False
    # Whether it is a phone's, and that phone's page is not in sight.
    screen_off: bool = False
    # The fingerprint of the player whose computer is said to keep it.
    kept_by: str | None = None
    out: Literal["resigned", "cheated"] | None = None
    # Whether it has been awaited for so long that the others may fairly play on without it.
    late: bool = False
    # Whether it has accepted the match on offer or, with no offer, would like to play again.
    wishes: bool = False


@dataclass(frozen=True)
class LobbyStatus:
    """Who has sat down for a match that is being arranged."""

    wanted: int
    seats: Sequence[Sitter]
    # One's own seat. A spectator has none.
    seat: int | None
    # The seats that are being kept for someone whose connection is lost.
    absent: Sequence[int] = ()
    # By seat, the fingerprint of the player whose computer is said to keep it.
    kept_by: Mapping[int, str] = field(default_factory=dict)
    # The seconds until play starts with a seat still free, from the moment that was planned.
    starts_in: int | None = None


@dataclass(frozen=True)
class TableStatus:
    """All that a front end needs to know of the table, apart from the position."""

    phase: Phase = "connecting"
    role: Literal["host", "guest", "spectator"] = "guest"
    # The orders that cannot be obeyed just now, with the reason. Any other is allowed.
    obstacles: Mapping[Order, Obstacle] = field(default_factory=dict)
    advice: Advice | None = None

    # The present match, by seat.
    seats: Sequence[SeatStatus] = ()
    # The other seats that are gone, late or out.
    holding_up: Sequence[int] = ()
    # How many people could play on without those.
    people_remaining: int = 0
    watchers: int = 0
    is_practice: bool = False
    # Whether we are a guest who watches this match, and will be offered the next.
    is_benched: bool = False
    # At the host: the people whom it can pick as its opponent, on the bench too.
    guests: Sequence[Sitter] = ()
    # A seat that has stopped everyone's clock.
    paused_by: int | None = None
    # Whether our resignation would let the others' continuation count. Offer it on leaving.
    owes_resignation: bool = False
    # For a continuation, the fingerprints of those without whose resignation it is only friendly.
    waits_for: Sequence[str] = ()
    # The seats whose keys the player is asked to confirm by the check digits, before the deal.
    unconfirmed_keys: Sequence[int] = ()

    # The match that is being arranged: the first, or one to follow the present match.
    offer: Header | None = None
    lobby: LobbyStatus | None = None
    # Whether the connection to the host is lost, and is being dialled again.
    redialling: bool = False
    # Where this computer reaches the host, also if that is itself.
    host_address: Address | None = None

    # At the host: where it listens, and the codes that work just now. A spectator in a lobby has
    # the address and the join code too, if the host `shares_code`.
    addresses: Sequence[Address] = ()
    code: JoinCode | None = None
    watch_code: JoinCode | None = None
    shares_code: bool = False

    def allows(self, order: Order) -> bool:
        return order not in self.obstacles
