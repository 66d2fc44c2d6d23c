"""Toprench: the ten places being arranged for a secret or a guess, and the notebook's cursor."""

import random
from collections.abc import Callable, Sequence

from toprench.cli.client.play.player_aids import PlayerAids
from toprench.peer.analysis import GoldStanding, Mark, Notebook
from toprench.protocol.games.toprench import PLACES, Guess, Piece, Secret, Toprench
from toprench.protocol.games.view import View

# Marks pieces in the notebook, or unmarks them.
Marker = Callable[[Sequence[Piece], Mark | None], object]

_NEXT_MARK: dict[Mark | None, Mark | None] = {None: "out", "out": "sure", "sure": None}


class Arranger:
    """The secret or guess being arranged, through one game.

    A guess stays on the places after it is sent, as the start of the next. A replay has no `aids`.
    While `noting`, the keys go to the notebook, whose cursor is on the place `cursor` and the
    colour `row`.
    """

    def __init__(self, aids: PlayerAids | None = None, marker: Marker = lambda *_: None) -> None:
        self.places: list[int | None] = [None] * PLACES
        self.cursor = 0
        # Whether a piece has been picked up, and from where.
        self.lifted = False
        self.origin = 0
        self.noting = False
        self.row = 0
        self.hiding = False
        # None until the player says: a secret is then shown only while it is picked by hand.
        self.shows_secret: bool | None = None
        self.by_hand = False
        self.theirs_first = False
        self.scrolled = 0
        self._aids = aids
        self._marker = marker
        self._guesses = 0

    @property
    def notebook(self) -> Notebook:
        return self._aids.notebook if self._aids else Notebook(())

    @property
    def gold(self) -> GoldStanding:
        return self._aids.gold if self._aids else "open"

    def orders_left(self) -> int | None:
        return self._aids.orders_left() if self._aids else None

    def contradictions(self) -> list[int]:
        """The last guess is left alone until it is changed, since it is only a starting point."""
        if self._aids is None or self.is_last_guess:
            return []
        return self._aids.contradictions(self.places)

    @property
    def is_last_guess(self) -> bool:
        return any(answer.guess == tuple(self.places) for answer in self.notebook.answers[-1:])

    def follow(self, view: View) -> None:
        if self.hiding != (view.wants == "secret"):
            self.hiding = not self.hiding
            self.take([None] * PLACES)
            self.cursor = 0
            self.shows_secret = None
            self.by_hand = False
        if isinstance(view.game, Toprench) and view.seat is not None:
            guesses = view.game.guesses[view.seat]
            if len(guesses) != self._guesses:
                self._guesses = len(guesses)
                self.scrolled = 0
                if self.is_empty:
                    self.places = list(guesses[-1].guess)

    @property
    def is_empty(self) -> bool:
        return self.places.count(None) == PLACES

    @property
    def secret_in_sight(self) -> bool:
        if self.shows_secret is None:
            return self.hiding and self.by_hand
        return self.shows_secret

    def toggle_secret(self) -> None:
        self.shows_secret = not self.secret_in_sight

    def toggle_lists(self) -> None:
        self.theirs_first = not self.theirs_first
        self.scrolled = 0

    def scroll(self, by: int) -> None:
        self.scrolled = max(0, self.scrolled + by)

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % PLACES

    def put(self, colour: int) -> None:
        """A colour that is already on another place changes places with the one here."""
        if colour in self.places:
            self._swap(self.places.index(colour))
        self.places[self.cursor] = colour
        self.by_hand = True
        self.lifted = False
        self.step(1)

    def _swap(self, other: int) -> None:
        places = self.places
        places[self.cursor], places[other] = places[other], places[self.cursor]

    def cycle(self, by: int) -> None:
        """Through the colours that are on no other place, and none."""
        here = self.places[self.cursor]
        spare = [None, *(c for c in range(PLACES) if c == here or c not in self.places)]
        self.places[self.cursor] = spare[(spare.index(here) + by) % len(spare)]
        self.by_hand = True

    def lift(self) -> None:
        """Pick up the piece here, or put the lifted one down here and this one where that was."""
        if self.lifted:
            self._swap(self.origin)
        self.lifted = not self.lifted and self.places[self.cursor] is not None
        self.origin = self.cursor

    def click(self, place: int) -> None:
        """A second click on a piece lifts it."""
        again = place == self.cursor
        self.cursor = place
        if again or self.lifted:
            self.lift()

    def remove(self) -> None:
        self.places[self.cursor] = None
        self.lifted = False

    def skip(self) -> None:
        self.remove()
        self.step(1)

    def rub_out(self) -> None:
        if self.places[self.cursor] is None:
            self.step(-1)
        self.remove()

    def clear(self) -> None:
        """Leave only the pieces that the notebook has as sure."""
        self.take(self.notebook.sure())
        self.cursor = self.places.index(None) if None in self.places else 0

    def shuffle(self) -> None:
        """Fill the gaps at random; with none, deal again. A sure piece gets its own place."""
        if None not in self.places:
            self.places = [None] * PLACES
            self.by_hand = False
        for place, colour in enumerate(self.notebook.sure()):
            if self.places[place] is None and colour not in self.places:
                self.places[place] = colour
        spare = [colour for colour in range(PLACES) if colour not in self.places]
        random.SystemRandom().shuffle(spare)
        self.take([spare.pop() if colour is None else colour for colour in self.places])

    def mark(self, mark: Mark) -> None:
        """Give this mark to the piece at the cursor, or take it off again."""
        colour = self.row if self.noting else self.places[self.cursor]
        if colour is not None:
            piece = self.cursor, colour
            self._marker([piece], None if self.notebook.marks.get(piece) == mark else mark)

    def toggle_notebook(self) -> None:
        self.noting = not self.noting
        self.lifted = False
        if (colour := self.places[self.cursor]) is not None:
            self.row = colour

    def go_to_row(self, colour: int) -> None:
        self.row = colour % PLACES

    def cycle_mark(self) -> None:
        """At the notebook's cursor: from no mark to ruled out, to sure, and back to none."""
        piece = self.cursor, self.row
        self._marker([piece], _NEXT_MARK[self.notebook.marks.get(piece)])

    def unmark(self) -> None:
        self._marker([(self.cursor, self.row)], None)

    def click_note(self, piece: Piece) -> None:
        self.cursor, self.row = piece
        self.cycle_mark()

    def use_note(self) -> None:
        """Put the piece at the notebook's cursor in the guess."""
        self.put(self.row)

    def take(self, places: Sequence[int | None]) -> None:
        self.places = list(places)
        self.lifted = False

    def choice(self) -> Guess | Secret:
        """Gaps are filled at random in a secret, and so is a guess with nothing in it."""
        if self.is_empty or (self.hiding and None in self.places):
            self.shuffle()
        self.lifted = False
        if self.hiding:
            return Secret(tuple(colour for colour in self.places if colour is not None))
        return Guess(tuple(self.places))
