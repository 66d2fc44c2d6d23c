"""A review worked out a little after each drawing, so that its pages take keys meanwhile."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Action
from toprench.peer.analysis import Played, ReviewedGuess, Study, better_move, review_guesses
from toprench.protocol.games.tonomi import Move

_SLICE_SECONDS = 0.08


class Reviewer:
    """The review of one record, as far as it has come. A match in play gets none.

    `guesses` has each Toprench game's by its number, and `better` the marked Tonomi moves.
    """

    def __init__(self, shell: Shell, study: Study, on_news: Action = lambda: None) -> None:
        self.study = study
        self.guesses: dict[int, list[ReviewedGuess]] = {}
        self.better: list[tuple[Played, Move]] = []
        self._shell = shell
        self._on_news = on_news
        # The work on each Toprench game, or on all Tonomi moves under None, and its progress.
        self._work: dict[int | None, Iterator[float]] = {}
        self._shares: dict[int | None, float] = {}
        self._is_due = False

    def work_on(self, number: int | None) -> float:
        """Give the share done of a Toprench game, or of the Tonomi moves, and plan some more."""
        if self.study.in_play:
            return 1
        if number not in self._work:
            self._work[number] = self._moves() if number is None else self._game(number)
            self._shares[number] = 0
        if self._shares[number] < 1 and not self._is_due:
            self._is_due = True
            self._shell.after_drawing(partial(self._go_on, number))
        return self._shares[number]

    def is_done(self, number: int | None) -> bool:
        return self._shares.get(number) == 1

    def _go_on(self, number: int | None) -> None:
        self._is_due = False
        end = monotonic() + _SLICE_SECONDS
        self._shares[number] = next(self._work[number], 1)
        while self._shares[number] < 1 and monotonic() < end:
            self._shares[number] = next(self._work[number], 1)
        self._on_news()
        self._shell.redraw()

    def _game(self, number: int) -> Iterator[float]:
        game = self.study.guessing(number)
        assert game is not None
        reviewed = self.guesses.setdefault(number, [])
        for guess in review_guesses(game):
            reviewed.append(guess)
            yield len(reviewed) / sum(map(len, game.guesses))

    def _moves(self) -> Iterator[float]:
        for done, played in enumerate(self.study.played, 1):
            if best := better_move(played):
                self.better.append((played, best))
            yield done / len(self.study.played)
