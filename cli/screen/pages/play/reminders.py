"""What happens on a match page after a time, with no key and no news from the peer."""

from contextlib import suppress
from functools import partial

from toprench.cli.client.controller import Controller
from toprench.cli.client.play.waiting import SeatWait, warning_seconds
from toprench.cli.errors import Refusal
from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.ui.shell import Shell
from toprench.peer import updates as u
from toprench.protocol.games.events import CheckDigits
from toprench.protocol.games.view import View

# How long the sentence on the check digits stays, unless the player moves first.
DIGITS_SECONDS = 30
# How long a finished game stays in view, where waiting for Enter would hold something up.
HELD_SECONDS = 8
# For a player with a clock, which waits no longer than this.
CLOCK_WAITS_SECONDS = 20


class Reminders:
    """The timers of one match. Each looks, when it is up, whether it is still wanted."""

    def __init__(self, shell: Shell, page: MatchPage, controller: Controller) -> None:
        self._shell = shell
        self._page = page
        self._state = page.state
        self._controller = controller
        self._held: View | None = None

    def follow(self, update: u.Changed | u.Waiting | u.StatusChanged) -> None:
        if isinstance(update, u.Waiting):
            self._page.overdue = ""
            self._follow_clock()
        elif isinstance(update, u.Changed) and _brings_digits(update):
            self._page.explains_digits = True
            self._shell.call_later(DIGITS_SECONDS, self._drop_digits)
        self._follow_held_game()

    def _drop_digits(self) -> None:
        self._page.explains_digits = False

    def _follow_held_game(self) -> None:
        """Nobody presses Enter for a spectator or for someone away, and a clock soon runs."""
        state = self._state
        unattended = state.is_spectator or state.seat in state.away
        if (unattended or state.header.clock) and state.held and state.held is not self._held:
            self._held = state.held
            seconds = HELD_SECONDS if unattended else CLOCK_WAITS_SECONDS
            self._shell.call_later(seconds, partial(self._go_on, state.held))

    def _go_on(self, held: View) -> None:
        if self._state.held is held and self._page in self._shell.pages:
            with suppress(Refusal):
                self._controller.go_on(unasked=True)

    def _follow_clock(self) -> None:
        """Ring as the player's own clock nears its end."""
        state = self._state
        wait = state.wait
        if wait is None or state.seat not in wait.seats or not wait.running:
            return
        assert state.seat is not None
        left = wait.clock_left(state.seat)
        if left is not None and state.header.clock:
            seconds = max(left - warning_seconds(state.header.clock), 0)
            self._shell.call_later(seconds, partial(self._ring, wait))

    def _ring(self, wait: SeatWait) -> None:
        state = self._state
        if state.wait is wait and state.live and state.seat not in state.away:
            if state.held:
                self._go_on(state.held)
            self._shell.ring()


def _brings_digits(changed: u.Changed) -> bool:
    """Those of a match that is resumed were compared long ago."""
    return not changed.replayed and any(isinstance(each, CheckDigits) for each in changed.events)
