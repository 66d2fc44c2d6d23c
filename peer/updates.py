"""What a Peer tells its client, by calling `notify` on the event loop's thread."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self

from toprench.peer.addresses import Address
from toprench.peer.status import Obstacle, TableStatus
from toprench.protocol.crypto.signing import PublicKey, fingerprint
from toprench.protocol.games.events import Event
from toprench.protocol.games.view import View
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.messages import Roster, Sitter


class Update:
    """Something that a Peer tells its client."""


Notify = Callable[[Update], None]


@dataclass(frozen=True)
class StatusChanged(Update):
    """The table's status, after the updates that tell what has changed it."""

    status: TableStatus


@dataclass(frozen=True)
class Listening(Update):
    """The host's port and codes. It comes again with each new code.

    `code` is None while no seat is free, and `watch_code` until the host lets people watch.
    """

    code: JoinCode | None
    port: int
    addresses: Sequence[Address]
    watch_code: JoinCode | None = None


@dataclass(frozen=True)
class LobbyChanged(Update):
    """Who has sat down at a table, by seat. Each has `name`, `key`, `fingerprint` and `bot`."""

    wanted: int
    seats: Sequence[Sitter]
    # One's own seat, and the offer. A spectator has neither.
    seat: int | None
    offer: Header | None
    # The seconds until play starts with a seat still free, if that is planned.
    starts_in: int | None = None
    # By seat, the fingerprint of the player whose computer is said to keep it for a phone.
    kept_by: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, roster: Roster, seat: int | None, offer: Header | None) -> Self:
        keepers = enumerate(roster.keepers[: len(roster.seats)])
        kept_by = {number: fingerprint(PublicKey(key)) for number, key in keepers if key}
        return cls(roster.wanted, roster.seats, seat, offer, roster.starts or None, kept_by)


NoticeKind = Literal[
    "port-changed",  # wanted, port
    "no-discovery",  # (none): show the --address command
    "wrong-code",  # origin, count: the attempts left
    "other-version",  # ours, theirs
    "guest-deciding",
    "guest-declined",
    "guest-unsupported",
    "searching",
    "new-key",  # name, fingerprint
    "record-mended",  # path: of the copy
    "record-short",  # path
    "record-missing",  # path
    "identity-changed",  # path: of a key that is not the one that played the latest match
    "journal-mended",  # path
    "other-history",
    "no-second-copy",  # path
    "closed-before",
    "resignation-pending",
    "nothing-to-undo",
    "chat-not-sent",
    "no-such-match",  # (none): the host answers, and is not waiting for this match
    "not-let-in",  # (none): something else answers where the host was
    "two-copies",  # name: that seat connects from two places in turn
    "protocol-error",  # reason: the opponent's program broke the protocol
    "accused",  # reason: the opponent's program says that ours did
    # At a table.
    "code-retired",  # (none): it had five wrong tries, and `Peer.renew_code` gives another
    "newcomer",  # name, fingerprint: someone who was not in the match before
    "forged-word",  # name: the host relayed something that this seat did not sign
    "false-score",  # (none): an offer to continue had another score than our copy
    "left-out",  # (none): the others have gone on without us
    # Spectators.
    "wrong-watch-code",  # origin, count: the attempts left
    "watch-code-retired",
    # Clocks.
    "over-time",  # name, seat: by our own clock, that seat has had twice its time
    "over-time-at-table",  # name, seat
    # Before the first match.
    "guest-lost",  # (none): someone who was reading the offer has lost their connection
    "host-lost",
    "host-back",
    # An order that could not be carried out. So is each `Obstacle`.
    "not-for-these-seats",
]


@dataclass(frozen=True)
class Notice(Update):
    """Something for the player to know, which stops nothing."""

    kind: NoticeKind | Obstacle
    details: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Opened(Update):
    """A match, a rematch or a resumed match is open. Forget any earlier one."""

    # None for a spectator.
    seat: int | None
    header: Header
    record: Path


@dataclass(frozen=True)
class Linked(Update):
    """Play can start; or, with `again`, a seat that was gone is back."""

    again: bool
    seat: int | None = None


@dataclass(frozen=True)
class Unlinked(Update):
    """A seat has `left`, or its connection is lost. The peer goes on trying."""

    left: bool
    seat: int | None = None


@dataclass(frozen=True)
class Watched(Update):
    """How many spectators there are, by the host's word."""

    count: int


@dataclass(frozen=True)
class Away(Update):
    """A player has left their seat to their own program, or is back. Also sent for oneself."""

    seat: int
    away: bool
    # Whether a bot plays the seat meanwhile, and not chance.
    bot: bool = False


@dataclass(frozen=True)
class Paused(Update):
    """A seat has stopped everyone's clock, or has started it again. Also sent for oneself."""

    seat: int
    paused: bool


@dataclass(frozen=True)
class Waiting(Update):
    """Who is awaited. It comes when that changes, so count on from these seconds."""

    seats: Sequence[int]
    waited: float
    # How much of the header's clock has gone. It is `running` only while the match can move.
    used: float
    running: bool
    # The seats whose programs keep no clock.
    clockless: Sequence[int] = ()
    # False if the wait began before we were there to see it, so that its times are too short.
    known: bool = True


@dataclass(frozen=True)
class Progress(Update):
    """Long work: "resuming" counts a record's bytes, and "catching-up" its entries."""

    what: Literal["resuming", "catching-up"]
    done: int
    total: int


@dataclass(frozen=True)
class Working(Update):
    """An entry of this kind is being made or checked, until the next `Changed`."""

    kind: str
    seat: int


@dataclass(frozen=True)
class Changed(Update):
    """With `replayed`, the events are all those of the match so far: on resuming, or undoing."""

    events: Sequence[Event]
    view: View
    replayed: bool = False


@dataclass(frozen=True)
class Asked(Update):
    """`Peer.choose` is awaited. Sent once for each choice."""

    view: View


@dataclass(frozen=True)
class Chatted(Update):
    """Also sent for one's own messages. The text is safe to show."""

    seat: int
    text: str


@dataclass(frozen=True)
class LobbyChatted(Update):
    """Chat before the first match, from that seat of the lobby. The text is safe to show."""

    seat: int
    sitter: Sitter
    text: str


@dataclass(frozen=True)
class RematchOffered(Update):
    """A seat would like to play again. `Peer.offer_rematch` agrees.

    With `offer`, the host offers that match, or a guest has accepted it. An offer that has
    `carried` continues the present match.
    """

    seat: int
    offer: Header | None = None


@dataclass(frozen=True)
class OfferWithdrawn(Update):
    """The match that was on offer is no longer."""


@dataclass(frozen=True)
class Ended(Update):
    """The match is complete, was stopped by a cheat, or has been left. Sent once for each."""

    verdict: Verdict
    record: Path
