"""A guest's role: it dials, answers offers, and dials again whenever the link is lost."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from toprench.peer.addresses import Address
from toprench.peer.errors import LinkLost, PeerError
from toprench.peer.net import dialling
from toprench.peer.net.handshake import HANDSHAKE_SECONDS
from toprench.peer.net.link import Trace
from toprench.peer.session.connection import Connection
from toprench.peer.session.guest.host_link import HostLink
from toprench.peer.session.lobby_chat import LobbyChat
from toprench.peer.session.lobby_effects import carry_out, local_player
from toprench.peer.session.match.playing_on import MatchToFollow
from toprench.peer.session.session import OF_THE_MATCH, Session
from toprench.peer.store.notes import Notes, Route
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Notice
from toprench.protocol.errors import Fault, Reason, require
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.guest import GuestLobby, GuestState
from toprench.protocol.wire import messages
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import HOST_SEAT, Header
from toprench.protocol.wire.messages import Bye, Introduce, Message, expect

# Shows an offer to the player, and gives their answer.
ConfirmOffer = Callable[[Header], Awaitable[bool]]


class Guest:
    """A seat at somebody else's table. `confirm` is shown any offer before the first match.

    Whatever `lobby` answers goes to `do`, and is carried out before the next job.
    """

    def __init__(
        self, session: Session, name: str, trace: Trace | None, confirm: ConfirmOffer | None = None
    ) -> None:
        options = session.options
        self.lobby = GuestLobby(
            local_player(session, name),
            is_bot=options.bot is not None,
            plays_on=options.bot is not None and not options.stays,
            agrees=options.accepts_any_match,
        )
        self.host = HostLink(session, trace)
        self.remarks = LobbyChat(self.lobby, session.saved.identity, session.notify)
        self.match: MatchToFollow | None = None
        self.is_left_out = False
        self._session = session
        self._confirm = confirm
        self._effects: deque[e.Effect] = deque()
        # The next match, once it is stored. Nothing is signed in it until the host has begun it.
        self._stored: OpenMatch | None = None
        # A connection on which the host has yet to introduce itself.
        self._unintroduced: Connection | None = None

    @property
    def has_offer(self) -> bool:
        return self.lobby.offer is not None

    def do(self, effects: Iterable[e.Effect]) -> None:
        self._effects.extend(effects)

    def close(self) -> None:
        if self._stored:
            self._stored.close()

    # Ways to begin.

    async def join(self, code: JoinCode, address: Address | None) -> None:
        connection = self._unintroduced = await self.host.dial(code, address, "join")
        self.do(self.lobby.connected(connection, connection.keys))

    async def resume(self, match: OpenMatch, route: Route) -> None:
        """After a crash between two matches both are opened, and the host says which it plays."""
        saved = self._session.saved
        await self.host.take_route(match, route)
        present: OpenMatch | None = match
        is_undecided = match.notes.return_secret or match.notes.previous
        has_begun = not match.saved.is_empty or match.notes.resignation or match.notes.is_benched
        if is_undecided and not has_begun:
            self._stored = match
            present = await saved.reopen_before(match)
        else:
            self._stored = await saved.reopen_after(match)
        if present:
            self._begin(present)
        if stored := self._stored:
            notes = stored.notes
            self.lobby.resume_stored(stored.header, notes.reconnect_secret, notes.return_secret)
        self._redial()

    def chat_in_lobby(self, text: str) -> None:
        if remark := self.remarks.say(text):
            self.do([e.Send(self.lobby.link, remark)])

    # What the host says.

    async def hear(self, connection: Connection, message: Message) -> None:
        session = self._session
        if isinstance(message, messages.Bench):
            self.do(self.lobby.heard(message))
            await self._carry_out()
            self._unintroduced = None
            self.host.carry_match(connection)
        elif connection is self._unintroduced and session.driver:
            require(session.driver.seat is not None, Reason.UNEXPECTED_MESSAGE)
            self._reintroduce(connection, expect(message, Introduce))
        elif isinstance(message, messages.Sync):
            await self._hear_sync(connection, message)
        elif isinstance(message, OF_THE_MATCH):
            await session.hear_of_match(connection, message)
            self.do(self.lobby.match_changed(has_news=isinstance(message, messages.Append)))
        elif isinstance(message, messages.Presence):
            self.host.hear_presence(connection, message)
        elif isinstance(message, messages.Remark):
            self.remarks.hear(message)
        else:
            self.do(self.lobby.heard(message))
            await self._note_first_offer(connection, message)

    def _reintroduce(self, connection: Connection, introduction: Introduce) -> None:
        driver = self._session.driver
        assert driver is not None
        driver.take_introduction(connection, HOST_SEAT, introduction)
        connection.send(driver.introduction(connection, HOST_SEAT))
        self.lobby.host_features = introduction.features
        self._unintroduced = None
        self.host.carry_match(connection)

    async def _note_first_offer(self, connection: Connection, message: Message) -> None:
        if connection is self._unintroduced and isinstance(message, Introduce):
            self._unintroduced = None
            connection.features = message.features
            # If it is of a continuation, our copy of the old match is compared with the host's.
            await self._carry_out()
            if self._session.relay:
                self._session.relay.link(connection)

    async def _hear_sync(self, connection: Connection, sync: messages.Sync) -> None:
        if self.lobby.state is GuestState.STORED:
            self.do(self.lobby.synced())
            await self._carry_out()
            self.host.carry_match(connection)
        await self._session.hear_of_match(connection, sync)
        self.do(self.lobby.synced())

    def wished(self, seat: int, offer_id: bytes) -> None:
        self.do(self.lobby.wished(seat, offer_id))

    # The link to the host.

    def faulted(self, connection: Connection, fault: Fault) -> None:
        self.host.stop_if_hopeless(fault, has_offer=self.has_offer)

    def lost(self, connection: Connection, bye: Bye | None) -> None:
        self._unintroduced = None
        if not (self.has_offer or self.lobby.has_match or bye):
            raise dialling.failure(LinkLost(), self.host.address)
        self.do(self.lobby.lost(bye))
        if self.host.is_worth_redialling(bye):
            self._redial()

    def _redial(self) -> None:
        self.host.redial(lambda: self.lobby.secret_to_try, self._back, self._not_known)

    async def _back(self, connection: Connection, secret: bytes) -> None:
        self._unintroduced = connection
        self.do(self.lobby.connected(connection, connection.keys, secret))
        await self._carry_out()
        driver = self._session.driver
        if driver and driver.header.table and (resignation := driver.match.notes.resignation):
            # If they have played on without us, this is all that the host will listen to.
            connection.send(messages.LateResignation(driver.header.match_id, resignation))

    async def _not_known(self) -> None:
        self.do(self.lobby.not_known())

    # After every job.

    async def follow_up(self) -> None:
        session = self._session
        self.do(self.lobby.match_changed())
        await self._carry_out()
        if session.driver:
            session.driver.on_hold = self.lobby.is_playing_on
        session.jobs.keep_timeouts(self.lobby, self.lobby.timeouts, self._ran_out)
        silent = [self._unintroduced] if self._unintroduced else []
        waits = [e.Timeout("introduction", HANDSHAKE_SECONDS, each) for each in silent]
        session.jobs.keep_timeouts(self, waits, self._hang_up)

    async def _ran_out(self, timeout: e.Timeout) -> None:
        self.do(self.lobby.ran_out(timeout))

    async def _hang_up(self, timeout: e.Timeout) -> None:
        if self._unintroduced:
            self._session.drop(self._unintroduced, None)

    async def _carry_out(self) -> None:
        while self._effects:
            match effect := self._effects.popleft():
                case e.StoreMatch():
                    await self._store(effect)
                case e.EnterMatch():
                    self._enter()
                case e.WatchMatch(header):
                    await self._watch(header)
                case e.DiscardMatch() if self._stored:
                    stored, self._stored = self._stored, None
                    stored.discard()
                case e.OpenEarlierMatch(offer):
                    await self._open_earlier_match(offer)
                case e.AskPlayer(offer):
                    self._session.start_task(partial(self._ask_player, offer))
                case e.StopSession(_, bye) if self._session.driver:
                    self.is_left_out = True
                    self._session.notify(Notice("left-out"))
                    self._session.farewell = bye
                case _:
                    await carry_out(self._session, effect)

    async def _store(self, agreed: e.StoreMatch) -> None:
        notes = Notes(agreed.seat, b"", agreed.secret, self.host.route)
        notes.keepers = dict(agreed.keepers)
        if self.match:
            notes.waits_for = self.match.awaited_by(agreed.header)
        if self.match and self.lobby.has_match:
            notes.previous = self.match.header.match_id
        elif "return" in self.lobby.host_features:
            notes.return_secret = self.lobby.return_secret
        self._stored = await self._session.saved.store(agreed.header, notes)

    async def _watch(self, header: Header) -> None:
        """On the bench we keep the reconnect secret of the last match in which we had a seat."""
        assert self.match is not None
        if header.match_id != self.match.header.match_id:
            secret = self.match.relay.match.notes.reconnect_secret
            notes = Notes(None, b"", secret, self.host.route, is_benched=True)
            self._begin(await self._session.saved.store(header, notes))

    def _enter(self) -> None:
        assert self._stored is not None
        stored, self._stored = self._stored, None
        self._begin(stored)

    def _begin(self, match: OpenMatch) -> None:
        driver = self._session.begin(match)
        self.match = MatchToFollow(driver.relay, driver)
        self.do(self.lobby.follow(self.match, match.notes.reconnect_secret))

    async def _open_earlier_match(self, offer: Header) -> None:
        assert offer.carried is not None
        session = self._session
        session.farewell = Bye("declined")
        try:
            earlier = await session.saved.reopen(offer.carried.match_id.hex())
        except PeerError as error:
            if error.problem == "unknown-match":
                raise PeerError("not-in-that-match") from error
            raise
        self.match = MatchToFollow(session.compare(earlier))
        if not self.match.can_hand_on:
            raise PeerError("cannot-continue")
        # The offer's list of keys is only the host's word, and a stranger is not sent our record.
        if offer.seats[HOST_SEAT].key not in [seat.key for seat in earlier.header.seats]:
            raise PeerError("faulty-host", reason=Reason.BAD_CARRY)
        session.farewell = None
        self.do(self.lobby.follow(self.match))

    async def _ask_player(self, offer: Header) -> None:
        async def accept() -> None:
            self.do(self.lobby.accept(offer))

        if self._confirm and not await self._confirm(offer):
            self._session.farewell = Bye("declined")
            raise PeerError("declined")
        self._session.jobs.add(accept)
