"""The one connection of a guest or a spectator, to the host: making it, and making it again."""

from collections.abc import Awaitable, Callable
from functools import partial

import trio

from toprench.peer import system
from toprench.peer.addresses import Address
from toprench.peer.errors import PeerError
from toprench.peer.net import dialling
from toprench.peer.net.channel import Channel
from toprench.peer.net.link import Trace
from toprench.peer.session.connection import Connection, bye_for
from toprench.peer.session.session import Session
from toprench.peer.store.files import reading
from toprench.peer.store.notes import Route
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Notice
from toprench.protocol.errors import Fault, Unsupported
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Bye, Presence

# A connection that ends sooner than this, with nothing played, makes us wait longer to redial.
_BRIEF_SECONDS = 5
_LONGEST_PAUSE_SECONDS = 8


class HostLink:
    """Where the host is, and how soon to try it again."""

    def __init__(self, session: Session, trace: Trace | None) -> None:
        self.address: Address
        self.route = Route()
        self.is_redialling = False
        self._session = session
        self._trace = trace
        self._pause = 0.0
        self._connected_at = 0.0
        self._count_when_connected = 0
        self._told_not_let_in = False

    @property
    def known_address(self) -> Address | None:
        """None until a table has answered, or a saved match has said where it was."""
        return self.address if self.route.address else None

    @property
    def _count(self) -> int:
        relay = self._session.relay
        return relay.replica.referee.count if relay else 0

    # Dialling.

    async def dial(self, code: JoinCode, address: Address | None, mode: str) -> Connection:
        """The first connection, by a code. Without `address` the table is found by discovery."""
        await self._session.saved.prepare()
        if address:
            channel, self.address = await dialling.join_at(address, code, self._trace, mode)
        else:
            self._session.notify(Notice("searching"))
            channel, self.address = await dialling.join_nearby(code, self._trace, mode)
        self.route = Route(discovery=address is None, address=str(self.address))
        self._session.background.start_soon(channel.run)
        return self._attach(channel)

    async def take_route(self, match: OpenMatch, route: Route) -> None:
        """Look for the host of a saved match by this route from now on."""
        with reading(match.saved.private):
            self.address = Address.parse(route.address or "")
        self.route = match.notes.route = route
        await system.offload(match.save_notes)

    def redial(
        self,
        secret: Callable[[], bytes],
        connected: Callable[[Connection, bytes], Awaitable[None]],
        not_known: Callable[[], Awaitable[None]],
    ) -> None:
        """Keep dialling, each time with the `secret` then given, and report in jobs."""
        self.is_redialling = True
        self._session.start_task(partial(self._redial, secret, connected, not_known))

    async def _redial(
        self,
        secret: Callable[[], bytes],
        connected: Callable[[Connection, bytes], Awaitable[None]],
        not_known: Callable[[], Awaitable[None]],
    ) -> None:
        async def turned_away(error: PeerError) -> None:
            if error.details.get("cause") == "no-match":
                await self._session.jobs.in_turn(not_known)
            elif not self._told_not_let_in:
                self._told_not_let_in = True
                self._session.notify(Notice("not-let-in"))

        async def report() -> None:
            self.is_redialling = self._told_not_let_in = False
            await connected(self._attach(channel), secret())

        await trio.sleep(self._pause)
        channel, self.address = await dialling.rejoin(
            self.address, secret, self.route.discovery, self._trace, turned_away
        )
        self._session.background.start_soon(channel.run)
        self._session.jobs.add(report)

    def _attach(self, channel: Channel) -> Connection:
        connection = Connection(channel)
        self._session.attach(connection)
        self._connected_at = trio.current_time()
        self._count_when_connected = self._count
        return connection

    # While there is a match.

    def carry_match(self, connection: Connection) -> None:
        driver = self._session.driver
        assert driver is not None
        self._session.link(connection, HOST_SEAT, driver.replica.remote_seats)
        driver.presence.hear(None)

    def hear_presence(self, connection: Connection, presence: Presence) -> None:
        if self._session.driver and not connection.is_behind:
            self._session.driver.presence.hear(presence)

    # When it ends.

    def is_worth_redialling(self, bye: Bye | None) -> bool:
        """Take note that the connection has ended. A host that was caught cheating is not."""
        is_brief = trio.current_time() - self._connected_at < _BRIEF_SECONDS
        if is_brief and self._count == self._count_when_connected:
            self._pause = min(2 * self._pause or dialling.RETRY_SECONDS, _LONGEST_PAUSE_SECONDS)
        else:
            self._pause = 0
        driver = self._session.driver
        if driver is None:
            return True
        if bye and bye.reason == "replaced" and driver.seat is not None:
            name = driver.header.seats[driver.seat].name
            self._session.notify(Notice("two-copies", {"name": name}))
        rejection = driver.relay.rejection
        return rejection is None or rejection.seat not in (HOST_SEAT, driver.seat)

    def stop_if_hopeless(self, fault: Fault, *, has_offer: bool) -> None:
        """Before there is a match, or for one that we cannot follow, a fault ends the session."""
        if isinstance(fault, Unsupported):
            self._session.farewell = Bye("unsupported", fault.reason)
            raise PeerError("unsupported", needs=fault.needs) from fault
        if self._session.driver:
            return
        self._session.farewell = bye_for(fault)
        if has_offer:
            raise PeerError("faulty-host", reason=fault.reason) from fault
        raise dialling.failure(fault, self.address) from fault
