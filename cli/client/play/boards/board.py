"""What a client needs to know of a kind of game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from toprench.cli.client.play.draft import Draft
from toprench.cli.locale import Words
from toprench.cli.text.narration import Narrator
from toprench.peer.analysis import GoldStanding
from toprench.protocol.games.events import Event, Guessed
from toprench.protocol.games.view import Choice, View


class Board(ABC):
    """How one kind of game is typed, written out and taught. It keeps no position."""

    def __init__(self, words: Words) -> None:
        self._words = words

    @abstractmethod
    def draft(self, view: View) -> Draft:
        """Begin the choice that this view wants."""

    @abstractmethod
    def typing_help(self) -> str:
        """How a choice is typed."""

    @abstractmethod
    def choice_text(self, choice: Choice) -> str:
        """A line that can be typed back."""

    @abstractmethod
    def lessons(self, view: View) -> Iterator[str]:
        """The names of the lessons that bear on the choice wanted, the most pressing first."""

    @abstractmethod
    def _game_lines(self, view: View, narrator: Narrator, draft: Draft | None) -> list[str]:
        """The game in view, as plain text."""

    def position_lines(
        self, view: View, narrator: Narrator, draft: Draft | None = None
    ) -> list[str]:
        """A position as plain text. With a `draft`, it has the options too."""
        lines = []
        if view.number:
            scores = narrator.scores(view.totals)
            lines.append(self._words("play.board.totals", number=view.number + 1, scores=scores))
        return lines + self._game_lines(view, narrator, draft)

    def glimpse_lines(self, events: Sequence[Event], view: View) -> list[str]:
        """What these events let the player see, of which the move list keeps no note."""
        return []

    def bring_up_to_date(self, finished: View, event: Event) -> None:
        """Add to a finished game, which is held in view, what comes out after its end."""
        return

    def result_note(self, finished: View) -> str:
        """Why a finished game has the result that it has, where that is not plain to see."""
        return ""

    def own_answers(self, view: View) -> Sequence[Guessed] | None:
        """What the player's notebook is filled from, or None where there is no notebook."""
        return None

    def gold(self, view: View) -> GoldStanding:
        """The race for gold. It is "open" also where there is none to tell of."""
        return "open"
