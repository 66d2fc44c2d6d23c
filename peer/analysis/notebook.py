"""The Toprench notebook: a player's own marks, and what a pencil would fill in beside them.

It does no more reasoning than docs/playing.md lists, so that it is the same help to all.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import GOLD, PLACES, Guess, Piece

Mark = Literal["sure", "out"]
# An answer, the player's own mark, or what follows from a piece that the player marked sure.
Basis = Literal["answer", "own", "follows"]


class Jotting(NamedTuple):
    """What the notebook says of a piece, and on what ground."""

    mark: Mark
    basis: Basis


class Notebook:
    """A note for some of the hundred pieces, each of which is a place with a colour.

    An answer overrules the player's mark.
    """

    def __init__(
        self, answers: Sequence[Guessed], marks: Mapping[Piece, Mark] | None = None
    ) -> None:
        self.answers = tuple(answers)
        self.marks = dict(marks or {})
        self.notes: dict[Piece, Jotting] = {}
        for answer in answers:
            for piece in Guess(answer.guess).pieces():
                if (right := told_of(answer, piece)) is not None:
                    self.notes[piece] = Jotting("sure" if right else "out", "answer")
        self._follow("answer")
        for piece, mark in self.marks.items():
            self.notes.setdefault(piece, Jotting(mark, "own"))
        self._follow("follows")

    def mark_of(self, piece: Piece) -> Mark | None:
        note = self.notes.get(piece)
        return note.mark if note else None

    def is_answered(self, piece: Piece) -> bool:
        """Whether the answers settle this piece, so that no mark can change it."""
        return piece in self.notes and self.notes[piece].basis == "answer"

    def sure(self) -> list[int | None]:
        """For each place, the colour that is sure there."""
        colours = dict(piece for piece, note in self.notes.items() if note.mark == "sure")
        return [colours.get(place) for place in range(PLACES)]

    def marked(self, piece: Piece, mark: Mark | None) -> "Notebook":
        """With this mark on a piece, or with none. A sure piece unmarks its sure rivals."""
        marks = {other: kept for other, kept in self.marks.items() if other != piece}
        if mark == "sure":
            rivals = set(_rivals(piece))
            marks = {p: kept for p, kept in marks.items() if kept == "out" or p not in rivals}
        if mark:
            marks[piece] = mark
        return Notebook(self.answers, marks)

    def _follow(self, basis: Basis) -> None:
        """Rule out the rivals of sure pieces, and the rest of a guess whose hits are all sure."""
        sure = {piece for piece, note in self.notes.items() if note.mark == "sure"}
        out = [rival for piece in sure for rival in _rivals(piece)]
        for answer in self.answers:
            pieces = Guess(answer.guess).pieces()
            if len(sure.intersection(pieces)) >= answer.hits:
                out += pieces
        for piece in out:
            self.notes.setdefault(piece, Jotting("out", basis))


def told_of(answer: Guessed, piece: Piece) -> bool | None:
    """Whether a piece of this guess is right, or None if its answer does not say."""
    place, colour = piece
    if answer.positions:
        return answer.positions[place]
    if colour == GOLD:
        return answer.gold
    others = sum(other not in (None, GOLD) for other in answer.guess)
    hits = answer.hits - answer.gold
    return hits > 0 if hits in (0, others) else None


def _rivals(piece: Piece) -> Iterable[Piece]:
    """The other colours on its place, and its colour on the other places."""
    place, colour = piece
    yield from ((place, other) for other in range(PLACES) if other != colour)
    yield from ((other, colour) for other in range(PLACES) if other != place)
