"""The host's side of the network: it listens, admits whoever knows a password, and advertises."""

import errno
import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Self

import trio

from toprench.peer import system
from toprench.peer.addresses import Address
from toprench.peer.causes import UNKNOWN_NAME
from toprench.peer.errors import LinkLost, PeerError, Refused, cause_of
from toprench.peer.net.accepting import Listeners, PendingHandshakes, accept_forever
from toprench.peer.net.advertiser import Advertiser
from toprench.peer.net.adverts import Advert
from toprench.peer.net.channel import Channel
from toprench.peer.net.handshake import HANDSHAKE_SECONDS, greet
from toprench.peer.net.interfaces import own_addresses
from toprench.peer.net.link import Link, Trace
from toprench.peer.updates import Notice, Notify
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.errors import Fault
from toprench.protocol.wire.code import COUNT, JoinCode
from toprench.protocol.wire.handshake import VERSIONS, reconnect_handle
from toprench.protocol.wire.messages import ID_SIZE, Hello

MOST_WRONG_CODES = 5


async def listen(bind: str | None, port: int, exact: bool, notify: Notify) -> tuple[Listeners, int]:
    """Unless the port must be `exact`, take another if it is busy."""
    try:
        return await system.listen(bind, port)
    except UnicodeError as error:
        raise PeerError("cannot-listen", bind=bind, port=port, cause=UNKNOWN_NAME) from error
    except OSError as error:
        # Windows reports a port that is taken or reserved as forbidden.
        if port == 0 or error.errno not in (errno.EADDRINUSE, *([] if exact else [errno.EACCES])):
            cause = cause_of(error)
            raise PeerError("cannot-listen", bind=bind or "*", port=port, cause=cause) from error
        if exact:
            raise PeerError("port-busy", port=port) from error
    listeners, other = await listen(bind, 0, exact, notify)
    notify(Notice("port-changed", {"wanted": port, "port": other}))
    return listeners, other


@dataclass
class Gate:
    """One code that lets people in, with its own count of wrong tries."""

    code: JoinCode
    # How many connections it may have let in at one time, and those that it has.
    room: int
    inside: list["Arrival"] = field(default_factory=list)
    tries_left: int = MOST_WRONG_CODES

    @classmethod
    def new(cls, room: int) -> Self:
        return cls(JoinCode.from_number(secrets.randbelow(COUNT)), room)

    @property
    def is_full(self) -> bool:
        return len(self.inside) >= self.room

    def forget(self, arrival: "Arrival") -> None:
        if arrival in self.inside:
            self.inside.remove(arrival)

    async def make_room(self) -> None:
        """Whoever knocks may be the one inside, whose old connection has died unnoticed."""
        oldest = self.inside[0] if self.is_full else None
        if oldest and oldest.channel and not await oldest.channel.answers_ping():
            oldest.channel.abort()
            self.forget(oldest)


@dataclass(eq=False)
class Arrival:
    """Someone who has tried a password. `channel` is None if it was wrong."""

    origin: str
    mode: str = ""
    # The gate whose code was tried, or None for someone who resumes with `secret`.
    gate: Gate | None = None
    secret: bytes = field(default=b"", repr=False)
    channel: Channel | None = None
    # Whether the password was right, once it has been checked.
    right: bool | None = None
    tries_left: int = 0


class Listener:
    """The host's port. It runs handshakes, and hands each outcome to `arrived`.

    Whoever owns it keeps `join`, `watch` and `secrets`, the passwords that it accepts, up to date.
    """

    def __init__(
        self,
        nursery: trio.Nursery,
        notify: Notify,
        trace: Trace | None,
        arrived: Callable[[Arrival], None],
    ) -> None:
        self.table = secrets.token_bytes(ID_SIZE)
        self.join: Gate | None = None
        self.watch: Gate | None = None
        self.secrets: Sequence[bytes] = ()
        self._nursery = nursery
        self._notify = notify
        self._trace = trace
        self._arrived = arrived
        self._bind: str | None = None
        self._port = 0
        self._advertiser = Advertiser(nursery, notify)
        self._pending = PendingHandshakes()
        self._versions_told = False

    async def open(self, bind: str | None, port: int, exact: bool) -> int:
        """Begin to listen, and give the port that was taken."""
        listeners, self._port = await listen(bind, port, exact, self._notify)
        self._bind = bind
        self._nursery.start_soon(accept_forever, listeners, self._serve, self._pending)
        return self._port

    def addresses(self) -> list[Address]:
        return [Address(host, self._port) for host in own_addresses(self._bind)]

    def renew_table_id(self) -> None:
        """A joiner tries each table id once, so a new code needs a new one (HAND-7)."""
        self.table = secrets.token_bytes(ID_SIZE)

    def advertise(self, game: str, name: str, awaited: Iterable[bytes]) -> None:
        """Let discovery find the open gates, and the matches of these reconnect secrets."""
        adverts = [_waiting_for(secret, self.table) for secret in awaited]
        digits, watch = (
            gate.code.public if gate and gate.tries_left else None
            for gate in (self.join, self.watch)
        )
        if digits or watch:
            adverts.append(Advert(self.table, digits, game, name, watch=watch))
        self._advertiser.show(adverts, self._port, self._bind)

    def _password(self, arrival: Arrival, hello: Hello) -> bytes:
        """The password for this `hello`, which is asked for twice. Raises `Refused`."""
        arrival.mode = hello.mode
        if hello.mode == "resume":
            for secret in self.secrets:
                if reconnect_handle(secret) == hello.handle:
                    arrival.secret = secret
                    return secret
            raise Refused("no-match")
        current = self.watch if hello.mode == "watch" else self.join
        if hello.mode == "watch" and current is None:
            raise Refused("mode")
        gate = arrival.gate = arrival.gate or current
        if gate and not gate.tries_left:
            raise Refused("closed")
        if gate is None or gate is not current or gate.is_full:
            raise Refused("busy")
        return gate.code.password

    async def _serve(self, stream: trio.abc.Stream) -> None:
        arrival = Arrival(system.origin(stream))
        await self._shake_hands(Link(stream, self._trace), arrival)
        if arrival.channel or (arrival.gate and arrival.right is False):
            self._arrived(arrival)
        if arrival.channel:
            await arrival.channel.run()
        if arrival.gate and arrival.right:
            arrival.gate.forget(arrival)

    async def _shake_hands(self, link: Link, arrival: Arrival) -> None:
        def attempted(hello: Hello, right: bool) -> None:
            self._pending.spare(scope)
            arrival.right = right
            if arrival.gate and right:
                arrival.gate.inside.append(arrival)
            elif arrival.gate:
                arrival.gate.tries_left -= 1
                arrival.tries_left = arrival.gate.tries_left

        scope = trio.move_on_after(HANDSHAKE_SECONDS)
        with scope, self._pending.waiting(scope, arrival.origin), suppress(LinkLost, Fault):
            if self.join:
                await self.join.make_room()
            try:
                _, keys = await greet(link, self.table, partial(self._password, arrival), attempted)
                arrival.channel = Channel(link, keys)
            except Refused as refusal:
                self._tell_version(refusal)

    def _tell_version(self, refusal: Refused) -> None:
        """Once only, since anyone on the network can cause it."""
        if refusal.reason == "version" and not self._versions_told:
            self._versions_told = True
            self._notify(Notice("other-version", {"ours": VERSIONS, "theirs": refusal.versions}))


def _waiting_for(secret: bytes, table: bytes) -> Advert:
    """Each awaited seat is advertised under an id of its own."""
    handle = reconnect_handle(secret)
    return Advert(hash32("advert", table, handle)[:ID_SIZE], handle=handle)
