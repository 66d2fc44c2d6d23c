"""The host's port and its two codes, as the player is told of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import trio

from toprench.peer.addresses import LOOPBACK, Address
from toprench.peer.net.link import Trace
from toprench.peer.net.listener import Arrival, Gate, Listener
from toprench.peer.session.host.spectators import MOST_SPECTATORS
from toprench.peer.store.notes import Route
from toprench.peer.updates import Listening, Notify
from toprench.protocol.wire.code import JoinCode

# How many may hold a table's offer at once. Most of them are only reading it.
_MOST_GUESTS = 16


class JoinCodes:
    """The ways in to a host: the join code, the watch code, and the secrets of those who return."""

    def __init__(
        self,
        background: trio.Nursery,
        notify: Notify,
        trace: Trace | None,
        arrived: Callable[[Arrival], None],
    ) -> None:
        self.route = Route()
        self.is_listening = False
        self.addresses: Sequence[Address] = ()
        self._listener = Listener(background, notify, trace, arrived)
        self._notify = notify
        self._told: tuple[JoinCode | None, JoinCode | None] | None = None

    async def listen(self, route: Route, *, exact: bool) -> None:
        port = await self._listener.open(route.bind, route.port, exact)
        self.route = replace(route, port=port)
        self.is_listening = True

    @property
    def own_address(self) -> Address | None:
        """Where this computer itself reaches the port."""
        bind = self.route.bind or "0.0.0.0"
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(bind, bind)
        return Address(host, self.route.port) if self.is_listening else None

    @property
    def join_code(self) -> JoinCode | None:
        return _live_code(self._listener.join)

    @property
    def has_join_code(self) -> bool:
        """Whether there is one, even if it has had its last wrong try."""
        return self._listener.join is not None

    @property
    def watch_code(self) -> JoinCode | None:
        return _live_code(self._listener.watch)

    def admit_joiners(self, *, table: bool) -> None:
        """Issue a join code, unless there is one. A match for two is offered to one at a time."""
        room = _MOST_GUESTS if table else 1
        if self._listener.join:
            self._listener.join.room = room
        elif self.is_listening:
            self._listener.renew_table_id()
            self._listener.join = Gate.new(room)

    def spend_join_code(self) -> None:
        self._listener.join = None

    def issue_watch_code(self, code: JoinCode | None = None) -> None:
        """`code` is the one from before a crash."""
        self._listener.watch = Gate(code, MOST_SPECTATORS) if code else Gate.new(MOST_SPECTATORS)

    def publish(
        self, game: str, name: str, secrets: Sequence[bytes], awaited: Iterable[bytes]
    ) -> None:
        """Tell the player of any new code, and let discovery find the open ways in.

        `secrets` let someone come back. The `awaited` among them are those of absent seats.
        """
        if not self.is_listening:
            return
        self._listener.secrets = secrets
        if self.route.discovery:
            self._listener.advertise(game, name, awaited)
        codes = self.join_code, self.watch_code
        if self._told is None or any(code not in (None, *self._told) for code in codes):
            self.addresses = self._listener.addresses()
            self._notify(
                Listening(self.join_code, self.route.port, self.addresses, self.watch_code)
            )
        self._told = codes


def _live_code(gate: Gate | None) -> JoinCode | None:
    return gate.code if gate and gate.tries_left else None
