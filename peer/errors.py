"""What stops a peer. The client turns each problem into words."""

from typing import Literal

from toprench.peer.causes import cause_of as cause_of

Problem = Literal[
    # Hosting. Details: port, bind, cause.
    "port-busy",
    "cannot-listen",
    "table-closed",
    # Joining. Details: address, cause, ours, theirs, needs.
    "unreachable",
    "not-toprench",
    "not-found",
    "no-discovery",
    "wrong-code",
    "busy",
    "closed",
    "version",
    "refused",
    "unsupported",
    "declined",
    "host-left",
    "host-gone",
    # Joining or watching a table. Details: reason, count.
    "table-full",
    "removed",
    "same-key",
    "left-out",
    "faulty-host",
    "not-open-to-watch",
    "not-found-to-watch",
    "no-room-to-watch",
    # Continuing a match.
    "not-in-that-match",
    "cannot-continue",
    "too-few-remain",
    # The home folder. Details: path, cause, name; and limit, in bytes, for a file that is past it.
    "cannot-write",
    "cannot-read",
    "newer-format",
    "in-use",
    "nothing-to-resume",
    "unknown-match",
    "ambiguous-match",
    "wrong-secrets",
    "bot-gone",
    "stored-twice",
    "match-continued",
    "moved-on",
    "cannot-resign",
    "match-abandoned",
]


class PeerError(Exception):
    def __init__(self, problem: Problem, **details: object) -> None:
        super().__init__(problem, details)
        self.problem = problem
        self.details = details

    @property
    def is_damage(self) -> bool:
        """Whether a file was read, and what it holds makes no sense."""
        return self.problem == "cannot-read" and self.details["cause"] is None


class LinkLost(Exception):
    """The connection has ended, broken or fallen silent."""


class DiscoveryFailed(Exception):
    """Multicast cannot be used here. `cause` is None where it merely goes unheard."""

    def __init__(self, cause: str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause


class Refused(Exception):
    """A handshake was refused, with one of the spec's reasons and the other end's versions."""

    def __init__(self, reason: str, versions: tuple[int, ...] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.versions = versions


def first_error(error: BaseException) -> BaseException:
    """trio wraps whatever leaves a nursery in a group."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
