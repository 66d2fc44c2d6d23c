"""The Peer: the ways to take a place at a table, and the orders that a player gives there."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import trio

from toprench.peer import system
from toprench.peer.addresses import DEFAULT_PORT, Address
from toprench.peer.bots import LEVELS, Bot, make_bot
from toprench.peer.errors import first_error
from toprench.peer.net.link import Trace
from toprench.peer.session.guest.guest import ConfirmOffer, Guest
from toprench.peer.session.guest.spectator import Spectator
from toprench.peer.session.host.host import Host
from toprench.peer.session.jobs import Job
from toprench.peer.session.match.driver import Driver
from toprench.peer.session.options import SeatOptions
from toprench.peer.session.own_state import OwnState
from toprench.peer.session.saved import SavedMatches
from toprench.peer.session.session import Session
from toprench.peer.session.table_status import NO_TABLE, AnyRole, after_leaving, table_status
from toprench.peer.status import Order, TableStatus
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes, Route
from toprench.peer.updates import Asked, Ended, Notice, Notify, Opened, StatusChanged, Update
from toprench.protocol.errors import IllegalMove, Reason
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.toprench import Guess
from toprench.protocol.games.view import Choice, View
from toprench.protocol.lobby.effects import Effect
from toprench.protocol.lobby.guest import GuestLobby
from toprench.protocol.lobby.host import HostLobby
from toprench.protocol.lobby.terms import Terms
from toprench.protocol.match.shared_proofs import SharedProofs
from toprench.protocol.text import clean_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.header import HOST_SEAT


class Peer:
    """One player at one table. Any number of them can run in one process.

    The ways to play (`host`, `join`, `watch`, `practise`, `resume`, `host_continuation`) run until
    the match is over or `leave` is called. They give how the last match ended, or None if none
    began, and raise `PeerError`. Cancelling them is safe: the match can be resumed.

    Orders never wait: each goes into the session's queue. One that `status` does not allow when
    its turn comes gets a `Notice`. Peers with the same `proofs` check each proof once between
    them. The keywords from `bot` on are those of `SeatOptions`.
    """

    def __init__(
        self,
        home: Path,
        name: str,
        *,
        notify: Notify = lambda update: None,
        trace: Trace | None = None,
        proofs: SharedProofs | None = None,
        bot: Bot | None = None,
        delay: float = 0,
        stays: bool = False,
        holds_table: bool = False,
        agrees: bool = True,
        confirms_keys: bool = False,
        keeper: bytes = b"",
    ) -> None:
        self.status = NO_TABLE
        self._home = Home(home)
        self._name = name
        self._tell = notify
        self._trace = trace
        self._proofs = proofs
        self._options = SeatOptions(bot, delay, stays, holds_table, agrees, confirms_keys, keeper)
        self._session: Session | None = None
        self._role: AnyRole | None = None
        self._own = OwnState()
        self._told_status: TableStatus | None = None
        self._ended: Ended | None = None
        self._has_stopped = False
        # Stops a way to play that has no match yet.
        self._scope = trio.CancelScope()

    # Ways to play.

    async def host(
        self,
        game: type[Game],
        options: Options,
        *,
        port: int | None = None,
        bind: str | None = None,
        discovery: bool = True,
        players: int | None = None,
        bots: int = 0,
        level: str = "normal",
        clock: int | None = None,
        spectators: bool = False,
        hints: bool = False,
    ) -> Ended | None:
        """Play starts when all seats are taken. `players` counts the host and its `bots` too.

        Without `port` it takes the default one, or another if that is busy. Raises `ValueError`
        for a match that cannot be played.
        """
        terms = Terms(
            game, options, players or max(game.seat_counts[0], 1 + bots), clock, hints=hints
        )
        if bots not in range(terms.wanted) or level not in LEVELS:
            raise ValueError("bots need a known level, and seats beside the host's")
        route = Route(discovery, bind, DEFAULT_PORT if port is None else port)

        async def opening(host: Host) -> None:
            await host.listen(route, exact=port is not None, spectators=spectators)
            host.do(host.lobby.open(terms, [level] * bots))

        return await self._stay(partial(self._play_as_host, opening))

    async def host_continuation(
        self,
        name: str,
        *,
        players: int | None = None,
        port: int | None = None,
        bind: str | None = None,
        discovery: bool = True,
        spectators: bool = False,
    ) -> Ended | None:
        """Play on from a table's saved match, with `players` of its seats and a new code."""
        route = Route(discovery, bind, DEFAULT_PORT if port is None else port)

        async def opening(host: Host) -> None:
            await host.offer_to_continue(name, players)
            await host.listen(route, exact=port is not None, spectators=spectators)

        return await self._stay(partial(self._play_as_host, opening))

    async def practise(
        self,
        game: type[Game],
        options: Options,
        level: str,
        *,
        players: int | None = None,
        clock: int | None = None,
    ) -> Ended | None:
        """Against bots that share our Referee, or alone in solitaire."""
        terms = Terms(game, options, players or game.seat_counts[0], clock)

        async def opening(host: Host) -> None:
            await host.practise(terms, level)

        return await self._stay(partial(self._play_as_host, opening))

    async def join(
        self, code: JoinCode, address: Address | None = None, *, confirm: ConfirmOffer | None = None
    ) -> Ended | None:
        """Without `address` it finds the table by discovery. `confirm` is shown the offer."""

        async def play(session: Session) -> None:
            guest = Guest(session, self._name, self._trace, confirm)
            await self._run(session, guest, partial(guest.join, code, address))

        return await self._stay(play)

    async def watch(self, code: JoinCode, address: Address | None = None) -> Ended | None:
        """Follow a match from its first entry, by its watch code, and keep its record."""

        async def play(session: Session) -> None:
            spectator = Spectator(session, self._trace)
            await self._run(session, spectator, partial(spectator.watch, code, address))

        return await self._stay(play)

    async def resume(
        self,
        name: str | None = None,
        address: Address | None = None,
        *,
        discovery: bool = True,
        bind: str | None = None,
    ) -> Ended | None:
        """The latest open match, or the one with this id or file name.

        `address` replaces the one that a guest dials, and `bind` the one that a host listens on.
        """

        async def play(session: Session) -> None:
            with closing(await session.saved.reopen(name)) as match:
                route = match.notes.route.with_choices(address, discovery, bind)
                role = self._role_for(session, match.notes)
                await self._run(session, role, partial(role.resume, match, route))

        return await self._stay(play)

    # What can be asked.

    @property
    def view(self) -> View | None:
        return self._driver.view if self._driver else None

    @property
    def away(self) -> bool:
        """Whether the player has left their seat to the program. That ends with the match."""
        return self._own.stand_in is not None

    def next_seats(self, game: type[Game]) -> int:
        """How many seats `offer_next` gives this game by default: as many as now, if it can."""
        now = len(self._driver.header.seats) if self._driver else 0
        if self._driver and isinstance(self._role, Host):
            notes = self._driver.match.notes
            now += len(notes.bench) + len(self._role.lobby.bots) - len(notes.bots)
        possible = game.match_seats()
        return min(max(now, possible[0]), possible[-1])

    async def hint(self) -> Choice | None:
        """The strong bot's choice; None where no hint is allowed, or no choice is awaited."""
        view = self.view
        if not (self.status.allows("hint") and view and view.wants):
            return None
        return await system.offload(partial(make_bot("strong"), view))

    # Any player's orders.

    def choose(self, choice: Choice) -> None:
        """Raises `IllegalMove`, which costs no turn."""
        if self._driver is None:
            raise IllegalMove(Reason.NOT_NOW)
        self._driver.choose(choice)

    def arrange(self, guess: Guess | None) -> None:
        """Say which Toprench guess is arranged so far. A clock that runs out sends that one."""
        if self._driver:
            self._driver.arrange(guess)

    def undo(self) -> None:
        """In solitaire, take back the last move."""
        if self._driver:
            self._driver.undo()

    def set_away(self, away: bool, *, bot: bool = False) -> None:
        """While the player is away, their seat is played as by a clock at zero, or by a bot."""
        self._own.stand_in = None if not away else "bot" if bot else "away"
        self._wake()

    def set_paused(self, paused: bool) -> None:
        """Stop everyone's clock, or start it again, whoever stopped it."""

        async def act(driver: Driver) -> None:
            self._own.pauses = paused
            if not paused:
                await driver.unpause()

        self._in_match("pause", act)

    def hold_clock(self, held: bool) -> None:
        """While the last game's result is on the player's screen, their clock waits a little."""
        self._own.is_reading = held
        self._wake()

    def set_screen_off(self, off: bool) -> None:
        """Tell the others whether this seat's page is out of sight."""
        self._own.is_screen_off = off
        self._wake()

    def resign(self) -> None:
        self._in_match("resign", Driver.resign)

    def confirm_keys(self) -> None:
        """The guests in `status.unconfirmed_keys` see the same check digits as the player."""
        self._in_match("confirm-keys", Driver.confirm_keys)

    def chat(self, text: str) -> None:
        """Raises `ValueError` for more than `limits.CHAT` bytes, and sends none of them."""
        text = clean_text(text, 2 * limits.CHAT)
        if len(text.encode()) > limits.CHAT:
            raise ValueError(f"a message has at most {limits.CHAT} bytes")

        async def say() -> None:
            assert isinstance(self._role, Host | Guest)
            if self._driver:
                await self._driver.conversation.chat(text)
            else:
                self._role.chat_in_lobby(text)

        if text:
            self._order("chat", say)

    def rename(self, name: str) -> None:
        """Take another name, in a lobby."""
        self._name = name
        self._in_lobby("rename", lambda lobby: lobby.rename(name))

    def offer_rematch(self) -> None:
        """Accept the match on offer, or else ask to play the same again."""
        self.set_away(False)
        # Another offer may come before this order's turn does.
        shown = self.status.offer
        self._in_lobby(
            "rematch",
            lambda lobby: lobby.rematch() if isinstance(lobby, HostLobby) else lobby.rematch(shown),
        )

    def wind_up(self) -> None:
        """Undo `stays`: leave when the match is over, and the others have all of it."""
        self._options = replace(self._options, stays=False)
        if self._session:
            self._session.options = self._options
        if isinstance(self._role, Host | Guest):
            self._role.lobby.agrees = False
        self._wake()

    def leave(self) -> None:
        """Orders given before this are carried out first."""
        if self._session and self._driver:
            self._session.jobs.add(self._session.leave)
        elif not self._has_stopped:
            self._scope.cancel()

    # The host's orders.

    def start(self) -> None:
        """Begin with those who are seated in the lobby."""
        self._as_host("start", lambda host: host.lobby.start())

    def add_bot(self, level: str = "normal") -> None:
        if level not in LEVELS:
            raise ValueError(f"there is no bot level named {level!r}")
        self._as_host("add-bot", lambda host: host.lobby.add_bot(level))

    def remove(self, key: bytes) -> None:
        """Send the guest or the bot with this key out of the lobby."""
        self._as_host("remove", lambda host: host.lobby.remove(key))

    def renew_code(self) -> None:
        """Replace the join code. Those who are seated stay."""
        self._as_host("renew-code", Host.renew_code)

    def open_to_spectators(self) -> None:
        """The watch code comes in a `Listening`."""
        self._as_host("spectators", Host.open_to_spectators)

    def share_code(self, shared: bool) -> None:
        """Admit spectators, and let those of the first lobby see the join code, or no longer."""
        self._as_host("share-code", lambda host: host.share_code(shared))

    def offer_next(
        self,
        game: type[Game],
        options: Options,
        *,
        players: int | None = None,
        clock: int | None = None,
        hints: bool | None = None,
        against: bytes | None = None,
    ) -> None:
        """After a match, offer another to the same people. Raises `ValueError` as `host` does.

        A seat that comes free waits a little for a newcomer; with `players`, until `start`.
        `hints` stay as they were unless given. `against` is the key of one's only opponent. Whoever
        has no seat watches, and is offered the match after.
        """
        if hints is None:
            hints = self._driver is not None and self._driver.header.hints
        seats = players or (2 if against else self.next_seats(game))
        terms = Terms(game, options, seats, clock, hints=hints)
        self.set_away(False)
        self._as_host(
            "next",
            lambda host: host.offer_next(terms, until_full=players is not None, against=against),
        )

    def offer_continuation(self) -> None:
        """Offer to play on, with the score, without those who are gone, late or out."""
        self.set_away(False)
        self._as_host("play-on", lambda host: host.lobby.open_continuation())

    def withdraw_offer(self) -> None:
        self._as_host("withdraw", lambda host: host.lobby.withdraw())

    # Passing orders on.

    @property
    def _driver(self) -> Driver | None:
        return self._session.driver if self._session else None

    def _order(self, order: Order, job: Job) -> None:
        async def if_allowed() -> None:
            if obstacle := self.status.obstacles.get(order):
                self._tell(Notice(obstacle))
            else:
                await job()

        if self._session and self._role:
            self._session.jobs.add(if_allowed)
        else:
            self._tell(Notice(self.status.obstacles.get(order, "table-left")))

    def _in_match(self, order: Order, act: Callable[[Driver], Awaitable[None]]) -> None:
        async def job() -> None:
            assert self._driver is not None
            await act(self._driver)

        self._order(order, job)

    def _in_lobby(
        self, order: Order, act: Callable[[HostLobby | GuestLobby], list[Effect]]
    ) -> None:
        async def job() -> None:
            assert isinstance(self._role, Host | Guest)
            self._role.do(act(self._role.lobby))

        self._order(order, job)

    def _wake(self) -> None:
        if self._session:
            self._session.jobs.wake()

    def _as_host(self, order: Order, act: Callable[[Host], Iterable[Effect] | None]) -> None:
        async def job() -> None:
            assert isinstance(self._role, Host)
            self._role.do(act(self._role) or ())

        self._order(order, job)

    # Running a session.

    def _role_for(self, session: Session, notes: Notes) -> AnyRole:
        if notes.seat is None and not notes.is_benched:
            return Spectator(session, self._trace)
        return (Host if notes.seat == HOST_SEAT else Guest)(session, self._name, self._trace)

    async def _play_as_host(
        self, opening: Callable[[Host], Awaitable[None]], session: Session
    ) -> None:
        host = Host(session, self._name, self._trace)
        await self._run(session, host, partial(opening, host))

    async def _run(self, session: Session, role: AnyRole, opening: Job) -> None:
        self._role = role
        try:
            await session.run(role, opening)
        finally:
            self._role = None
            self.status = after_leaving(self.status)
            self._tell_status()

    async def _stay(self, play: Callable[[Session], Awaitable[None]]) -> Ended | None:
        """Run one way to play, and give how its last match ended."""
        self.status = NO_TABLE
        self._session = self._ended = None
        self._has_stopped = False
        try:
            async with trio.open_nursery() as nursery:
                # Cancelled just here, it would be left running with nobody to stop it.
                with trio.CancelScope(shield=True):
                    background = await nursery.start(_background)
                assert isinstance(background, trio.Nursery)
                try:
                    with self._scope:
                        await play(self._new_session(background))
                finally:
                    background.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            raise first_error(group) from None
        finally:
            self._scope = trio.CancelScope()
            self._has_stopped = True
        return self._ended

    def _new_session(self, background: trio.Nursery) -> Session:
        saved = SavedMatches(self._home, self._home.identity(), self._notify, self._proofs)
        self._session = Session(saved, self._options, self._own, background, self._refresh_status)
        return self._session

    def _notify(self, update: Update) -> None:
        """A front end that acts on one of these three finds the status that goes with it."""
        if isinstance(update, Opened):
            self._work_out_status()
        elif isinstance(update, Asked | Ended):
            self._refresh_status()
        if isinstance(update, Ended):
            self._ended = update
        self._tell(update)
        if isinstance(update, Opened):
            self._tell_status()

    def _refresh_status(self) -> None:
        self._work_out_status()
        self._tell_status()

    def _work_out_status(self) -> None:
        if self._session and self._role:
            self.status = table_status(self._session, self._role)

    def _tell_status(self) -> None:
        if self.status != self._told_status:
            self._told_status = self.status
            self._tell(StatusChanged(self.status))


async def _background(task_status: trio.TaskStatus[trio.Nursery]) -> None:
    """Connections outlive a cancelled match for a moment, so that it can say goodbye."""
    with trio.CancelScope(shield=True):
        async with trio.open_nursery() as nursery:
            task_status.started(nursery)
            await trio.sleep_forever()
