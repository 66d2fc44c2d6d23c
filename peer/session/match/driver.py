"""The driver of one match: it plays the local seats, and tells the player what happens."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from toprench.peer import system
from toprench.peer.bots import make_bot
from toprench.peer.errors import PeerError
from toprench.peer.session.connection import Connection
from toprench.peer.session.jobs import Jobs
from toprench.peer.session.match.chat import SAID_SECONDS, Conversation, Wished
from toprench.peer.session.match.presence import STANDING_WORDS, SeatPresence
from toprench.peer.session.match.relay import Relay
from toprench.peer.session.match.seats import LocalSeat
from toprench.peer.session.match.turn_clock import Awaited, ClockInputs, TurnClock, awaited_by
from toprench.peer.session.options import SeatOptions
from toprench.peer.session.own_state import OwnState
from toprench.peer.session.rate import Rate
from toprench.peer.session.saved import SavedMatches
from toprench.peer.store.continuing import enter_continuation
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.updates import Changed, Ended, Notice, Opened, Progress, Working
from toprench.protocol.errors import IllegalMove, Outcome, Reason, require
from toprench.protocol.games.events import Event
from toprench.protocol.games.toprench import Guess
from toprench.protocol.games.view import Choice
from toprench.protocol.lobby.effects import Timeout
from toprench.protocol.match.replica import Replica
from toprench.protocol.wire.handshake import FEATURES
from toprench.protocol.wire.header import HOST_SEAT
from toprench.protocol.wire.messages import Append, Chat, Introduce, Message, Rematch, Say

# How long the word that a table's match has ended waits for the other seats' seals.
_SEALS = Timeout("seals", 3)
# How long after each game a seat's clock waits for its player to have read the result.
_READING_SECONDS = 20
# How often our standing words may change. Each change can take several, of the 30 that are heard.
_MOST_CHANGES = 10


class Driver:
    """One open match, with its local seats. Its coroutines run as jobs, one at a time.

    `seat` is the player's own. A spectator has none, and a host may have bots beside it. `earlier`
    is the match that this one follows, if the session had it open.
    """

    def __init__(
        self,
        relay: Relay,
        earlier: OpenMatch | None,
        saved: SavedMatches,
        options: SeatOptions,
        jobs: Jobs,
        wished: Wished,
    ) -> None:
        match = self.match = relay.match
        notify = self._notify = saved.notify
        self.relay = relay
        self.header = match.header
        self.seat = match.notes.seat
        alone = len(self.header.seats) == 1
        self.presence = SeatPresence(self.replica.remote_seats, notify, alone=alone)
        self.conversation = Conversation(match, saved.identity, self.presence, notify, wished)
        self.clock = TurnClock(self.header, self.seat, jobs, notify, self._time_is_up)
        self.view = self.replica.referee.view()
        # Set while we have a seat in a continuation, whose score must not move under it.
        self.on_hold = False
        self._earlier = earlier if self.header.carried else None
        self._saved = saved
        self._options = options
        self._jobs = jobs
        self._seats = self._local_seats()
        self._unconfirmed = self._seats_to_confirm()
        # Until then the record may be an old copy, and no choice is asked for.
        self._has_been_in_step = self.replica.in_step
        self._told_outcome: Outcome | None = None
        self._told_other_history = False
        # Our standing words, as they were last said.
        self._said: dict[str, bytes] = {}
        self._may_speak = Rate(_MOST_CHANGES, SAID_SECONDS)
        # For each seat, the number of the last game in which it has used its time for reading.
        self._has_read: dict[int, int] = {}

    def open(self) -> None:
        self._notify(Opened(self.seat, self.header, self.match.saved.record))
        for notice in self.match.notices:
            self._notify(notice)
        self._publish(self.match.history, replayed=True)

    def close(self) -> None:
        self.clock.stop()
        for seat in self._seats.values():
            seat.withdraw()
        try:
            self.tell_ending()
        finally:
            self.match.close()

    # What can be asked.

    @property
    def replica(self) -> Replica[Connection]:
        return self.match.replica

    @property
    def over(self) -> bool:
        return self.relay.over

    @property
    def is_practice(self) -> bool:
        """Against our own bots, or alone."""
        return not (self.replica.remote_seats or self.match.notes.bench)

    @property
    def keys_to_confirm(self) -> tuple[int, ...]:
        """The guests with whom the player is to compare the check digits, before the deal."""
        referee = self.replica.referee
        is_due = referee.game and not (self.over or referee.pending_resignation)
        return self._unconfirmed if is_due else ()

    @property
    def _own(self) -> LocalSeat | None:
        return None if self.seat is None else self._seats[self.seat]

    def _local_seats(self) -> dict[int, LocalSeat]:
        seats = {}
        for seat, player in self.replica.players.items():
            level = self.match.notes.bots.get(seat)
            bot = make_bot(level) if level else self._options.bot
            seats[seat] = LocalSeat(player, bot, self._options.delay, self._jobs, self._notify)
        return seats

    def _seats_to_confirm(self) -> tuple[int, ...]:
        """A host could seat keys of its own under our friends' names. Only the digits can tell."""
        referee = self.replica.referee
        after_the_coin = range(2 * len(self.header.seats), referee.count)
        has_dealt = any(referee.author(number) == self.seat for number in after_the_coin)
        if not self._options.confirms_keys or self.seat in (None, HOST_SEAT) or has_dealt:
            return ()
        known = self._saved.home.confirmed_keys()
        others = [
            (n, s) for n, s in enumerate(self.header.seats) if n not in (HOST_SEAT, self.seat)
        ]
        # A seat that the host is shown to keep claims no more than that.
        host = self.header.seats[HOST_SEAT].key
        apart = [(n, s) for n, s in others if not s.bot and self.match.notes.keepers.get(n) != host]
        return tuple(number for number, seat in apart if seat.key not in known)

    # Orders that never wait.

    def choose(self, choice: Choice) -> None:
        """Raises `IllegalMove`."""
        if self._own is None:
            raise IllegalMove(Reason.NOT_NOW)
        self.view.check(choice)
        self._expect_order(self._own)
        self._jobs.add(partial(self._take_choice, self._own, choice))

    def arrange(self, guess: Guess | None) -> None:
        if self._own:
            self._own.arranged = guess

    def undo(self) -> None:
        if self._own:
            self._expect_order(self._own)
            self._jobs.add(self._undo)

    def _expect_order(self, seat: LocalSeat) -> None:
        seat.expect_order()
        self.view = replace(self.view, wants=None)

    # Orders that are jobs.

    async def resign(self) -> None:
        assert self.seat is not None
        answer = await self.relay.tell(partial(self.replica.resign, self.seat))
        if answer.store:
            if not self.replica.in_step:
                self._notify(Notice("resignation-pending"))
            self._publish([])

    async def unpause(self) -> None:
        """End another seat's pause. Our own ends when we no longer say it."""
        if self.seat is not None and self.presence.saying["pause"] and "pause" not in self._said:
            await self._say("unpause")

    async def confirm_keys(self) -> None:
        keys = [self.header.seats[seat].key for seat in self._unconfirmed]
        self._unconfirmed = ()
        # At worst the player is asked again.
        with suppress(PeerError):
            await system.offload(partial(self._saved.home.confirm_keys, keys))

    async def _take_choice(self, seat: LocalSeat, choice: Choice) -> None:
        seat.take(choice)
        self._publish([])

    async def _undo(self) -> None:
        undone = await system.offload(self.match.undo)
        for seat in self._seats.values():
            seat.withdraw()
        if undone:
            self._seats = self._local_seats()
            self._publish(self.match.history, replayed=True)
        else:
            self._notify(Notice("nothing-to-undo"))
            self._publish([])

    async def _time_is_up(self) -> None:
        if self._own:
            await self._own.stand_in("clock")
            self._publish([])

    # Connections.

    def introduction(self, connection: Connection, their_seat: int) -> Introduce:
        """On a new connection for a stored match, each end signs the same header again."""
        assert self.seat is not None
        signed = connection.keys.introduce(self._saved.identity, self.seat, self.header, FEATURES)
        return replace(signed, heard=self.conversation.last_heard(their_seat))

    def take_introduction(self, connection: Connection, their_seat: int, theirs: Introduce) -> None:
        """Raises `Fault` unless it is of our header (RESUME-1)."""
        require(theirs.header == self.header.data, Reason.BAD_INTRODUCTION)
        connection.keys.read_introduction(theirs, their_seat)
        connection.features = theirs.features
        self.conversation.count_on_from(theirs.heard)

    def link(self, connection: Connection) -> None:
        self.relay.link(connection)
        self.conversation.link(connection)
        self.presence.arrived(connection.seats)

    def unlink(self, connection: Connection, *, has_left: bool) -> None:
        self.relay.unlink(connection)
        self.conversation.unlink(connection)
        if connection.seats:
            rejection = self.relay.rejection
            caught = rejection is not None and rejection.seat == connection.seat
            self.presence.went(connection.seats, left=has_left or caught, quietly=caught)
            self.presence.announce()

    async def hear(self, connection: Connection, message: Message) -> None:
        if isinstance(message, Chat | Rematch | Say):
            await self.conversation.hear(connection, message)
            return
        is_news = isinstance(message, Append) and not connection.watches
        if is_news:
            self._announce_work()
        answer = await self.relay.hear(connection, message)
        if is_news or answer.store:
            self._publish(answer.events)
        if answer.store and (total := self.replica.count_to_reach):
            self._notify(Progress("catching-up", self.replica.referee.count, total))

    # After every job.

    async def advance(self, own: OwnState) -> None:
        """Make every entry that is due from this machine, then ask for the next choices."""
        await self._speak(own)
        if self.replica.in_step and not self._has_been_in_step:
            self._has_been_in_step = True
            self._publish([])
        while self.replica.ready and not self.on_hold and not self.keys_to_confirm:
            await self._step()
        if self.replica.diverged and not self._told_other_history:
            self._told_other_history = True
            self._notify(Notice("other-history"))
            self._publish([])
        self._time_the_wait()
        if self._own:
            self._own.leave_to(own.stand_in)
        for seat in self._seats.values():
            await seat.ask()
        if self.over:
            await self._speak(own)
            await self._save_result()
            self._plan_ending()

    async def _speak(self, own: OwnState) -> None:
        """Say how our standing words have changed, and all of them to whoever has just come."""
        self.presence.announce()
        await self.conversation.say_the_unsent()
        if self.seat is None:
            return
        if "pause" in self._said and self.seat not in self.presence.saying["pause"]:
            # Another seat has ended it. We say so too, in case that word crossed ours.
            own.pauses = False
        words = {} if self.over else own.words()
        if self.header.clock is None:
            words.pop("reading", None)
        if words == self._said and not (words and self.presence.someone_came):
            self.presence.someone_came = False
            return
        if not self._may_speak.allows():
            # The others would drop it, and be left with a word that no longer stands.
            self._jobs.start_timer(self._may_speak, 1, trio.lowlevel.checkpoint)
            return
        someone_came, self.presence.someone_came = self.presence.someone_came, False
        said, self._said = self._said, words
        for kind, end in STANDING_WORDS.items():
            if kind in words and (someone_came or words[kind] != said.get(kind)):
                await self._say(kind, words[kind])
            elif kind in said and kind not in words:
                await self._say(end)

    async def _say(self, kind: str, data: bytes = b"") -> None:
        assert self.seat is not None
        await self.conversation.say(kind, data)
        self.presence.hear_word(self.seat, kind, data)

    async def _step(self) -> None:
        due = self.replica.referee.due
        if due and due.kind == "coin-open" and self.header.carried:
            home = self._saved.home
            await system.offload(partial(enter_continuation, home, self.header, self._earlier))
        self._announce_work()
        answer = await self.relay.tell(self.replica.step)
        self._publish(answer.events)

    def _time_the_wait(self) -> None:
        turn, seats = Awaited(None, ()) if self.over else awaited_by(self.replica.referee)
        if len(seats) > 1 and self._own and not self._own.wants_choice:
            seats = tuple(seat for seat in seats if seat != self.seat)
        presence = self.presence
        readers = self._readers().intersection(seats)
        self.clock.update(
            ClockInputs(
                Awaited(turn, seats),
                self.replica.in_step,
                presence.absent,
                presence.report.clockless,
                is_held=bool(presence.saying["pause"] or readers or self.keys_to_confirm),
            )
        )

    def _readers(self) -> set[int]:
        """The seats whose clocks wait just now. Each may have that once after a game."""
        number = self.replica.referee.number
        readers = {s for s in self.presence.saying["reading"] if self._has_read.get(s) != number}

        async def has_read(timeout: Timeout) -> None:
            assert isinstance(timeout.subject, int)
            self._has_read[timeout.subject] = self.replica.referee.number

        waits = [Timeout("reading", _READING_SECONDS, seat) for seat in readers]
        self._jobs.keep_timeouts("readers", waits, has_read)
        return readers

    async def _save_result(self) -> None:
        """Keep the result in the notes, and whether anyone still needs us to have it."""
        notes = self.match.notes
        unconfirmed = self.replica.unconfirmed
        # A guest can deliver only to the host, who sees to the others.
        owed = unconfirmed if self.seat == HOST_SEAT else unconfirmed & {HOST_SEAT}
        settled = notes.settled or bool(self.replica.evidence) or not owed
        if (notes.outcome, notes.settled) != (self.match.verdict.outcome, settled):
            notes.settled = settled
            await system.offload(self.match.save_notes)

    def _plan_ending(self) -> None:
        if self.replica.evidence or self._told_outcome or not self.replica.unsealed:
            self.tell_ending()
        else:
            self._jobs.keep_timeouts("seals", [_SEALS], self._end_unsealed)

    async def _end_unsealed(self, timeout: Timeout) -> None:
        self.tell_ending()

    def tell_ending_if_over(self) -> None:
        """Wait for no more seals: there is talk of another match."""
        if self.over:
            self.tell_ending()

    def tell_ending(self) -> None:
        """Say how the match ended: once, unless a cheat after the last entry changes that."""
        self._jobs.keep_timeouts("seals", [], self._end_unsealed)
        verdict = self.match.verdict
        if verdict.outcome is not self._told_outcome:
            self._told_outcome = verdict.outcome
            self._notify(Ended(verdict, self.match.saved.record))

    def _publish(self, events: Sequence[Event], *, replayed: bool = False) -> None:
        is_stopped = self.over or self.replica.diverged or self.replica.closed
        for seat in self._seats.values():
            seat.update(may_choose=self._has_been_in_step and not is_stopped)
        self.view = self._own.view() if self._own else self.replica.referee.view()
        self._notify(Changed(events, self.view, replayed))

    def _announce_work(self) -> None:
        if due := self.replica.referee.due:
            self._notify(Working(due.kind, due.seat))
