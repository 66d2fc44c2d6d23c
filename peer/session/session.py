"""A session: one stay at a table, with its matches, over connections that come and go.

Everything happens in one loop, one job at a time. What only a host, a guest or a spectator does is
in its `SessionRole`.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

import trio

from toprench.peer import system
from toprench.peer.errors import LinkLost
from toprench.peer.session.connection import Connection, bye_for
from toprench.peer.session.jobs import Job, Jobs
from toprench.peer.session.match.driver import Driver
from toprench.peer.session.match.leaving import what_to_wait_for
from toprench.peer.session.match.relay import Relay
from toprench.peer.session.options import SeatOptions
from toprench.peer.session.own_state import OwnState
from toprench.peer.session.people import KeyWarnings
from toprench.peer.session.saved import SavedMatches
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Notice
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.wire import messages
from toprench.protocol.wire.messages import Bye, LateResignation, Message

# What is about the match that a connection carries, whoever is at its ends.
OF_THE_MATCH = (
    messages.Sync,
    messages.Append,
    messages.Resign,
    messages.Sealed,
    messages.Done,
    messages.Chat,
    messages.Say,
    messages.Rematch,
)


class SessionRole(Protocol):
    """What a host, a guest and a spectator do differently."""

    @property
    def has_offer(self) -> bool:
        """Whether a match is being arranged."""

    async def hear(self, connection: Connection, message: Message) -> None:
        """Take any message but `bye`. Raises `Fault`."""

    def wished(self, seat: int, offer_id: bytes) -> None:
        """A seat would play again, or has accepted the offer of this id."""

    def faulted(self, connection: Connection, fault: Fault) -> None:
        """A connection is about to be ended for a fault. Raises `PeerError` if that ends all."""

    def lost(self, connection: Connection, bye: Bye | None) -> None:
        """A connection has ended. `bye` is the goodbye that either end said, if one did."""

    async def follow_up(self) -> None:
        """Do whatever the last job has made due, besides entries."""

    def close(self) -> None:
        """Let go of every open file."""


class Session:
    """The loop, the connections, and the match being played, if there is one yet.

    `background` runs the connections, which outlive a cancelled session for long enough to say
    goodbye. `settled` is called after each job, when all that it made due has been done.
    """

    def __init__(
        self,
        saved: SavedMatches,
        options: SeatOptions,
        own: OwnState,
        background: trio.Nursery,
        settled: Callable[[], None],
    ) -> None:
        self.saved = saved
        self.options = options
        self.own = own
        self.notify = saved.notify
        self.background = background
        self.jobs = Jobs()
        self.driver: Driver | None = None
        # The match that connections carry: the driver's, or before that one to be continued.
        self.relay: Relay | None = None
        self.connections: list[Connection] = []
        self.key_warnings = KeyWarnings(saved.home, saved.identity.key, saved.notify, None)
        # What to say to those who are still connected. Setting it ends the loop.
        self.farewell: Bye | None = None
        self._settled = settled
        # The last match that was seen to end. Being away ends with it.
        self._finished: Driver | None = None
        self._late_resignations: list[LateResignation] = []
        self._role: SessionRole
        self._tasks: trio.Nursery

    # The loop.

    async def run(self, role: SessionRole, opening: Job) -> None:
        self._role = role
        try:
            async with trio.open_nursery() as self._tasks:
                await opening()
                while await self._follow_up():
                    job = await self.jobs.next()
                    await job()
                self._tasks.cancel_scope.cancel()
        finally:
            role.close()
            self._close_match()
            await self._say_goodbye()

    def start_task(self, task: Job) -> None:
        """Run something that waits, beside the loop and for as long as the loop runs."""
        self._tasks.start_soon(task)

    async def leave(self) -> None:
        rejection = self.relay.rejection if self.relay and self._is_duel else None
        self.farewell = bye_for(rejection) if rejection else Bye("leave")

    async def _follow_up(self) -> bool:
        """Do all that the last job has made due, and say whether the session goes on."""
        if self.farewell is None:
            await self._role.follow_up()
        while (driver := self.driver) and self.farewell is None:
            await driver.advance(self.own)
            if driver.over and driver is not self._finished:
                self._finished = driver
                self.own.end_match()
            # The entries may have changed what the lobby can offer, and that may begin a match.
            await self._role.follow_up()
            if driver is self.driver:
                waits = what_to_wait_for(driver, self.options, has_offer=self._role.has_offer)
                self.jobs.keep_timeouts(self, waits, lambda wait: self.leave())
                break
        self._settled()
        return self.farewell is None

    async def _say_goodbye(self) -> None:
        with trio.CancelScope(shield=True):
            async with trio.open_nursery() as nursery:
                for connection in self.connections:
                    bye = None if connection.watches else self.farewell
                    nursery.start_soon(connection.channel.close, bye or Bye("leave"))

    # Matches.

    @property
    def _is_duel(self) -> bool:
        """Whether we have a seat in a match for two, which cannot go on past a fault."""
        driver = self.driver
        return driver is not None and driver.seat is not None and not driver.header.table

    def compare(self, earlier: OpenMatch) -> Relay:
        """Carry a saved match over the connections, to play on from. Nothing is signed in it."""
        self.relay = Relay(earlier, self.reject)
        self._look_back_to(earlier)
        return self.relay

    def begin(self, match: OpenMatch) -> Driver:
        """Put a match in the place of the one before. No connection is linked to it yet."""
        earlier = self.relay.match if self.relay else None
        self.own.pauses = self.own.is_reading = False
        self._close_match()
        self._look_back_to(match)
        self.relay = Relay(match, self.reject)
        self.driver = Driver(
            self.relay, earlier, self.saved, self.options, self.jobs, self._role.wished
        )
        self.driver.open()
        self.jobs.wake()
        return self.driver

    def _look_back_to(self, match: OpenMatch) -> None:
        saved = self.saved
        self.key_warnings = KeyWarnings(saved.home, saved.identity.key, self.notify, match.header)

    def _close_match(self) -> None:
        if self.driver:
            self.driver.close()
        elif self.relay:
            self.relay.match.close()

    def link(self, connection: Connection, seat: int | None, seats: frozenset[int]) -> None:
        """Carry the match over a connection. Its other end is `seat`, and speaks for `seats`."""
        assert self.driver is not None
        connection.seat = seat
        connection.seats = seats
        self.driver.link(connection)
        if seats:
            connection.channel.send_each(list(self._late_resignations))

    async def hear_of_match(self, connection: Connection, message: Message) -> None:
        """Take a message that is `OF_THE_MATCH`. Raises `Fault`."""
        require(connection.matches, Reason.UNEXPECTED_MESSAGE)
        if isinstance(message, messages.Sync):
            connection.synced += 1
        if connection.is_behind and not isinstance(message, messages.Chat):
            return
        if self.driver:
            await self.driver.hear(connection, message)
        elif self.relay and not isinstance(
            message, messages.Chat | messages.Say | messages.Rematch
        ):
            await self.relay.hear(connection, message)

    async def _hear_late_resignation(self, source: Connection, message: LateResignation) -> None:
        """One of the present match comes as any other does. Any other is passed on once."""
        if self.driver is None or source.watches or message in self._late_resignations:
            return
        match = self.driver.match
        if message.match == match.header.match_id:
            return
        if key := await self.saved.take_late_resignation(message):
            self._late_resignations.append(message)
            match.notes.waits_for = [other for other in match.notes.waits_for if other != key]
            await system.offload(match.save_notes)
            for connection in self.connections:
                if connection.seats and connection is not source:
                    connection.send(message)

    # Connections.

    def attach(self, connection: Connection) -> None:
        """Feed the queue with all that comes over a connection."""
        self.connections.append(connection)
        self.start_task(partial(self._read, connection))

    def drop(self, connection: Connection, bye: Bye | None) -> None:
        """End one connection, with a goodbye or without. Nothing more of it is heard."""
        if connection not in self.connections:
            return
        if bye:
            self.background.start_soon(connection.channel.close, bye)
        else:
            connection.channel.abort()
        self._detach(connection, bye, has_left=False)

    def reject(self, connection: Connection, fault: Fault) -> None:
        """End a connection for a fault. That ends a match for two, and never a table's."""
        self._role.faulted(connection, fault)
        bye = bye_for(fault)
        if connection.seat is not None and bye.reason == "protocol":
            self.notify(Notice("protocol-error", {"reason": fault.reason}))
        if not self._is_duel or connection.seat is None:
            self.drop(connection, bye)
        elif bye.reason == "protocol":
            # After evidence we leave too, but only once the result has been saved.
            self.farewell = bye

    async def _read(self, connection: Connection) -> None:
        news: Message | Fault | None = None
        with suppress(LinkLost, trio.ClosedResourceError):
            while True:
                try:
                    news = await connection.channel.receive()
                except Fault as fault:
                    news = fault
                await self.jobs.in_turn(partial(self._hear, connection, news))
        self.jobs.add(partial(self._ended, connection, news if isinstance(news, Bye) else None))

    async def _hear(self, connection: Connection, news: Message | Fault) -> None:
        if connection not in self.connections:
            return
        try:
            match news:
                case Fault():
                    raise news
                case Bye():
                    self._hear_bye(connection, news)
                case LateResignation():
                    await self._hear_late_resignation(connection, news)
                case _:
                    await self._role.hear(connection, news)
        except Fault as fault:
            self.reject(connection, fault)

    def _hear_bye(self, connection: Connection, bye: Bye) -> None:
        judged = self.relay is not None and self.relay.rejection is not None
        if connection.seat is None or bye.reason not in ("rejected", "protocol") or judged:
            return
        self.notify(Notice("accused", {"reason": bye.detail}))
        if self._is_duel:
            self.farewell = Bye("leave")

    async def _ended(self, connection: Connection, bye: Bye | None) -> None:
        if connection in self.connections:
            has_left = bye is not None and bye.reason not in ("replaced", "protocol")
            self._detach(connection, bye, has_left=has_left)

    def _detach(self, connection: Connection, bye: Bye | None, *, has_left: bool) -> None:
        self.connections.remove(connection)
        if self.driver:
            self.driver.unlink(connection, has_left=has_left)
        elif self.relay:
            self.relay.unlink(connection)
        if connection.seats:
            # Whatever was being waited for is waited for afresh.
            self.jobs.keep_timeouts(self, [], lambda wait: self.leave())
        self._role.lost(connection, bye)
