"""The guests of the host's present match: letting them back in, and saying who is there."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from toprench.peer.net.channel import Channel
from toprench.peer.net.handshake import HANDSHAKE_SECONDS
from toprench.peer.session.connection import Connection
from toprench.peer.session.match.driver import Driver
from toprench.peer.session.match.presence import NO_NEWS
from toprench.peer.session.rate import Rate
from toprench.peer.session.session import Session
from toprench.peer.updates import Notice
from toprench.protocol.errors import Reason
from toprench.protocol.lobby.effects import Timeout
from toprench.protocol.match.replica import NeighbourState
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Bench, Bye, Introduce, Message, Presence, expect

# More replacements of a live connection than this mean two copies of one home folder.
_MOST_REPLACEMENTS = 3
_REPLACEMENT_SECONDS = 10
_CALM_SECONDS = 2
# How many connections with one secret may be waiting to be answered.
_MOST_RETURNING = 4
# How long someone who was left behind has to hand over a resignation.
_LEFT_OUT_SECONDS = 1
# How long a guest may go without sending its `sync`, or an entry that its `sync` promised.
LAG_SECONDS = 30
# Whoever lists `bench` has these too. It does not introduce itself when it comes back.
_BENCH_FEATURES = ("table", "next", "return", "bench")
_NOT_IN_STEP = (NeighbourState.AWAITING_SYNC, NeighbourState.CATCHING_UP)


class SeatedGuests:
    """The connections of one match's guests, as its host keeps them."""

    def __init__(self, session: Session, driver: Driver) -> None:
        self._session = session
        self._driver = driver
        self._notes = driver.match.notes
        # The connections that have given a secret and carry nothing yet, oldest first.
        self._returning: dict[Connection, bytes] = {}
        self._replacements = defaultdict[int, Rate](
            lambda: Rate(_MOST_REPLACEMENTS, _REPLACEMENT_SECONDS)
        )
        self._twice_copied: set[int] = set()
        self._presence_sent: dict[Connection, Presence] = {}

    @property
    def secrets(self) -> list[bytes]:
        """Those of the seats, of the bench, and of guests whom earlier matches left behind."""
        return [*self._notes.guests.values(), *self._notes.bench, *self._notes.left_out]

    @property
    def awaited(self) -> list[bytes]:
        """The secrets of the seats that are not connected."""
        absent = self._driver.presence.out_of_reach
        return [secret for seat, secret in self._notes.guests.items() if seat in absent]

    @property
    def _connections(self) -> list[Connection]:
        return [each for each in self._session.connections if each.seat is not None]

    def _seat_of(self, secret: bytes) -> int | None:
        return next((seat for seat, known in self._notes.guests.items() if known == secret), None)

    def seat(self, connection: Connection, seat: int) -> None:
        self._session.link(connection, seat, frozenset({seat}))

    def key_of(self, connection: Connection) -> bytes | None:
        """That of the guest at its other end, who has a seat or is on the bench."""
        if connection.seat is not None:
            return self._driver.header.seats[connection.seat].key
        return self._notes.bench.get(connection.watch_secret or b"")

    def bench(self, connection: Connection, secret: bytes) -> None:
        """A guest on the bench is sent the match as a spectator is."""
        for old in list(self._session.connections):
            if old.watch_secret == secret and old is not connection:
                self._session.drop(old, Bye("replaced"))
        connection.watch_secret = secret
        connection.features = connection.features or _BENCH_FEATURES
        signed = connection.keys.introduce(
            self._session.saved.identity, HOST_SEAT, self._driver.header
        )
        connection.send(Bench(signed.header, signed.signature))
        self._session.link(connection, None, frozenset())

    # Coming back.

    def is_returning(self, connection: Connection) -> bool:
        return connection in self._returning

    def welcome_back(self, channel: Channel, secret: bytes) -> None:
        # No gate counts those who resume, so one seat could otherwise take all our memory.
        waiting = [each for each, known in self._returning.items() if known == secret]
        if len(waiting) >= _MOST_RETURNING:
            self._session.drop(waiting[0], None)
        connection = Connection(channel)
        self._session.attach(connection)
        if secret in self._notes.bench:
            self.bench(connection, secret)
            return
        self._returning[connection] = secret
        seat = self._seat_of(secret)
        if seat is not None:
            pause = _CALM_SECONDS if seat in self._twice_copied else 0
            introduce = partial(self._introduce, connection, seat)
            self._session.jobs.start_timer(connection, pause, introduce)

    async def _introduce(self, connection: Connection, seat: int) -> None:
        connection.send(self._driver.introduction(connection, seat))

    def hear_returning(self, connection: Connection, message: Message) -> None:
        """Raises `Fault` unless it introduces itself to its seat."""
        seat = self._seat_of(self._returning[connection])
        if seat is None:
            return
        self._driver.take_introduction(connection, seat, expect(message, Introduce))
        del self._returning[connection]
        # Whoever reconnects has given up the old connection, though we may not know yet.
        for old in self._connections:
            if old.seat == seat:
                self._session.drop(old, Bye("replaced"))
                self._count_replacement(seat)
        self.seat(connection, seat)

    def _count_replacement(self, seat: int) -> None:
        if not self._replacements[seat].allows() and seat not in self._twice_copied:
            self._twice_copied.add(seat)
            name = self._driver.header.seats[seat].name
            self._session.notify(Notice("two-copies", {"name": name}))

    def forget(self, connection: Connection) -> None:
        self._returning.pop(connection, None)

    def hang_up_on_the_returning(self) -> None:
        """Another match has begun. They dial again, and find out what that means for them."""
        for connection in list(self._returning):
            self._session.drop(connection, None)

    # After every job.

    def timeouts(self) -> Iterator[Timeout]:
        """A guest that does not get in step is dropped, so that all see who holds the table up."""
        for connection, secret in self._returning.items():
            if secret in self._notes.left_out:
                yield Timeout("left-out", _LEFT_OUT_SECONDS, (connection,))
            else:
                yield Timeout("introduction", HANDSHAKE_SECONDS, (connection,))
        for connection in self._connections if self._driver.header.table else ():
            if self._driver.relay.state_of(connection) in _NOT_IN_STEP:
                yield Timeout("lag", LAG_SECONDS, (connection, self._driver.replica.referee.count))

    async def drop_slow_guest(self, timeout: Timeout) -> None:
        byes = {"left-out": Bye("left-out"), "lag": Bye("protocol", Reason.UNEXPECTED_MESSAGE)}
        assert isinstance(timeout.subject, tuple)
        self._session.drop(timeout.subject[0], byes.get(timeout.kind))

    def tell_presence(self, spectators: list[Connection]) -> None:
        """Tell everyone who is there, whenever that is news to them."""
        seats = self._driver.presence
        guests = self._connections
        clockless = [each.seat for each in guests if each.seat and "clock" not in each.features]
        presence = Presence(
            absent=tuple(sorted(seats.out_of_reach)),
            left=tuple(sorted(seats.left & seats.out_of_reach)),
            clockless=tuple(sorted(clockless)) if self._driver.header.clock else (),
            watchers=len(spectators),
        )
        seats.hear(Presence((), (), presence.clockless, presence.watchers))
        seats.announce()
        told = [each for each in guests if each.features] + spectators
        for connection in told:
            if self._presence_sent.get(connection, NO_NEWS) != presence:
                connection.send(presence)
        self._presence_sent = dict.fromkeys(told, presence)
