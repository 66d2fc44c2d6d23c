"""A channel, with what the session knows of its other end."""

from collections.abc import Callable
from dataclasses import dataclass, field

from toprench.peer.net.channel import Channel
from toprench.protocol.errors import Fault, Rejected
from toprench.protocol.wire.handshake import Keys
from toprench.protocol.wire.messages import Bye, Message


@dataclass(eq=False)
class Connection:
    """One connection of a session, from its handshake to its end."""

    channel: Channel
    # The other end's seat in the match being played. A spectator or a newcomer has none.
    seat: int | None = None
    # The seats whose entries come this way: a guest's own, or from the host all the others.
    seats: frozenset[int] = frozenset()
    # The secret with which a spectator comes back. Anyone else has none.
    watch_secret: bytes | None = field(default=None, repr=False)
    # What the other end has said that it can do.
    features: tuple[str, ...] = ()
    # How many matches it has carried, and for how many of them the other end has sent `sync`.
    matches: int = 0
    synced: int = 0

    @property
    def keys(self) -> Keys:
        return self.channel.keys

    @property
    def watches(self) -> bool:
        return self.watch_secret is not None

    @property
    def is_behind(self) -> bool:
        """Whether what comes over it may still be about the match before this one."""
        return self.matches > 1 and self.synced < self.matches

    def send(self, message: Message) -> None:
        self.channel.send(message)


# Ends a connection for a fault.
Reject = Callable[[Connection, Fault], None]


def bye_for(fault: Fault) -> Bye:
    """How a connection is ended for a fault (PLAY-1, PLAY-2)."""
    signed = isinstance(fault, Rejected) and fault.seat is not None
    return Bye("rejected" if signed else "protocol", fault.reason)
