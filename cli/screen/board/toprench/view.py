"""Toprench drawn: both players' guesses, and the line or circle of places being arranged."""

import math
from collections.abc import Sequence
from functools import partial

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.toprench.arranger import Arranger
from toprench.cli.screen.board.toprench.guess_lists import GuessList
from toprench.cli.screen.board.toprench.pieces import SIGNS, Pieces, Tone
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.colours import colour_name
from toprench.cli.text.notebook import contradiction_text
from toprench.peer.analysis import Mark
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import PLACES, Toprench

_WIDE_PITCH = 6
_LINE_ROWS = 5
# The least that a list has: its heading, and its latest guess.
_LEAST_ROWS = 2
_HOW_TO_GUESS_ROWS = 4
# A colour's key and its name, and how many stand in a column.
_KEY_WIDTH = 13
_KEYS_DOWN = 5


class ToprenchView:
    """One drawing of the board."""

    def __init__(self, s: Surface, state: MatchState, arranger: Arranger, shape: str) -> None:
        assert isinstance(state.view.game, Toprench)
        self._state = state
        self._game = state.view.game
        self._arranger = arranger
        self._circle = shape == "circle"
        wide = Pieces(s, _WIDE_PITCH)
        self._pieces = wide if wide.row_width <= s.width else Pieces(s)
        width = self._pieces.row_width
        s = s.part(0, 0, s.width, s.height, "raised")
        self._s = s.part((s.width - width + 1) // 2, 0, width, s.height)
        self._tall = s.height >= 28
        self._playing = state.seat is not None and not self._game.result and not state.over

    def draw(self) -> None:
        s = self._s
        below = 0
        if self._circle:
            below = 16 if self._tall else 10
        elif self._playing:
            below = _LINE_ROWS
        if self._playing and self._arranger.hiding:
            self._draw_hiding(below)
            return
        self._draw_lists(s.part(0, 0, s.width, s.height - below))
        if below:
            self._draw_board(s.part(0, s.height - below, s.width, below))

    def _draw_hiding(self, board_rows: int) -> None:
        s = self._s
        name = s.fit(self._state.named(self._state.others), 18)
        keys_rows = 0 if self._circle else _KEYS_DOWN + 1
        top = max(0, (s.height - board_rows - keys_rows - 5) // 2)
        s.centre(top, s.words("screen_play.hide-title"), "accent")
        s.prose(top + 2, s.words("screen_play.hide-how", name=name), centred=True)
        self._draw_board(s.part(0, top + 5, s.width, board_rows))
        if keys_rows:
            left = s.width // 2 - _KEY_WIDTH
            self._draw_keys(s.part(left, top + 6 + board_rows, 2 * _KEY_WIDTH, _KEYS_DOWN))

    def _draw_lists(self, s: Surface) -> None:
        """The opponent's above one's own, whose last guess stays next to the one being made."""
        seat = self._state.seat or 0
        theirs_first = self._arranger.theirs_first
        gap = int(self._tall)
        least = _LEAST_ROWS + 4 * gap
        if not self._playing:
            theirs = s.height - least - 1 if theirs_first else s.height // 2
        elif theirs_first:
            theirs = s.height - least
        else:
            own = len(self._game.guesses[seat]) or _HOW_TO_GUESS_ROWS
            theirs = max(least, s.height - own - 1)
        self._list(1 - seat).draw(s.part(0, 0, s.width, theirs - gap), scrolls=theirs_first)
        self._list(seat).draw(s.part(0, theirs, s.width, s.height), scrolls=not theirs_first)

    def _list(self, seat: int) -> GuessList:
        return GuessList(self._state, self._arranger, self._pieces, seat, playing=self._playing)

    def _draw_board(self, s: Surface) -> None:
        guessing = self._playing and not self._arranger.hiding
        heading(s, 0, s.words("screen_play.next-guess") if guessing else "", "strong")
        if guessing:
            self._draw_warning(s)
        if self._circle:
            self._draw_ring(s.part(0, 1, s.width, s.height - 1))
        else:
            self._draw_line(s.part(0, 1, s.width, s.height - 1))

    def _draw_warning(self, s: Surface) -> None:
        """In practice, whether the guess agrees with the answers."""
        arranger = self._arranger
        if arranger.is_last_guess:
            return
        if against := arranger.contradictions():
            s.right(0, f" {s.fit(contradiction_text(against, s.words), s.width - 18)} ", "bad")
        elif arranger.orders_left() and arranger.notebook.answers and None not in arranger.places:
            s.right(0, f" {s.words('notebook.fits')} ", "good")

    def _draw_line(self, s: Surface) -> None:
        arranger = self._arranger
        width = self._pieces.pitch - 1
        for place, colour in enumerate(arranger.places):
            x = self._pieces.left_of(place)
            s.put(x, 0, str(place + 1).center(width), self._number_style(place))
            self._draw_place(s, x, 2, place, colour, thick=True)
            if mark := self._mark(place, colour):
                sign, style = SIGNS[mark]
                s.put(x, 3, sign.center(width), f"{s.theme.style(style)} reverse")
            s.part(x, 0, width, 4).clickable(partial(arranger.click, place))

    def _number_style(self, place: int) -> str:
        return "chosen" if self._playing and place == self._arranger.cursor else "quiet"

    def _mark(self, place: int, colour: int | None) -> Mark | None:
        if colour is None or not self._playing:
            return None
        return self._arranger.notebook.mark_of((place, colour))

    def _draw_place(
        self, s: Surface, x: int, y: int, place: int, colour: int | None, *, thick: bool
    ) -> None:
        arranger = self._arranger
        covered = arranger.hiding and colour is not None and not arranger.secret_in_sight
        tone: Tone = "hidden" if covered else "plain"
        draw = self._pieces.draw_thick if thick else self._pieces.draw
        end = draw(s, x, y, colour, tone)
        if self._playing and arranger.lifted and place == arranger.origin:
            s.put(x - 1, y, "(", "strong")
            s.put(end, y, ")", "strong")
        elif self._playing and place == arranger.cursor:
            s.put(x - 1, y, "[", "accent")
            s.put(end, y, "]", "accent")

    def _draw_ring(self, s: Surface) -> None:
        """Places run clockwise from the top, with the last answer in the middle."""
        arranger = self._arranger
        width = self._pieces.pitch - 1
        guesses = self._last_guesses()
        places = arranger.places if self._playing or not guesses else guesses[-1].guess
        thick = s.height > 9
        down = s.height // 2 - thick
        across = down * 5 // 2 + width // 2 + 1
        # While guessing, the colours' keys are in the notebook.
        has_keys = self._playing and arranger.hiding
        middle = across + 4 if has_keys else s.width // 2
        for place, colour in enumerate(places):
            angle = math.tau * place / PLACES
            x = middle + round(across * math.sin(angle)) - width // 2
            y = thick + down - round(down * math.cos(angle))
            self._draw_place(s, x, y, place, colour, thick=thick)
            number = str(place + 1)
            on_left = place > PLACES // 2
            outside = x - 1 - len(number) if on_left else x + width + 1
            s.put(outside, y, number, self._number_style(place))
            if mark := self._mark(place, colour):
                s.put(x + width + 1 if on_left else x - 2, y, *SIGNS[mark])
            if self._playing:
                s.part(x - 1, y, width + 2, 1).clickable(partial(arranger.click, place))
        score = s.part(middle - 6, thick + down - 1, 13, 3, "felt")
        if not guesses:
            score.centre(1, "?", "quiet")
        else:
            score.centre(1, s.words("events.hits", count=guesses[-1].hits), "strong")
            score.centre(2, s.words("play.board.gold") if guesses[-1].gold else "", "accent")
        if has_keys:
            self._draw_keys(s.part(2 * middle + 1, thick + down - 2, s.width, _KEYS_DOWN))

    def _last_guesses(self) -> Sequence[Guessed]:
        """The player's own; in a replay, those of whoever guessed last."""
        seat = self._state.seat
        return self._game.guesses[1 - self._game.turn if seat is None else seat]

    def _draw_keys(self, s: Surface) -> None:
        """Each colour after its key, in columns, so that no key stands under a place's number."""
        arranger = self._arranger
        pitch = min(s.width // 2, _KEY_WIDTH)
        for colour in range(PLACES):
            column, y = divmod(colour, _KEYS_DOWN)
            x = column * pitch
            s.put(x, y, str(colour), "quiet" if colour in arranger.places else "accent")
            if pitch == _KEY_WIDTH:
                name = f" {colour_name(colour, s.words):8}"
                s.put(x + 2, y, name, self._pieces.paints[colour].label)
            else:
                self._pieces.draw(s, x + 2, y, colour)
            s.part(x, y, pitch, 1).clickable(partial(arranger.put, colour))
