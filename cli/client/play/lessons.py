"""The rules of a game, taught a few lines at a time as they come up in a player's first game."""

from collections.abc import Callable

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.protocol.games.view import View


class Tutor:
    """Gives at most one lesson for each of the player's choices, and each lesson once."""

    def __init__(self, match: MatchState, words: Words, teaches: Callable[[], bool]) -> None:
        self._match = match
        self._words = words
        self._teaches = teaches
        self._resumed = False
        self._taught: set[str] = set()
        self._current: str | None = None

    @property
    def lesson(self) -> str:
        """The lesson for the latest choice. It stays until the next, or the end of the game."""
        view = self._match.view
        ended = view.number > 0 or self._match.over or (view.game and view.game.result)
        return self._words(f"lessons.{self._current}") if self._current and not ended else ""

    def pick_up(self) -> None:
        """Note that the match was resumed. What is due at once then goes without saying."""
        self._resumed = True

    def follow(self, asked: View) -> None:
        """Take the view in which a new choice is wanted."""
        due = list(self._match.board.lessons(asked)) if self._teaches() else []
        if self._resumed:
            self._resumed = False
            self._taught.update(due)
        self._current = next((name for name in due if name not in self._taught), None)
        if self._current:
            self._taught.add(self._current)
