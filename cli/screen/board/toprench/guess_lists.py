"""One seat's answered Toprench guesses drawn as a list, under the secret that they seek."""

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.toprench.arranger import Arranger
from toprench.cli.screen.board.toprench.pieces import MARGIN, Pieces, Tone
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.notebook import orders_left_text
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import PLACES, Toprench

_NAME_WIDTH = 18
# A list with fewer rows gives none to a covered secret while it has guesses out of sight.
_ROOMY = 5


class GuessList:
    """One drawing of a seat's guesses. While `playing`, one's own follow the notebook."""

    def __init__(
        self, state: MatchState, arranger: Arranger, pieces: Pieces, seat: int, *, playing: bool
    ) -> None:
        assert isinstance(state.view.game, Toprench)
        self._state = state
        self._game = state.view.game
        self._arranger = arranger
        self._pieces = pieces
        self._seat = seat
        self._playing = playing
        self._own = seat == state.seat
        self._guesses = self._game.guesses[seat]

    def draw(self, s: Surface, *, scrolls: bool) -> None:
        arranger = self._arranger
        guesses = list(enumerate(self._guesses, 1))
        top = 1 + self._draw_secret(s)
        room = s.height - top
        if scrolls:
            arranger.scrolled = max(0, min(arranger.scrolled, len(guesses) - room))
        end = len(guesses) - arranger.scrolled if scrolls else len(guesses)
        first = max(0, end - room)
        self._draw_heading(s, above=first, below=len(guesses) - end)
        against = arranger.contradictions() if self._own and self._playing else []
        for y, (number, guessed) in enumerate(guesses[first:end], top):
            s.put(0, y, f"{number:3}", "bad" if number in against else "quiet")
            if number in against:
                s.put(3, y, "!", "bad")
            self._draw_guess(s, y, guessed)
        if self._own and self._playing and not guesses:
            how = s.part(MARGIN, 1, s.width - MARGIN - 2, room)
            how.prose(0, s.words("screen_play.guess-how"), "quiet")

    def _draw_heading(self, s: Surface, *, above: int, below: int) -> None:
        title = "screen_play.your-guesses" if self._own else "play.board.guesses"
        name = s.fit(self._state.names[self._seat], _NAME_WIDTH)
        heading(s, 0, s.words(title, name=name), "strong")
        notes = [f"{arrow}{count}" for arrow, count in (("↑", above), ("↓", below)) if count]
        left = self._arranger.orders_left() if self._own and self._playing else None
        if left is not None:
            notes.append(orders_left_text(left, s.words))
        if notes:
            s.right(0, f" {'  '.join(notes)} ", "quiet" if left is None else "chat")

    def _draw_secret(self, s: Surface) -> int:
        """Gives the number of rows used."""
        pieces = self._pieces
        arranger = self._arranger
        secret = self._game.revealed.get(self._game.after(self._seat))
        if secret is None and self._own:
            return 0
        if secret is None and arranger.secret_in_sight:
            secret = self._state.view.secret
        if secret:
            pieces.draw_row(s, 1, secret.order)
            s.put(pieces.left_of(PLACES) + 1, 1, s.words("screen_play.secret"), "accent")
        elif s.height < _ROOMY and len(self._guesses) > s.height - 2:
            return 0
        else:
            pieces.draw_row(s, 1, [None] * PLACES, "hidden")
            if self._state.view.secret:
                cover = s.part(MARGIN, 1, PLACES * pieces.pitch - 1, 1)
                cover.centre(0, f" {s.words('screen_play.covered')} ", "quiet")
                cover.clickable(arranger.toggle_secret)
        has_spare_row = s.height > max(8, len(self._guesses) + 2)
        return 2 if has_spare_row else 1

    def _draw_guess(self, s: Surface, y: int, guessed: Guessed) -> None:
        pieces = self._pieces
        if self._own and self._playing:
            for place, colour in enumerate(guessed.guess):
                self._draw_own_piece(s, y, place, colour)
        else:
            pieces.draw_row(s, y, guessed.guess, "muted" if self._playing else "plain")
        pieces.draw_answer(s, y, guessed)

    def _draw_own_piece(self, s: Surface, y: int, place: int, colour: int | None) -> None:
        arranger = self._arranger
        mark = None if colour is None else arranger.notebook.mark_of((place, colour))
        tone: Tone
        if mark == "out":
            tone = "spent"
        elif arranger.is_empty:
            tone = "plain"
        else:
            tone = "picked" if arranger.places[place] == colour else "muted"
        self._pieces.draw(s, self._pieces.left_of(place), y, colour, tone)
        if mark == "sure":
            self._pieces.draw_sign(s, y, place, mark)
