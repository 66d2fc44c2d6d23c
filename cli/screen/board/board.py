"""What a page needs of a game's board, whichever game it is."""

# Not every game has a use for every method.
# ruff: noqa: B027

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.protocol.games.view import Choice

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller


class BoardView(ABC):
    """The position of one match, with the choice that the player is making on it.

    A replay has no `controller`. Keys and clicks give orders to it, and so may raise `Refusal`.
    The methods that are not abstract do nothing, for a game that has no use for them.
    """

    def __init__(self, shell: Shell, state: MatchState, controller: "Controller | None") -> None:
        self.state = state
        self._shell = shell
        self._controller = controller

    # Following the match.

    @abstractmethod
    def follow(self) -> None:
        """Come up to date with the position in view, and with the choice that is awaited."""

    def show_moment(self, state: MatchState) -> None:
        """Show a position of a replay, which may go back as well as forward."""
        self.state = state

    @abstractmethod
    def suggest(self, choice: Choice, draft: Draft) -> None:
        """Put a bot's choice on the board, without sending it."""

    @property
    def is_trying_a_move(self) -> bool:
        """Whether `follow` would take a move off the board before the position has it."""
        return False

    def sent(self, choice: Choice) -> None:
        """The peer has taken the player's choice."""

    def edited(self) -> None:
        """The player has pressed a key, clicked or pasted."""

    def open_notebook(self) -> None:
        """Give the keys to the notebook."""

    def paste(self, text: str) -> None:
        """Arrange a choice from pasted text, without sending it."""

    # Keys and words.

    @abstractmethod
    def playing_keys(self) -> list[Key]:
        """A player's keys, with the `viewing_keys` among them."""

    @abstractmethod
    def viewing_keys(self) -> list[Key]:
        """Those that change only what is in sight."""

    @abstractmethod
    def playing_help(self) -> list[str]:
        """A title, and then a row for each key that makes a choice: "key | use"."""

    @abstractmethod
    def viewing_help(self) -> list[str]:
        """The same for the `viewing_keys`, or nothing."""

    def drawing_help(self) -> str:
        """How to read the drawing."""
        return ""

    @abstractmethod
    def prompt(self, s: Surface) -> str:
        """What to do next, while a choice is awaited."""

    @abstractmethod
    def which_game(self) -> str:
        """For the title, in a match of several games."""

    # Drawing, in this order.

    @abstractmethod
    def least_panel_width(self) -> int:
        """The columns that the panel beside the board needs."""

    def paints(self, s: Surface) -> tuple[Paint, ...]:
        """Those of the tiles."""
        return ()

    def draw_hand(self, s: Surface) -> int:
        """At the foot of the surface. Gives the number of rows used."""
        return 0

    @abstractmethod
    def draw(self, s: Surface, covered_rows: int, digits: str | None) -> None:
        """A notice will cover the first rows. The check `digits` are shown during the deal."""

    def draw_facts(self, s: Surface) -> int:
        """In the panel, beneath the seats. Gives the number of rows used."""
        return 0

    @abstractmethod
    def draw_panel(self, s: Surface) -> None:
        """The rest of the panel."""

    # For the implementations.

    @property
    def in_play(self) -> bool:
        """Whether the game in view is still being played."""
        return self.state.live and not self.state.over and not self.state.held

    @property
    def _draft(self) -> Draft | None:
        return self._controller.draft if self._controller else None

    def _label(self, name: str, shown: bool = True) -> str:
        """A key without a label works, but is left out of the bar."""
        return self._shell.env.words(f"screen_play.key.{name}") if shown else ""
