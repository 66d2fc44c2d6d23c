"""A player's own aids in one match: the notebook, the lessons, and in practice the counts."""

from collections.abc import Sequence
from functools import cached_property

from toprench.cli.client.play.lessons import Tutor
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.errors import Refusal
from toprench.cli.locale import Words
from toprench.cli.text.colours import colour_name
from toprench.cli.text.explain import shown
from toprench.peer.analysis import (
    SUFFIX,
    GoldStanding,
    Mark,
    MarksFile,
    Notebook,
    contradicted,
    orders_left,
)
from toprench.peer.store import Home
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import PLACES, Guess, Piece
from toprench.protocol.games.view import Choice


class PlayerAids:
    """What helps one person to think in one match. It follows the position in view.

    Only in practice does it count orders or find contradictions: against a person, that is the
    game itself.
    """

    def __init__(
        self, match: MatchState, home: Home, words: Words, *, is_person: bool = True
    ) -> None:
        self.match = match
        # A script is taught only where it practises.
        self.tutor = Tutor(
            match, words, lambda: (is_person or self._is_practice) and self._is_first
        )
        self._home = home
        self._words = words
        self._notebook = Notebook(())
        self._counted: tuple[tuple[Guessed, ...], int] | None = None
        self._gold_told: GoldStanding = "open"

    @property
    def has_notebook(self) -> bool:
        return self.match.board.own_answers(self.match.view) is not None

    @property
    def notebook(self) -> Notebook:
        """It is blank where there is none."""
        view = self.match.view
        if (own := self.match.board.own_answers(view)) is None:
            return Notebook(())
        answers = tuple(own)
        marks = self._marks.marks(view.number)
        if (answers, marks) != (self._notebook.answers, self._notebook.marks):
            self._notebook = Notebook(answers, marks)
        return self._notebook

    def mark(self, pieces: Sequence[Piece], mark: Mark | None) -> None:
        """Mark these pieces, or unmark them. Raises `Refusal`, and then marks none."""
        notebook = self.notebook
        for piece in pieces:
            if not notebook.is_answered(piece):
                notebook = notebook.marked(piece, mark)
            elif len(pieces) == 1 or notebook.mark_of(piece) != mark:
                fields = {"colour": colour_name(piece[1], self._words), "place": piece[0] + 1}
                raise Refusal(self._words(f"notebook.known.{notebook.mark_of(piece)}", **fields))
        self._marks.keep(self.match.view.number, notebook.marks)

    def repeated(self, choice: Choice) -> int | None:
        """The number, from 1, of the earlier guess that this choice repeats."""
        made = [Guess(answer.guess) for answer in self.notebook.answers]
        return made.index(choice) + 1 if isinstance(choice, Guess) and choice in made else None

    def orders_left(self) -> int | None:
        """None except in a practice game of Toprench."""
        if not (self._is_practice and self.has_notebook):
            return None
        answers = self.notebook.answers
        if self._counted is None or self._counted[0] != answers:
            self._counted = answers, orders_left(answers)
        return self._counted[1]

    def contradictions(self, places: Sequence[int | None]) -> list[int]:
        """In practice: the numbers, from 1, of the answers that these pieces go against."""
        if not self._is_practice or places.count(None) == PLACES:
            return []
        guess = Guess(tuple(places))
        answers = enumerate(self.notebook.answers, 1)
        return [number for number, answer in answers if contradicted(guess, [answer]) is not None]

    @property
    def gold(self) -> GoldStanding:
        """It is "open" also where there is no race to tell of."""
        match = self.match
        return "open" if match.over else match.board.gold(match.view)

    def take_gold_news(self) -> str:
        """A sentence if the opponent has taken gold since this was last asked."""
        told = self._gold_told
        self._gold_told = self.gold
        if self.gold == told or self.gold not in ("theirs", "sharable"):
            return ""
        return self._words(f"notebook.gold.{self.gold}", name=self.match.named(self.match.others))

    def take_trouble(self) -> str:
        """A sentence if the file of marks has given trouble since this was last asked."""
        trouble = self._marks.take_trouble() if self.has_notebook else None
        if trouble is None:
            return ""
        return self._words(f"notebook.marks.{trouble.kind}", path=shown(trouble.path))

    @property
    def _is_practice(self) -> bool:
        return self.match.status.is_practice

    @cached_property
    def _is_first(self) -> bool:
        """Whether no other match of this game has been played from this home folder."""
        header = self.match.header
        return not any(
            saved.header.game is header.game and saved.header.match_id != header.match_id
            for saved in self._home.matches()[0]
            if saved.notes.seat is not None and not saved.is_empty
        )

    @cached_property
    def _marks(self) -> MarksFile:
        assert self.match.record is not None
        _, notes = self._home.paths(self.match.record.stem)
        return MarksFile(notes.with_suffix(SUFFIX))
