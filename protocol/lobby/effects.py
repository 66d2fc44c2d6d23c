"""What a lobby asks its caller to do. Each effect is done in full before the next."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from toprench.protocol.wire.header import Header, Seat
from toprench.protocol.wire.messages import Bye, Message, Roster, Sitter


class Timeout(NamedTuple):
    """A wait that must not last. The caller times it for as long as the lobby lists it."""

    kind: str
    seconds: float
    # Tells this wait from others of its kind.
    subject: Hashable = None


# On the network. A link is whatever the caller knows a connection by.


@dataclass(frozen=True)
class Send:
    """Send a message."""

    link: Any
    message: Message


@dataclass(frozen=True)
class Dismiss:
    """End a connection. The lobby has forgotten it already."""

    link: Any
    bye: Bye


@dataclass(frozen=True)
class SendWish:
    """Tell the present match that our player would play again, or accepts the offer of this id."""

    offer: bytes = b""


# In the home folder.


@dataclass(frozen=True)
class BeginMatch:
    """At the host: store this match, play it, and tell the lobby to `follow` it."""

    header: Header
    # These three are by seat: each guest's link and reconnect secret, and each bot's level.
    links: Mapping[int, Any]
    secrets: Mapping[int, bytes] = field(repr=False)
    bots: Mapping[int, str]
    # By seat, the key of the player whose computer keeps it.
    keepers: Mapping[int, bytes]
    # By key, the link of each guest who watches this match, or None if that is lost just now.
    bench: Mapping[bytes, Any]


@dataclass(frozen=True)
class StoreMatch:
    """At a guest: store this match, and sign nothing in it yet."""

    header: Header
    seat: int
    secret: bytes = field(repr=False)
    keepers: Mapping[int, bytes]


@dataclass(frozen=True)
class EnterMatch:
    """Play the stored match, and tell the lobby to `follow` it."""


@dataclass(frozen=True)
class WatchMatch:
    """Follow this match from the bench, storing it if it is new, and tell the lobby to `follow`."""

    header: Header


@dataclass(frozen=True)
class DiscardMatch:
    """Delete the stored match, which the host has given up."""


@dataclass(frozen=True)
class OpenEarlierMatch:
    """Find our copy of the match that this offer continues, and tell the lobby to `follow` it."""

    offer: Header


# For the player.


@dataclass(frozen=True)
class AskPlayer:
    """Put the first offer to the player, and tell the lobby if they `accept` it."""

    offer: Header


@dataclass(frozen=True)
class TellWish:
    """A seat would play again. With `offer`, it offers that match or has accepted it."""

    seat: int
    offer: Header | None


@dataclass(frozen=True)
class TellWithdrawn:
    """The match on offer no longer is."""


@dataclass(frozen=True)
class TellRoster:
    """Who has sat down has changed. `seat` is our own."""

    roster: Roster
    seat: int
    offer: Header


@dataclass(frozen=True)
class TellPeople:
    """These people have come into sight."""

    people: Sequence[Seat | Sitter]


@dataclass(frozen=True)
class TellNews:
    """Something that stops nothing."""

    kind: Literal[
        "guest-deciding",
        "guest-declined",
        "guest-unsupported",
        "guest-lost",
        "host-lost",
        "host-back",
        "false-score",
        "no-such-match",
    ]


@dataclass(frozen=True)
class StopSession:
    """There is nothing more to wait for at this table. `bye` is for whoever is still connected."""

    why: Literal[
        "table-full",
        "removed",
        "same-key",
        "left-out",
        "host-left",
        "host-gone",
        "faulty-host",
        "declined",
        "cannot-continue",
    ]
    bye: Bye = field(default=Bye("leave"))


Effect = (
    Send
    | Dismiss
    | SendWish
    | BeginMatch
    | StoreMatch
    | EnterMatch
    | WatchMatch
    | DiscardMatch
    | OpenEarlierMatch
    | AskPlayer
    | TellWish
    | TellWithdrawn
    | TellRoster
    | TellPeople
    | TellNews
    | StopSession
)
