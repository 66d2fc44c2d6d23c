"""Local seats: getting each choice from a person, from a bot, or in an absent person's place."""

import secrets
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial

import trio

from toprench.peer import system
from toprench.peer.bots import Bot, casual, make_bot
from toprench.peer.session.jobs import Jobs
from toprench.peer.updates import Asked, Notify
from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import PLACES, Guess, Secret, Toprench
from toprench.protocol.games.view import Choice, View
from toprench.protocol.match.player import Player
from toprench.protocol.match.stage import StandIn

# The least pause before a move in a person's place, so that the others can follow.
_STAND_IN_SECONDS = 0.5


class Asking(Enum):
    """How far a seat has come with one choice."""

    NOT_ASKED = auto()
    ASKED = auto()
    # An order has been given, and waits in the queue.
    ANSWERED = auto()


class LocalSeat:
    """A seat that is played on this machine: a Player, with a person or a bot to choose for it.

    `delay` is the pause before each choice that no person makes.
    """

    def __init__(
        self, player: Player, bot: Bot | None, delay: float, jobs: Jobs, notify: Notify
    ) -> None:
        self._delay = delay
        self._jobs = jobs
        self._notify = notify
        self._player = player
        self._bot = bot
        self._asking = Asking.NOT_ASKED
        self._may_choose = False
        self._stand_in: StandIn | None = None
        # A turn can take several choices. One clock has then run out for them all.
        self._is_out_of_time = False
        # The Toprench guess that the person has arranged so far.
        self.arranged: Guess | None = None

    @property
    def wants_choice(self) -> bool:
        return self._may_choose and self._player.wants is not None

    @property
    def _is_in_turn(self) -> bool:
        """Whether a turn of ours with tiles is under way. Alone, each choice is a turn."""
        game, due = self._player.referee.game, self._player.referee.due
        if not (isinstance(game, TileGame) and due and due.kind in ("move", "shares")):
            return False
        return game.turn == self._player.seat and game.seats > 1

    def view(self) -> View:
        view = self._player.view()
        open_to_choice = self._may_choose and self._asking is not Asking.ANSWERED
        return view if open_to_choice else replace(view, wants=None)

    def update(self, may_choose: bool) -> None:
        """Note that the match has changed. Nothing is asked of a seat that may be behind."""
        self._may_choose = may_choose
        self._is_out_of_time = self._is_out_of_time and self._is_in_turn
        if self._asking is Asking.ASKED and not self.wants_choice:
            self.withdraw()

    def leave_to(self, stand_in: StandIn | None) -> None:
        """Say who chooses in the person's place, if they are away."""
        if stand_in != self._stand_in and self._asking is Asking.ASKED:
            self.withdraw()
        self._stand_in = stand_in

    def withdraw(self) -> None:
        """Forget the question that was asked, if any."""
        self._asking = Asking.NOT_ASKED
        self._jobs.stop_timer(self)

    async def ask(self) -> None:
        """Ask for the choice that is wanted, once."""
        if self._asking is not Asking.NOT_ASKED or not self.wants_choice:
            return
        self._asking = Asking.ASKED
        pause = max(self._delay, _STAND_IN_SECONDS)
        if self._stand_in == "bot":
            await self._ask_bot(make_bot("normal"), pause, "bot")
        elif self._stand_in or self._is_out_of_time:
            self._jobs.start_timer(self, pause, partial(self.stand_in, self._stand_in or "clock"))
        elif self._bot:
            await self._ask_bot(self._bot, self._delay, None)
        else:
            self._notify(Asked(self.view()))

    async def _ask_bot(self, bot: Bot, pause: float, by: StandIn | None) -> None:
        """The pause covers the thinking, whose length could tell of the hand."""
        choose_at = trio.current_time() + pause
        choice = await system.offload(partial(bot, self.view()))
        left = choose_at - trio.current_time()
        self._jobs.start_timer(self, left, partial(self._take_from_bot, choice, by))

    def expect_order(self) -> None:
        """An order that settles the question is on its way through the queue."""
        self._asking = Asking.ANSWERED
        self._jobs.stop_timer(self)

    def take(self, choice: Choice) -> None:
        """Give the Player a person's choice."""
        # A resignation may have overtaken it.
        with suppress(IllegalMove):
            self._choose(choice)

    async def stand_in(self, by: StandIn) -> None:
        """Choose in the person's place, unless they have just chosen."""
        if self._asking is Asking.ASKED:
            self._is_out_of_time = by == "clock"
            self._choose(thoughtless_choice(self.view(), self.arranged), by)

    async def _take_from_bot(self, choice: Choice, by: StandIn | None) -> None:
        self._choose(choice, by)

    def _choose(self, choice: Choice, by: StandIn | None = None) -> None:
        self.withdraw()
        self.arranged = None
        self._player.choose(choice, by)


def thoughtless_choice(view: View, arranged: Guess | None) -> Choice:
    """The choice of a clock at zero, which must never play better than thinking would."""
    chance = secrets.SystemRandom()
    if isinstance(view.game, TileGame):
        return casual.at_random(view.game, view.hand, chance)
    order = tuple(chance.sample(range(PLACES), PLACES))
    if view.wants == "secret":
        return Secret(order)
    assert isinstance(view.game, Toprench) and view.seat is not None
    earlier = view.game.guesses[view.seat]
    return arranged or Guess(earlier[-1].guess if earlier else order)
