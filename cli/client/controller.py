"""The controller: a player's orders go to the peer, and the peer's updates to a front end."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import trio

from toprench.cli.client.confirmations import Confirmation, ConfirmationKind, Confirmations
from toprench.cli.client.front_end import FrontEnd, FrontEnds, Topic
from toprench.cli.client.play.draft import Draft, illegal_text
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.play.orders import order_in
from toprench.cli.client.play.player_aids import PlayerAids
from toprench.cli.client.questions import Questions, Subject
from toprench.cli.client.start import plans
from toprench.cli.client.start.profile import Profile, read_name
from toprench.cli.client.table.public import public_update
from toprench.cli.client.table.table_state import TableState
from toprench.cli.client.table.typed_orders import (
    ask_whom,
    find_player,
    read_level,
    read_next,
    read_stand_in,
)
from toprench.cli.errors import Refusal, Status
from toprench.cli.text.notebook import read_pieces
from toprench.cli.text.verdicts import STATUS
from toprench.peer import Peer, PeerError, make_bot
from toprench.peer import updates as u
from toprench.peer.analysis import Mark
from toprench.peer.net import Trace
from toprench.peer.status import Obstacle, Order
from toprench.peer.store import Home
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.events import CheckDigits
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import Guess, Piece
from toprench.protocol.games.view import Choice
from toprench.protocol.text import cut_text
from toprench.protocol.wire import limits
from toprench.protocol.wire.header import HOST_SEAT, Header, Seat
from toprench.protocol.wire.messages import Sitter

# Makes a peer for a player, which reports to the given callback.
OpenPeer = Callable[[Profile, u.Notify], Peer]

# How long someone who resigns and leaves waits for the others to take the resignation.
_RESIGNING_SECONDS = 4
# Scripts get these as the peer's notices, and an order still in its queue may clear some of them.
_LEFT_TO_THE_PEER: tuple[Obstacle, ...] = (
    "no-lobby", "too-few-to-start", "no-seat-for-bot", "nobody-can-watch", "only-a-rematch",
    "seated-to-play-on",
)  # fmt: skip


def open_peer(profile: Profile, notify: u.Notify, trace: Trace | None = None) -> Peer:
    return Peer(
        profile.home,
        profile.name,
        notify=notify,
        bot=make_bot(profile.bot) if profile.bot else None,
        delay=profile.delay,
        stays=profile.is_person or profile.stays,
        holds_table=profile.stays,
        agrees=False,
        confirms_keys=profile.is_person,
        keeper=profile.keeper,
        proofs=profile.proofs,
        trace=trace,
    )


class Controller:
    """One player's stay at a table, whichever front end shows it.

    An order that cannot be carried out raises `Refusal`, and changes nothing. An order that
    answers a question takes that question's number as `asked`; see `Questions` for a keyboard,
    which gives none.

    `front_end` runs the stay. Others, such as a page, can `attach` themselves to the same seat.
    """

    def __init__(
        self,
        profile: Profile,
        table: TableState,
        front_end: FrontEnd,
        open_peer: OpenPeer = open_peer,
    ) -> None:
        self.auto = False
        self.leaving = False
        # Each hears every update, after the front ends.
        self.listeners: list[u.Notify] = []
        # Carries out what follows the word `phones`. Whoever can serve phones puts itself here.
        self.take_phones_order: Callable[[str], None] = self._refuse_phones
        self._profile = profile
        self._words = profile.words
        self._table = table
        # The same table as an onlooker knows it, for a screen that the room can see.
        self.public_table = TableState(profile.words, now=table.now)
        self._front_end = FrontEnds(front_end)
        self._questions = Questions(profile, table.now)
        self._confirmations = Confirmations(self._questions, self._front_end.show_confirmation)
        self._aids: PlayerAids | None = None
        self._draft: Draft | None = None
        # The pause before a forced move. Cancelling it calls the move off.
        self._pause = trio.CancelScope()
        self._is_reading = False
        # The latest choice for which a hint was asked, until that has been worked out.
        self._hint_for: Draft | None = None
        # The match whose check digits the player has answered for.
        self._keys_answered: MatchState | None = None
        self._peer = open_peer(profile, self.notify)
        table.status = self._peer.status

    # Several front ends.

    def attach(self, front_end: FrontEnd) -> None:
        """Show this seat on another front end too. It finds all that has happened in `table`."""
        self._front_end.others.append(front_end)

    def detach(self, front_end: FrontEnd) -> None:
        self._front_end.others.remove(front_end)

    @property
    def is_on_phone(self) -> bool:
        return self._front_end.is_first_public

    def set_on_phone(self, on_phone: bool) -> None:
        """While the seat is on a phone, the first front end shows only the `public_table`."""
        if on_phone != self.is_on_phone:
            self._front_end.is_first_public = on_phone
            self._front_end.show_moved()
            self._front_end.show_confirmation()
            if self._table.match:
                self._front_end.show_draft()

    # What a front end reads.

    @property
    def table(self) -> TableState:
        return self._table

    @property
    def shown_table(self) -> TableState:
        """What the first front end may show."""
        return self.public_table if self.is_on_phone else self._table

    @property
    def profile(self) -> Profile:
        return self._profile

    @property
    def draft(self) -> Draft | None:
        """The choice that is awaited. It is hidden while away, or with an old game in view."""
        if self.away or (self._table.match and self._table.match.held):
            return None
        return self._draft

    @property
    def confirmation(self) -> Confirmation | None:
        """The question of yes or no that is open."""
        return self._confirmations.open

    @property
    def aids(self) -> PlayerAids:
        """The player's aids in the match. Before there is one, it raises `Refusal`."""
        match = self._open_match()
        if self._aids is None or self._aids.match is not match:
            self._aids = PlayerAids(
                match, Home(self._profile.home), self._words, is_person=self._profile.is_person
            )
        return self._aids

    @property
    def plays_itself(self) -> bool:
        """Whether `auto` is about to make the choice that is awaited."""
        return self.auto and self.draft is not None and self.draft.automatic is not None

    @property
    def is_practice(self) -> bool:
        return self._table.status.is_practice

    @property
    def away(self) -> bool:
        return self._peer.away

    @property
    def asks_before_leaving(self) -> bool:
        return self._profile.is_person and (self._may_resign_first or bool(self._kept_seats))

    @property
    def _may_resign_first(self) -> bool:
        status = self._table.status
        return status.owes_resignation and status.allows("resign")

    @property
    def _kept_seats(self) -> list[int]:
        """The seats of a match in play that this computer keeps for phones."""
        match = self._table.match
        keepers = [seat.kept_by for seat in self._table.status.seats]
        if match is None or match.over or not match.live or not any(keepers):
            return []
        # A player on the bench has no seat to take their key from.
        own = fingerprint(Home(self._profile.home).identity().key)
        return [seat for seat, keeper in enumerate(keepers) if keeper == own]

    @property
    def opponents(self) -> list[Seat | Sitter]:
        """Whom a host can pick for a match for two: the guests, on the bench too, and the bots."""
        match = self._table.match
        seats = match.header.seats[HOST_SEAT + 1 :] if match else ()
        guests = self._table.status.guests
        known = {guest.key for guest in guests}
        return [*guests, *(seat for seat in seats if seat.bot and seat.key not in known)]

    def needs_opponent(self, game: type[Game]) -> bool:
        """Whether this game has too few seats for the table, so that the host picks who plays."""
        has_guests = bool(self._table.status.guests)
        return game.match_seats()[-1] == 2 and has_guests and len(self.opponents) > 1

    def asked(self, subject: Subject) -> int | None:
        """The number of the open question on this subject, if there is one."""
        return self._questions.number(subject)

    def next_seats(self, game: type[Game]) -> int:
        return self._peer.next_seats(game)

    # From the peer.

    async def run(self, plan: plans.Plan) -> Status:
        """Follow the plan until the stay ends, and give the exit status. Raises `PeerError`."""
        while not self.leaving:
            try:
                ended = await plans.follow(plan, self._peer, self._confirm_table)
            except PeerError as error:
                if error.problem != "table-closed" or not self._profile.is_person:
                    raise
                text = self._words("table.ask.reopen", count=error.details["count"])
                if not await self._confirmations.wait_for_answer("reopen", text):
                    return Status.NO_CONNECTION
            else:
                self.peer_stopped()
                return STATUS[ended.verdict.outcome] if ended else Status.DONE
        return Status.DONE

    def notify(self, update: u.Update) -> None:
        update = self._as_told(update)
        offer = self._table.offer
        self._apply(update)
        match update:
            case u.Asked(view):
                self._draft = self._open_match().board.draft(view)
                self._questions.ask("choice")
                self.aids.tutor.follow(view)
            case u.Changed(view=view) if not view.wants:
                self._withdraw_choice()
            case u.Away(seat, True) if seat == self._open_match().seat:
                self._settle_choice()
            case u.Opened():
                # How a match is announced depends on its status.
                self._apply(u.StatusChanged(self._peer.status))
                self._withdraw_choice()
                self._confirmations.withdraw()
                self._hold_clock()
        self._front_end.show_update(update)
        match update:
            case u.Asked():
                self._show_choice()
            case u.Changed(events, replayed=replayed):
                self._hold_clock()
                self._tell_of_aids()
                if replayed and events:
                    self.aids.tutor.pick_up()
            case u.StatusChanged():
                self._follow_offer(offer)
                self._follow_confirmation()
        for listener in self.listeners:
            listener(update)

    def peer_stopped(self) -> None:
        """Nothing more can be played, though the position may still be looked at."""
        self._withdraw_choice()
        self._confirmations.withdraw()
        for table in (self._table, self.public_table):
            if table.match:
                table.match.live = False

    def _apply(self, update: u.Update) -> None:
        self._table.apply(update)
        match = self._table.match
        if public := public_update(update, match.header if match else None):
            self.public_table.apply(public)

    def _hold_clock(self) -> None:
        """The player's clock waits while a finished game is in view, unless they are away."""
        is_reading = self._open_match().held is not None and not self.away
        if is_reading != self._is_reading:
            self._is_reading = is_reading
            self._peer.hold_clock(is_reading)

    def _as_told(self, update: u.Update) -> u.Update:
        """Check digits are for a table to compare."""
        match = self._table.match
        if not isinstance(update, u.Changed) or match is None or match.at_table:
            return update
        events = [event for event in update.events if not isinstance(event, CheckDigits)]
        return replace(update, events=events)

    def _follow_offer(self, earlier: Header | None) -> None:
        offer = self._table.offer
        if offer is None:
            self._questions.withdraw("offer")
        elif earlier is None or _terms(earlier) != _terms(offer):
            self._questions.ask("offer")

    # Typed lines.

    def obey(self, line: str, asked: int | None = None) -> None:
        """Carry out a typed line: a yes or a no, an order, or else a choice."""
        try:
            if not self._confirmations.take_line(line):
                self._carry_out(line, asked)
        finally:
            self._follow_confirmation()

    def _carry_out(self, line: str, asked: int | None) -> None:
        order, text = order_in(line) or ("", "")
        show = self._front_end.show_topic
        actions: dict[str, Callable[[], None]] = {
            "help": partial(show, "help"),
            "seats": partial(show, "seats"),
            "board": partial(self._show_of_match, "board"),
            "history": partial(self._show_of_match, "history"),
            "rules": self.show_rules,
            "notebook": self.show_notebook,
            "sure": partial(self._mark_typed, order, text, "sure"),
            "out": partial(self._mark_typed, order, text, "out"),
            "unmark": partial(self._mark_typed, order, text, None),
            "review": self.review,
            "picture": self.save_picture,
            "undo": partial(self.undo, asked),
            "hint": self.hint,
            "auto": self.toggle_auto,
            "say": partial(self.say, text),
            "name": partial(self.rename, text),
            "pause": partial(self.set_paused, True),
            "unpause": partial(self.set_paused, False),
            "away": lambda: self.set_away(True, bot=read_stand_in(text, self._words)),
            "back": partial(self.set_away, False),
            "resign": self.resign,
            "quit": self.quit,
            "start": self.start,
            "bot": lambda: self.add_bot(read_level(text, self._words)),
            "remove": partial(self._remove_typed, text),
            "code": self.renew_code,
            "spectators": self.open_to_spectators,
            "phones": partial(self.take_phones_order, text),
            "share": self.toggle_sharing,
            "rematch": self.offer_rematch,
            "next": partial(self._offer_typed, text),
            "continue": self.play_on,
            "withdraw": self.withdraw_offer,
        }
        if order in actions:
            actions[order]()
        elif self.draft:
            self._questions.check("choice", asked)
            self._send_or_build(self.draft.read(line))
        elif line.strip():
            raise Refusal(self._words(self._why_no_choice()))

    def _why_no_choice(self) -> str:
        """The key of the sentence that says so."""
        match = self._table.match
        if match is None:
            return "table.in-lobby"
        if match.is_benched:
            return "table.sitting-out"
        if match.is_spectator:
            return "errors.notice.only-watching"
        if match.over:
            return "play.ask-rematch"
        if self.away:
            return "table.still-away"
        return "play.not-your-turn"

    def _show_of_match(self, topic: Topic) -> None:
        self._open_match()
        self._front_end.show_topic(topic)

    def _mark_typed(self, order: str, text: str, mark: Mark | None) -> None:
        if self.aids.has_notebook:
            self.mark(read_pieces(order, text, self._words), mark)
        self.show_notebook()

    def _remove_typed(self, text: str) -> None:
        self._require("remove")
        if (lobby := self._table.status.lobby) is None:
            raise self._refusal("no-lobby")
        if (key := find_player(text, lobby.seats)) is None:
            raise Refusal(self._words("table.remove-whom"))
        self.remove(key)

    def _offer_typed(self, text: str) -> None:
        self._require("next")
        clock = self._open_match().header.clock
        terms = read_next(text, self.next_seats, self.opponents, clock, self._words)
        # A script that names nobody plays the first guest who answers.
        if self._profile.is_person and not terms.against and self.needs_opponent(terms.game):
            raise ask_whom(self.opponents, terms.game.name, self._words)
        self.offer_next(*terms)

    # Choices.

    def pick(self, move: Move, asked: int | None = None) -> None:
        """Take one of the draft's options. One that is no longer on offer is ignored."""
        self._questions.check("choice", asked)
        if self.draft and move in self.draft.options():
            self._send_or_build(self.draft.pick(move))

    def choose(self, choice: Choice, asked: int | None = None) -> None:
        """Send a choice. A guess that was already made is sent only if the player confirms it."""
        self._questions.check("choice", asked)
        self._send_or_build(choice)

    def undo(self, asked: int | None = None) -> None:
        """Take back the last tile of the limbo being built, or the last move of a solitaire."""
        match = self._open_match()
        self._questions.check("choice", asked)
        if self.draft and self.draft.undo():
            self._send_or_build(None)
        elif self.draft and match.is_solo:
            self._settle_choice()
            # Or a forced move would be played again as soon as it was undone.
            if self.auto:
                self.toggle_auto()
            self._peer.undo()
        else:
            raise Refusal(self._words("play.undo-over" if match.over else "play.no-undo"))

    def arrange(self, guess: Guess | None) -> None:
        """Say which Toprench guess is arranged so far. A clock that runs out sends that one."""
        self._peer.arrange(guess)

    def toggle_auto(self) -> None:
        self._open_match()
        self.auto = not self.auto
        self._front_end.show_auto(self.auto)
        self._plan_forced_move()

    def go_on(self, *, unasked: bool = False) -> None:
        """Leave the finished game that is held in view, for the next.

        If that comes `unasked`, the key that was about to ask for it must not make a move.
        """
        self._open_match().go_on()
        self._hold_clock()
        if unasked and self._draft:
            self._questions.ask("choice")
        self._show_choice()

    def _send_or_build(self, choice: Choice | None) -> None:
        """None means that only the limbo being built has changed."""
        if choice is None:
            self._questions.settle("choice")
            self._questions.ask("choice")
            self._show_choice()
        elif self.draft and (number := self.aids.repeated(choice)):
            text = self._words("notebook.ask-repeat", number=number)
            self._if_meant("repeat-guess", text, partial(self._send, choice))
        else:
            self._send(choice)

    def _send(self, choice: Choice) -> None:
        try:
            self._peer.choose(choice)
        except IllegalMove as illegal:
            raise Refusal(illegal_text(illegal.reason, self._words)) from illegal
        self._settle_choice()
        self._front_end.show_sent(choice)

    def _show_choice(self) -> None:
        self._front_end.show_draft()
        self._plan_forced_move()

    def _settle_choice(self) -> None:
        self._questions.settle("choice")
        self._withdraw_choice()

    def _withdraw_choice(self) -> None:
        self._draft = None
        self._questions.withdraw("choice")
        self._pause.cancel()
        if self._confirmations.is_open("repeat-guess"):
            self._confirmations.withdraw()

    def _plan_forced_move(self) -> None:
        """Call off the forced move that was planned, and plan one afresh if `auto` has one."""
        self._pause.cancel()
        if self.plays_itself:
            self._pause = trio.CancelScope()
            self._front_end.spawn(partial(self._play_forced_move, self._pause))

    async def _play_forced_move(self, pause: trio.CancelScope) -> None:
        with pause:
            await trio.sleep(self._profile.delay)
        # The pause can be cancelled after it has run out, and before this task is resumed.
        if not pause.cancel_called and self.draft and self.draft.automatic:
            # A resignation may have overtaken the move.
            with suppress(Refusal):
                self._send(self.draft.automatic)

    # The player's aids.

    def mark(self, pieces: Sequence[Piece], mark: Mark | None) -> None:
        self.aids.mark(pieces, mark)
        self._tell_of_aids()

    def show_rules(self) -> None:
        """Those of the table's `game_to_read`."""
        if self._table.game_to_read is None:
            raise self._refusal("no-match-yet")
        self._front_end.show_topic("rules")

    def show_notebook(self) -> None:
        if not self.aids.has_notebook:
            raise Refusal(self._words("notebook.none"))
        self._front_end.show_topic("notebook")

    def review(self) -> None:
        match = self._open_match()
        if match.live and not match.over and not self.is_practice:
            raise Refusal(self._words("review.not-yet"))
        self._front_end.show_topic("review")

    def save_picture(self) -> None:
        if not self._open_match().over:
            raise self._refusal("match-not-over")
        self._front_end.show_topic("picture")

    def hint(self) -> None:
        self._require("hint")
        if self.draft is None:
            raise self._refusal("no-hint")
        is_thinking = self._hint_for is not None
        self._hint_for = self.draft
        if not is_thinking:
            self._front_end.think(self._find_hint)

    async def _find_hint(self) -> None:
        """One at a time, since hints share a worker with the proofs of every seat here."""
        draft = choice = None
        try:
            while draft is not self._hint_for and self._hint_for is self.draft:
                draft = self._hint_for
                choice = await self._peer.hint()
        finally:
            self._hint_for = None
        if choice is not None and draft is self.draft:
            self._front_end.show_hint(choice)

    def _tell_of_aids(self) -> None:
        if news := self.aids.take_gold_news():
            self._front_end.show_aside(news)
        if trouble := self.aids.take_trouble():
            self._front_end.show_trouble(trouble)

    # One's own seat.

    def say(self, text: str) -> None:
        self._require("chat")
        try:
            self._peer.chat(text)
        except ValueError as error:
            excess = max(len(text) - len(cut_text(text, limits.CHAT)), 1)
            raise Refusal(self._words("play.chat-too-long", count=excess)) from error

    def rename(self, text: str) -> None:
        """Take another name, in a lobby. A person's is remembered."""
        self._require("rename")
        name = read_name(text, self._words)
        self._peer.rename(name)
        self._profile = replace(self._profile, name=name)
        if trouble := self._profile.remember_name(name):
            self._front_end.show_trouble(trouble)

    def set_paused(self, paused: bool) -> None:
        """Stop everyone's clock, or start it again, whoever has stopped it."""
        self._require("pause")
        self._peer.set_paused(paused)

    def toggle_pause(self) -> None:
        self.set_paused(self._table.status.paused_by is None)

    def set_screen_off(self, off: bool) -> None:
        """Tell the others whether this seat's page is out of sight."""
        self._peer.set_screen_off(off)

    def set_away(self, away: bool, *, bot: bool = False) -> None:
        """While the player is away their seat is played by chance, or else by a `bot`."""
        if self._table.match and not self.away:
            self._require("away")
        self._peer.set_away(away, bot=bot)
        if self._table.match:
            self._hold_clock()
        self._pause.cancel()
        self._questions.settle("choice")
        # The peer asks afresh only if it has had time to notice the absence.
        if self.draft:
            self._questions.ask("choice")
            self._show_choice()

    def toggle_away(self, *, bot: bool = False) -> None:
        self.set_away(not self.away, bot=bot)

    def resign(self) -> None:
        self._require("resign")
        if self._table.status.allows("resign"):
            self._if_meant("resign", self._words("table.ask.resign"), self._resign)
        else:
            # The peer says why not.
            self._peer.resign()

    def quit(self) -> None:
        """Leave. A person whose resignation would let the others' game count is offered that."""
        if not self.asks_before_leaving:
            self.leave()
            return
        warning = ""
        if kept := self._kept_seats:
            names = self._open_match().named(kept)
            warning = self._words("table.ask.kept-stop", names=names, count=len(kept)) + " "
        if self._may_resign_first:
            may_play_on = self._table.status.advice == "host-continuation"
            text = self._words(f"table.ask.resign-{'or-play-on' if may_play_on else 'or-not'}")
            self._confirmations.ask("resign-before-leaving", warning + text, self._resign_and_leave)
        else:
            self._if_meant("leave", warning + self._words("table.ask.leave"), self.leave)

    def leave(self) -> None:
        """Leave with no question."""
        self.leaving = True
        if self._confirmations.is_open("sit-down", "reopen"):
            self._confirmations.answer(False)
        elif self._table.match is None or self._table.match.live:
            self._peer.leave()

    def wind_up(self) -> None:
        """Ask for no further match, and leave once this one has been seen to its end."""
        self._peer.wind_up()

    def _resign(self) -> None:
        self._settle_choice()
        self._peer.resign()

    def _resign_and_leave(self, resigns: bool) -> None:
        if resigns:
            self._resign()
        if resigns and self._table.status.phase == "playing":
            # The match ends in a moment, and is then closed here too.
            self.leaving = True
            self._peer.wind_up()
            self._front_end.spawn(self._leave_soon)
        else:
            self.leave()

    async def _leave_soon(self) -> None:
        await trio.sleep(_RESIGNING_SECONDS)
        self.leave()

    # The lobby, and the match that follows.

    def start(self) -> None:
        self._require("start")
        self._peer.start()

    def add_bot(self, level: str = "normal") -> None:
        self._require("add-bot")
        self._peer.add_bot(level)

    def remove(self, key: bytes) -> None:
        self._require("remove")
        lobby = self._table.status.lobby
        if lobby and key == lobby.seats[HOST_SEAT].key:
            raise Refusal(self._words("table.remove-host"))
        self._peer.remove(key)

    def renew_code(self) -> None:
        self._require("renew-code")
        self._peer.renew_code()

    def open_to_spectators(self) -> None:
        self._require("spectators")
        self._peer.open_to_spectators()

    def toggle_sharing(self) -> None:
        """Show the join code to the lobby's spectators, or stop showing it."""
        self._require("share-code")
        self._peer.share_code(not self._table.status.shares_code)

    def offer_rematch(self, asked: int | None = None) -> None:
        """Accept the match on offer, or else ask to play the same again."""
        self._require("rematch")
        self._questions.check("offer", asked)
        self._questions.settle("offer")
        self._peer.offer_rematch()

    def offer_next(
        self,
        game: type[Game],
        options: Options,
        players: int | None = None,
        clock: int | None = None,
        hints: bool | None = None,
        against: bytes | None = None,
    ) -> None:
        """`options` are configured for `players`, or else for `next_seats`.

        `hints` stay as they are unless given. `against` is the key of one of the `opponents`.
        """
        self._require("next")
        try:
            self._peer.offer_next(
                game, options, players=players, clock=clock, hints=hints, against=against
            )
        except ValueError as error:
            raise Refusal(self._words("errors.notice.not-for-these-seats")) from error
        self._table.against = against

    def withdraw_offer(self) -> None:
        self._require("withdraw")
        self._peer.withdraw_offer()

    def play_on(self) -> None:
        """Offer to go on, with the score, without those who have gone."""
        self._require("play-on")
        self._peer.offer_continuation()

    # Questions of yes or no.

    def answer(self, yes: bool, asked: int | None = None) -> None:
        """Answer the `confirmation`."""
        self._confirmations.answer(yes, asked)
        self._follow_confirmation()

    def trust_keys(self) -> None:
        """A phone's seat is not asked about new keys. The player who keeps it answers for it."""
        if self._keys_answered is not self._table.match:
            self._trust_keys(True)

    def dismiss(self) -> None:
        """Take back the order that brought up the `confirmation`."""
        if self.confirmation and not self.confirmation.must_be_answered:
            self._confirmations.dismiss()
            self._follow_confirmation()

    def _if_meant(self, kind: ConfirmationKind, text: str, action: Callable[[], None]) -> None:
        """A person is asked first. A script means what it says."""

        def take(yes: bool) -> None:
            if yes:
                action()
            elif self.draft:
                self._front_end.show_draft()

        if self._profile.is_person:
            self._confirmations.ask(kind, text, take)
        else:
            action()

    async def _confirm_table(self, offer: Header) -> bool:
        self._front_end.show_invitation(offer)
        # Whoever has come by a phone has already asked to sit down.
        if not self._profile.is_person or self._profile.keeper:
            return True
        return await self._confirmations.wait_for_answer(
            "sit-down", self._words("table.ask.sit-down")
        )

    def _follow_confirmation(self) -> None:
        """Withdraw a question that the status has made idle, and ask about any new keys."""
        status = self._table.status
        match = self._table.match
        is_idle = {"keys": not status.unconfirmed_keys, "resign": not status.allows("resign")}
        if self.confirmation and is_idle.get(self.confirmation.kind):
            self._confirmations.withdraw()
        if self.confirmation or self.leaving or match is None or match is self._keys_answered:
            return
        if status.unconfirmed_keys and match.digits and not self._profile.keeper:
            names = match.named(status.unconfirmed_keys)
            digits = f"{match.digits[:3]} {match.digits[3:]}"
            text = self._words("table.ask.keys", names=names, digits=digits)
            self._confirmations.ask("keys", text, self._trust_keys)

    def _trust_keys(self, trusts: bool) -> None:
        self._keys_answered = self._table.match
        if trusts:
            self._peer.confirm_keys()
        else:
            self._table.is_distrusted = True
            self.leave()

    # Refusals.

    def _open_match(self) -> MatchState:
        if self._table.match is None:
            raise self._refusal("no-match-yet")
        return self._table.match

    def _require(self, order: Order) -> None:
        obstacle = self._table.status.obstacles.get(order)
        if obstacle and obstacle not in _LEFT_TO_THE_PEER:
            raise self._refusal(obstacle)

    def _refuse_phones(self, text: str) -> None:
        raise Refusal(self._words("table.no-phones"))

    def _refusal(self, obstacle: Obstacle) -> Refusal:
        return Refusal(self._words(f"errors.notice.{obstacle}"))


def _terms(offer: Header) -> object:
    """What a player agrees to. An offer that is made again with these is the same question."""
    return offer.game, offer.options, offer.clock, offer.hints, offer.carried
