"""The spectator's role: it follows whatever match its host plays (spec/spectators.md)."""

from contextlib import suppress

from toprench.peer.addresses import Address
from toprench.peer.errors import PeerError
from toprench.peer.net.link import Trace
from toprench.peer.session.connection import Connection
from toprench.peer.session.guest.host_link import HostLink
from toprench.peer.session.session import OF_THE_MATCH, Session
from toprench.peer.store.notes import Notes, Route
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import LobbyChanged, Notice
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.lobby.effects import Timeout
from toprench.protocol.lobby.guest import RETURN_SECONDS
from toprench.protocol.wire.code import BadCode, JoinCode
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Bye, Introduce, Message, Presence, Roster


class Spectator:
    """Someone with no seat, who checks every proof and keeps the record."""

    has_offer = False

    def __init__(self, session: Session, trace: Trace | None) -> None:
        self.host = HostLink(session, trace)
        # Who has sat down, until the first match begins.
        self.roster: Roster | None = None
        self._session = session
        self._secret = b""
        self._told_not_known = False

    @property
    def join_code(self) -> JoinCode | None:
        """The table's own code, if its host lets spectators sit down."""
        with suppress(BadCode):
            return JoinCode.parse(self.roster.code) if self.roster else None
        return None

    def close(self) -> None:
        """The session has every file that a spectator opens."""

    # Ways to begin.

    async def watch(self, code: JoinCode, address: Address | None) -> None:
        connection = await self.host.dial(code, address, "watch")
        self._secret = connection.keys.watch_secret()

    async def resume(self, match: OpenMatch, route: Route) -> None:
        await self.host.take_route(match, route)
        self._secret = match.notes.reconnect_secret
        self._session.begin(match)
        self._redial()

    # What the host says.

    async def hear(self, connection: Connection, message: Message) -> None:
        match message:
            case Introduce():
                await self._follow(connection, message)
            case Presence():
                self.host.hear_presence(connection, message)
            case Roster():
                self.roster = message
                self._session.notify(LobbyChanged.of(message, None, None))
            case _:
                require(isinstance(message, OF_THE_MATCH), Reason.UNEXPECTED_MESSAGE)
                await self._session.hear_of_match(connection, message)

    async def _follow(self, connection: Connection, introduction: Introduce) -> None:
        """The host names the match that it plays: the one that we have, or its next."""
        session = self._session
        header = connection.keys.read_introduction(introduction, HOST_SEAT)
        watched = session.driver.header if session.driver else None
        if watched:
            same_host = header.seats[HOST_SEAT].key == watched.seats[HOST_SEAT].key
            require(same_host, Reason.BAD_INTRODUCTION)
        self.roster = None
        if watched and watched.match_id == header.match_id:
            require(not connection.matches, Reason.UNEXPECTED_MESSAGE)
        else:
            notes = Notes(None, b"", self._secret, self.host.route)
            session.begin(await session.saved.store(header, notes))
        self.host.carry_match(connection)

    def wished(self, seat: int, offer_id: bytes) -> None:
        """That is between the players."""

    # The link to the host.

    def faulted(self, connection: Connection, fault: Fault) -> None:
        self.host.stop_if_hopeless(fault, has_offer=False)

    def lost(self, connection: Connection, bye: Bye | None) -> None:
        if bye and bye.reason == "full":
            raise PeerError("no-room-to-watch")
        if self._session.driver is None and bye:
            raise PeerError("host-left")
        if self._session.driver is None:
            self._session.notify(Notice("host-lost"))
        if self.host.is_worth_redialling(bye):
            self._redial()

    def _redial(self) -> None:
        self._told_not_known = False
        self.host.redial(lambda: self._secret, self._back, self._not_known)

    async def _back(self, connection: Connection, secret: bytes) -> None:
        if self._session.driver is None:
            self._session.notify(Notice("host-back"))

    async def _not_known(self) -> None:
        if self._session.driver is None:
            raise PeerError("host-left")
        if not self._told_not_known:
            self._told_not_known = True
            self._session.notify(Notice("no-such-match"))

    async def follow_up(self) -> None:
        has_nothing = self.host.is_redialling and self._session.driver is None
        waits = [Timeout("return", RETURN_SECONDS)] if has_nothing else []
        self._session.jobs.keep_timeouts(self, waits, self._give_up)

    async def _give_up(self, timeout: Timeout) -> None:
        raise PeerError("host-gone")
