"""The controller: a player's orders go to the peer, and the peer's updates to a front end."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import trio

from toprench.cli.client.front_end import FrontEnd, Topic
from toprench.cli.client.play.draft import Draft, illegal_text
from toprench.cli.client.play.orders import order_in
from toprench.cli.client.play.player_aids import PlayerAids
from toprench.cli.client.start import plans
from toprench.cli.client.table.table_orders import TableOrders
from toprench.cli.client.table.table_state import TableState
from toprench.cli.client.table.typed_orders import table_actions
from toprench.cli.environment import Environment
from toprench.cli.errors import Refusal, Status
from toprench.cli.text.notebook import read_pieces
from toprench.cli.text.verdicts import STATUS
from toprench.peer import updates as u
from toprench.peer.analysis.notebook import Mark
from toprench.peer.bots import make_bot
from toprench.peer.errors import PeerError
from toprench.peer.net.link import Trace
from toprench.peer.peer import Peer
from toprench.peer.store.home import Home
from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import Guess, Piece
from toprench.protocol.games.view import Choice

# Makes a peer that reports to the given callback.
OpenPeer = Callable[[u.Notify], Peer]


def open_peer(env: Environment, trace: Trace | None, notify: u.Notify) -> Peer:
    """The peer that the command line's options describe."""
    return Peer(
        env.home,
        env.name,
        notify=notify,
        bot=make_bot(env.args.bot) if env.option("bot") else None,
        delay=plans.bot_delay(env),
        stays=env.interactive or bool(env.option("stay")),
        holds_table=bool(env.option("stay")),
        agrees=False,
        trace=trace,
    )


class Controller(TableOrders):
    """One player's stay at a table, whichever front end shows it.

    An order that cannot be carried out raises `Refusal`, and changes nothing.
    """

    def __init__(
        self, env: Environment, table: TableState, front_end: FrontEnd, open_peer: OpenPeer
    ) -> None:
        super().__init__(table, env.words)
        self.auto = False
        self.leaving = False
        self._front_end = front_end
        self._env = env
        self._aids: PlayerAids | None = None
        self._pause_seconds = plans.bot_delay(env)
        self._draft: Draft | None = None
        # The pause before a forced move. Cancelling it calls the move off.
        self._pause = trio.CancelScope()
        self._peer = open_peer(self.notify)

    @property
    def draft(self) -> Draft | None:
        """The choice that is awaited. It is hidden while away, or with an old game in view."""
        if self.away or (self._table.match and self._table.match.held):
            return None
        return self._draft

    @property
    def aids(self) -> PlayerAids:
        """The player's aids in the match. Before there is one, it raises `Refusal`."""
        match = self._open_match()
        if self._aids is None or self._aids.match is not match:
            self._aids = PlayerAids(
                match, Home(self._env.home), self._words, lambda: self.is_practice
            )
        return self._aids

    @property
    def plays_itself(self) -> bool:
        """Whether `auto` is about to make the choice that is awaited."""
        return self.auto and self.draft is not None and self.draft.automatic is not None

    @property
    def is_practice(self) -> bool:
        return self._peer.is_practice

    # From the peer.

    async def run(self, plan: plans.Plan) -> Status:
        """Follow the plan until the stay ends, and give the exit status. Raises `PeerError`."""
        while not self.leaving:
            try:
                ended = await plans.follow(plan, self._peer, self._front_end.confirm_table)
            except PeerError as error:
                if error.problem != "table-closed":
                    raise
                if not await self._front_end.confirm_reopening(error):
                    return Status.NO_CONNECTION
            else:
                self.peer_stopped()
                return STATUS[ended.verdict.outcome] if ended else Status.DONE
        return Status.DONE

    def notify(self, update: u.Update) -> None:
        self._table.apply(update)
        if isinstance(update, u.Asked):
            self._draft = Draft(update.view, self._words)
            self.aids.tutor.follow(update.view)
        elif self._is_taken_back(update):
            self._withdraw()
        self._front_end.show_update(update)
        if isinstance(update, u.Changed):
            self._tell_of_aids()
            if update.replayed and update.events:
                self.aids.tutor.pick_up()
        if isinstance(update, u.Asked):
            self._ask()

    def _is_taken_back(self, update: u.Update) -> bool:
        """Whether this update means that no choice of the player's is awaited."""
        if isinstance(update, u.Away):
            return update.away and update.seat == self._open_match().seat
        return isinstance(update, u.Changed) and not update.view.wants

    def peer_stopped(self) -> None:
        """Nothing more can be played, though the position may still be looked at."""
        self._withdraw()
        if self._table.match:
            self._table.match.live = False

    # From the player.

    def obey(self, line: str) -> None:
        """Carry out a typed line: an order, or else a choice."""
        order, text = order_in(line) or ("", "")
        actions: dict[str, Callable[[], None]] = {
            "help": partial(self._front_end.show_topic, "help"),
            "board": partial(self._show_of_match, "board"),
            "history": partial(self._show_of_match, "history"),
            "rules": partial(self._show_of_match, "rules"),
            "notebook": self.show_notebook,
            "sure": partial(self._mark_typed, order, text, "sure"),
            "out": partial(self._mark_typed, order, text, "out"),
            "unmark": partial(self._mark_typed, order, text, None),
            "review": self.review,
            "say": partial(self.say, text),
            "undo": self.undo,
            "hint": self.hint,
            "auto": self.toggle_auto,
            "resign": self.resign,
            "rematch": self.offer_rematch,
            "quit": self.leave,
            "seats": partial(self._front_end.show_topic, "seats"),
            **table_actions(self, self._table, text, self._words),
        }
        if order in actions:
            actions[order]()
        elif self.draft:
            self._send_or_build(self.draft.read(line))
        elif line:
            raise Refusal(self._words(self._why_no_choice()))

    def pick(self, move: Move) -> None:
        """Take one of the draft's options. One that is no longer on offer is ignored."""
        if self.draft and move in self.draft.options():
            self._send_or_build(self.draft.pick(move))

    def choose(self, choice: Choice) -> None:
        """Send a choice. A guess that was already made is sent only if the player confirms it."""
        if self.draft and (number := self.aids.repeated(choice)):
            question = self._words("notebook.ask-repeat", number=number)
            self._front_end.confirm_repeat(question, partial(self._repeat, choice, self.draft))
        else:
            self._send(choice)

    def mark(self, pieces: Sequence[Piece], mark: Mark | None) -> None:
        self.aids.mark(pieces, mark)
        self._tell_of_aids()

    def show_notebook(self) -> None:
        if not self.aids.has_notebook:
            raise Refusal(self._words("notebook.none"))
        self._front_end.show_topic("notebook")

    def review(self) -> None:
        match = self._open_match()
        if match.live and not match.over and not self.is_practice:
            raise Refusal(self._words("review.not-yet"))
        self._front_end.show_topic("review")

    def undo(self) -> None:
        """Take back the last tile of the limbo being built, or the last move of a solitaire."""
        match = self._open_match()
        if self.draft and self.draft.undo():
            self._ask()
        elif self.draft and match.is_solo:
            self._withdraw()
            # Or a forced move would be played again as soon as it was undone.
            if self.auto:
                self.toggle_auto()
            self._peer.undo()
        else:
            raise Refusal(self._words("play.undo-over" if match.over else "play.no-undo"))

    def hint(self) -> None:
        self._open_match()
        if self.draft is None or not self.is_practice:
            raise Refusal(self._words("play.no-hint"))
        self._front_end.think(partial(self._find_hint, self.draft))

    def toggle_auto(self) -> None:
        self._open_match()
        self.auto = not self.auto
        self._front_end.show_auto(self.auto)
        self._plan_forced_move()

    def go_on(self) -> None:
        """Leave the finished game that is held in view, for the next."""
        self._open_match().go_on()
        self._ask()

    def say(self, text: str) -> None:
        self._own_match()
        self._peer.chat(text)

    def resign(self) -> None:
        match = self._own_match()
        if match.over or not match.live:
            raise Refusal(self._words("play.no-resign"))
        self._front_end.confirm_resignation(self._resign)

    def arrange(self, guess: Guess | None) -> None:
        """Say which Toprench guess is arranged so far. A clock that runs out sends that one."""
        self._peer.arrange(guess)

    def set_away(self, away: bool) -> None:
        super().set_away(away)
        self._pause.cancel()
        # The peer asks afresh only if it has had time to notice the absence.
        if self.draft:
            self._ask()

    def leave(self) -> None:
        self.leaving = True
        if self._table.match is None or self._table.match.live:
            self._peer.leave()

    # Within.

    def _why_no_choice(self) -> str:
        """The key of the sentence that says so."""
        match = self._table.match
        if match is None:
            return "table.in-lobby"
        if match.is_spectator:
            return "errors.notice.only-watching"
        if match.over:
            return "play.ask-rematch"
        return "table.still-away" if self.away else "play.not-your-turn"

    def _show_of_match(self, topic: Topic) -> None:
        self._open_match()
        self._front_end.show_topic(topic)

    def _send(self, choice: Choice) -> None:
        try:
            self._peer.choose(choice)
        except IllegalMove as illegal:
            raise Refusal(illegal_text(illegal.reason, self._words)) from illegal
        self._withdraw()
        self._front_end.show_sent(choice)

    def _repeat(self, guess: Choice, draft: Draft) -> None:
        # The turn may have passed while the player was being asked.
        if draft is self.draft:
            with suppress(Refusal):
                self._send(guess)

    def _mark_typed(self, order: str, text: str, mark: Mark | None) -> None:
        if self.aids.has_notebook:
            self.mark(read_pieces(order, text, self._words), mark)
        self.show_notebook()

    def _tell_of_aids(self) -> None:
        if news := self.aids.take_gold_news():
            self._front_end.show_aside(news)
        if trouble := self.aids.take_trouble():
            self._front_end.show_trouble(trouble)

    def _send_or_build(self, choice: Choice | None) -> None:
        """None means that only the limbo being built has changed."""
        if choice is None:
            self._ask()
        else:
            self.choose(choice)

    def _ask(self) -> None:
        self._front_end.show_draft()
        self._plan_forced_move()

    def _withdraw(self) -> None:
        self._draft = None
        self._pause.cancel()

    def _plan_forced_move(self) -> None:
        """Call off the forced move that was planned, and plan one afresh if `auto` has one."""
        self._pause.cancel()
        if self.plays_itself:
            self._pause = trio.CancelScope()
            self._front_end.spawn(partial(self._play_forced_move, self._pause))

    async def _play_forced_move(self, pause: trio.CancelScope) -> None:
        with pause:
            await trio.sleep(self._pause_seconds)
        # The pause can be cancelled after it has run out, and before this task is resumed.
        if not pause.cancel_called and self.draft and self.draft.automatic:
            # A resignation may have overtaken the move.
            with suppress(Refusal):
                self.choose(self.draft.automatic)

    async def _find_hint(self, draft: Draft) -> None:
        choice = await self._peer.hint()
        if choice is not None and draft is self.draft:
            self._front_end.show_hint(choice)

    def _resign(self) -> None:
        self._withdraw()
        self._peer.resign()
