"""The host's role: it listens, runs the lobby, and plays seat 0 and the bots in each match."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from toprench.peer import system
from toprench.peer.errors import PeerError
from toprench.peer.net.channel import Channel
from toprench.peer.net.link import Trace
from toprench.peer.net.listener import MOST_WRONG_CODES, Arrival
from toprench.peer.session.connection import Connection
from toprench.peer.session.host.guests import SeatedGuests
from toprench.peer.session.host.join_codes import JoinCodes
from toprench.peer.session.host.spectators import Spectators
from toprench.peer.session.lobby_chat import LobbyChat
from toprench.peer.session.lobby_effects import carry_out, local_player
from toprench.peer.session.match.playing_on import MatchToFollow
from toprench.peer.session.session import OF_THE_MATCH, Session
from toprench.peer.store.files import reading
from toprench.peer.store.notes import Notes, Route
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Notice
from toprench.protocol.errors import Fault
from toprench.protocol.lobby import effects as e
from toprench.protocol.lobby.host import HostLobby
from toprench.protocol.lobby.terms import Terms, fewest_seats
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import HOST_SEAT, Header
from toprench.protocol.wire.messages import (
    Bye,
    Introduce,
    Message,
    Remark,
    Sit,
    Sitter,
    Sync,
    sitters,
)


class Host:
    """Seat 0 of a session: with guests, with bots, or alone.

    Whatever `lobby` answers goes to `do`, and is carried out before the next job.
    """

    def __init__(self, session: Session, name: str, trace: Trace | None) -> None:
        self.lobby = HostLobby(
            local_player(session, name), agrees=session.options.accepts_any_match
        )
        self.codes = JoinCodes(session.background, session.notify, trace, self._arrive)
        self.remarks = LobbyChat(self.lobby, session.saved.identity, session.notify)
        self.shares_code = False
        self.match: MatchToFollow | None = None
        # Everyone who has had a seat at this table, by key.
        self.people: dict[bytes, Sitter] = {}
        self._session = session
        self._spectators = Spectators(session)
        self._guests: SeatedGuests | None = None
        self._effects: deque[e.Effect] = deque()

    @property
    def has_offer(self) -> bool:
        return self.lobby.offer is not None

    def do(self, effects: Iterable[e.Effect]) -> None:
        self._effects.extend(effects)

    def close(self) -> None:
        """The session has every file that a host opens."""

    # Ways to begin.

    async def listen(self, route: Route, *, exact: bool, spectators: bool) -> None:
        await self._session.saved.prepare()
        await self.codes.listen(route, exact=exact)
        if spectators:
            self.codes.issue_watch_code()

    async def practise(self, terms: Terms, level: str) -> None:
        await self._session.saved.prepare()
        self.codes.route = Route(level=level if terms.wanted > 1 else None)
        name = f"Bot ({level})" if terms.wanted == 2 else None
        self.do(self.lobby.open(terms, [level] * (terms.wanted - 1), name))

    async def offer_to_continue(self, name: str, wanted: int | None) -> None:
        """Continue a saved match with whoever of its players comes by a new code.

        Without `wanted`, it waits for all who may sit, but for a host that is not us.
        """
        earlier = await self._session.saved.reopen(name)
        match = self.match = MatchToFollow(self._session.compare(earlier))
        if not match.can_hand_on:
            raise PeerError("cannot-continue")
        seats = enumerate(match.header.seats)
        remaining = {n for n, seat in seats if not seat.bot or n in match.bots} - match.barred
        fewest = fewest_seats(match.header.game)
        if wanted is None:
            former_host = {HOST_SEAT} - {match.seat}
            wanted = max(len(remaining - former_host), fewest)
        if not fewest <= wanted <= len(remaining):
            raise PeerError("too-few-remain", count=len(remaining))
        self.do(self.lobby.open_continuation_by_code(match, wanted))

    async def resume(self, match: OpenMatch, route: Route) -> None:
        notes = match.notes
        self.codes.route = route
        if notes.guests or notes.bench or notes.watch_code or notes.left_out:
            await self.codes.listen(route, exact=False)
            notes.route = self.codes.route
            await system.offload(match.save_notes)
        if notes.watch_code:
            with reading(match.saved.private):
                self.codes.issue_watch_code(JoinCode.parse(notes.watch_code))
        self._spectators.secrets = list(notes.watchers)
        self._begin(match)

    # Orders that are more than the lobby's.

    def offer_next(self, terms: Terms, *, until_full: bool, against: bytes | None) -> None:
        assert self.match is not None
        seats = self.match.header.seats
        opponents = [*self.lobby.guests, *(bot.seat.key for bot in self.lobby.bots)]
        is_bad_pick = against and (terms.wanted != 2 or against not in opponents)
        if is_bad_pick or (terms.wanted == 1) != (len(seats) == 1):
            self._session.notify(Notice("not-for-these-seats"))
        elif self.lobby.offers_only_a_rematch and terms != Terms.of(self.match.header):
            self._session.notify(Notice("only-a-rematch"))
        else:
            # With nobody to come by the network, bots take every free seat.
            level = self.codes.route.level or next(iter(self.match.bots.values()), "normal")
            filler = None if self.codes.is_listening else level
            self.do(
                self.lobby.open_next(terms, until_full=until_full, filler=filler, against=against)
            )

    def chat_in_lobby(self, text: str) -> None:
        self._relay(self.remarks.say(text), source=None)

    def _relay(self, remark: Remark | None, source: Connection | None) -> None:
        if remark:
            self.do(
                e.Send(link, remark) for link in self.lobby.seated.values() if link is not source
            )

    def renew_code(self) -> None:
        self.codes.spend_join_code()
        self.lobby.forget_those_gone()

    def share_code(self, shared: bool) -> None:
        self.shares_code = shared
        if shared:
            self.open_to_spectators()

    def open_to_spectators(self) -> None:
        if self.codes.watch_code is None:
            self.codes.issue_watch_code()

    # Whoever connects.

    def _arrive(self, arrival: Arrival) -> None:
        self._session.jobs.add(partial(self._receive, arrival))

    async def _receive(self, arrival: Arrival) -> None:
        channel = arrival.channel
        if channel is None:
            self._count_wrong_code(arrival)
        elif arrival.mode == "join":
            await self._admit_newcomer(channel, channel.keys.return_secret())
        elif arrival.mode == "watch":
            self._spectators.admit(channel, channel.keys.watch_secret())
        elif arrival.secret in self._spectators.secrets:
            self._spectators.admit(channel, arrival.secret)
        elif arrival.secret in self.lobby.newcomers:
            await self._admit_newcomer(channel, arrival.secret)
        elif self._guests and arrival.secret in self._guests.secrets:
            self._guests.welcome_back(channel, arrival.secret)
        else:
            # A match has begun since the handshake. Whoever it is has the secret for that one.
            channel.abort()

    async def _admit_newcomer(self, channel: Channel, secret: bytes) -> None:
        session = self._session
        connection = Connection(channel)
        session.attach(connection)
        self.do(self.lobby.arrived(connection, channel.keys, secret))
        if session.relay and session.driver is None:
            # Copies of the match to be continued are compared, once the offer has named it.
            await self._carry_out()
            if connection in session.connections:
                session.relay.link(connection)

    def _count_wrong_code(self, arrival: Arrival) -> None:
        notify = self._session.notify
        details = {"origin": arrival.origin, "count": arrival.tries_left}
        watching = arrival.mode == "watch"
        notify(Notice("wrong-watch-code" if watching else "wrong-code", details))
        if arrival.tries_left:
            return
        is_first_for_two = self.match is None and self.lobby.terms and not self.lobby.terms.table
        if is_first_for_two and not watching:
            raise PeerError("table-closed", count=MOST_WRONG_CODES)
        notify(Notice("watch-code-retired" if watching else "code-retired"))

    # What comes over a connection.

    async def hear(self, connection: Connection, message: Message) -> None:
        if self._guests and self._guests.is_returning(connection):
            self._guests.hear_returning(connection, message)
        elif isinstance(message, OF_THE_MATCH):
            await self._session.hear_of_match(connection, message)
            self._note_sync(connection, message)
        elif isinstance(message, Remark):
            if self.lobby.seated.get(message.key) is connection:
                self._relay(self.remarks.hear(message), source=connection)
        else:
            self.do(self.lobby.heard(connection, message))
            if isinstance(message, Sit | Introduce):
                connection.features = message.features

    def _note_sync(self, connection: Connection, message: Message) -> None:
        is_of_this_match = isinstance(message, Sync) and not connection.is_behind
        key = self._guests.key_of(connection) if self._guests else None
        if is_of_this_match and key and connection in self._session.connections:
            self.do(self.lobby.synced(connection, connection.keys, key, connection.features))

    def wished(self, seat: int, offer_id: bytes) -> None:
        self.do(self.lobby.wished(seat, offer_id))

    def faulted(self, connection: Connection, fault: Fault) -> None:
        """A host outlasts any of its connections."""

    def lost(self, connection: Connection, bye: Bye | None) -> None:
        if self._guests:
            self._guests.forget(connection)
            if bye and bye.reason == "replaced":
                # Seeing it go and come, the others say their standing words again.
                self._guests.tell_presence(self._spectators.present)
        self.do(self.lobby.lost(connection, bye))

    # After every job.

    async def follow_up(self) -> None:
        session = self._session
        # The player is told the code before the lobby.
        self._publish_codes()
        self.do(self.lobby.match_changed())
        await self._carry_out()
        self._publish_codes()
        session.jobs.keep_timeouts(self.lobby, self.lobby.timeouts, self._ran_out)
        if self.lobby.roster and session.driver is None:
            code = self.codes.join_code if self.shares_code else None
            self._spectators.show_lobby(
                replace(self.lobby.roster, code=code.digits if code else "")
            )
        if guests := self._guests:
            session.jobs.keep_timeouts(self, guests.timeouts(), guests.drop_slow_guest)
            guests.tell_presence(self._spectators.present)
            await self._save_spectators()

    async def _ran_out(self, timeout: e.Timeout) -> None:
        self.do(self.lobby.ran_out(timeout))

    async def _carry_out(self) -> None:
        while self._effects:
            effect = self._effects.popleft()
            if isinstance(effect, e.BeginMatch):
                await self._store_and_begin(effect)
            elif self.codes.is_listening or not isinstance(effect, e.TellRoster):
                await carry_out(self._session, effect)

    def _publish_codes(self, beginning: Header | None = None) -> None:
        lobby = self.lobby
        if lobby.terms is None:
            self.codes.spend_join_code()
        elif lobby.wants_newcomer or self.codes.has_join_code:
            self.codes.admit_joiners(table=lobby.terms.table)
        shown = beginning or lobby.offer or (self.match.header if self.match else None)
        if shown is None:
            return
        guests = self._guests
        secrets = [*lobby.newcomers, *self._spectators.secrets, *(guests.secrets if guests else ())]
        awaited = guests.awaited if guests else []
        self.codes.publish(shown.game.name, shown.seats[HOST_SEAT].name, secrets, awaited)

    async def _save_spectators(self) -> None:
        assert self.match is not None
        match = self.match.relay.match
        code = self.codes.watch_code
        now = code.digits if code else None, self._spectators.secrets
        if now != (match.notes.watch_code, match.notes.watchers):
            match.notes.watch_code, match.notes.watchers = now[0], list(now[1])
            await system.offload(match.save_notes)

    async def _store_and_begin(self, agreed: e.BeginMatch) -> None:
        session = self._session
        notes = Notes(HOST_SEAT, b"", b"", self.codes.route)
        notes.guests = dict(agreed.secrets)
        notes.bots = dict(agreed.bots)
        notes.keepers = dict(agreed.keepers)
        if self.match:
            notes.previous = self.match.header.match_id
            notes.waits_for = self.match.awaited_by(agreed.header)
            _sort_out_the_rest(self.match, agreed, notes)
        if self._guests:
            self._guests.hang_up_on_the_returning()
        staying = [*agreed.links.values(), *agreed.bench.values()]
        spectators = [c for c in session.connections if c.watch_secret in self._spectators.secrets]
        for connection in list(session.connections):
            if connection not in (*staying, *spectators):
                session.drop(connection, Bye("left-out"))
        guests = self._begin(await session.saved.store(agreed.header, notes))
        for seat, connection in agreed.links.items():
            connection.watch_secret = None
            guests.seat(connection, seat)
        for secret, key in notes.bench.items():
            if connection := agreed.bench[key]:
                guests.bench(connection, secret)
        for spectator in spectators:
            self._spectators.show_match(spectator)

    def _begin(self, match: OpenMatch) -> SeatedGuests:
        self._publish_codes(match.header)
        driver = self._session.begin(match)
        self.match = MatchToFollow(driver.relay, driver)
        self.lobby.follow(self.match)
        self.people |= {sitter.key: sitter for sitter in sitters(match.header.seats)}
        self._guests = SeatedGuests(self._session, driver)
        return self._guests


def _sort_out_the_rest(old: MatchToFollow, agreed: e.BeginMatch, notes: Notes) -> None:
    """Those of the old match with no seat keep their secrets: to watch, or to be told why not."""
    before = old.relay.match.notes
    people = before.bench | {s: old.header.seats[seat].key for seat, s in before.guests.items()}
    sitting = {seat.key for seat in agreed.header.seats}
    notes.bench = {secret: key for secret, key in people.items() if key in agreed.bench}
    gone = [s for s, key in people.items() if key not in sitting and key not in agreed.bench]
    notes.left_out = before.left_out | dict.fromkeys(gone, old.header.match_id)
