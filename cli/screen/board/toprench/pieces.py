"""Toprench pieces drawn, alone and in the rows of answered guesses."""

from collections.abc import Sequence
from typing import Literal

from toprench.cli.export.palette import RGB, TOPRENCH_COLOURS
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.text.colours import colour_short
from toprench.peer.analysis import Mark
from toprench.protocol.games.events import Guessed
from toprench.protocol.games.toprench import PLACES

# The columns before a row's pieces, for its number, and after them, for its answer.
MARGIN = 4
SCORE = 8
SIGNS: dict[Mark, StyledText] = {"sure": ("✓", "good"), "out": ("✗", "bad")}

# "picked" stands out from "muted". "spent" is ruled out, and "hidden" shows no colour.
Tone = Literal["plain", "picked", "muted", "spent", "hidden"]

_MUTED_INK = "#c6c6c6"


def _muted(colour: RGB) -> RGB:
    red, green, blue = (round(0.3 * part + 28) for part in colour)
    return red, green, blue


_MUTED_COLOURS = tuple(map(_muted, TOPRENCH_COLOURS))


class Pieces:
    """Draws pieces that are `pitch` columns apart, which is one more than their width."""

    def __init__(self, s: Surface, pitch: int = 4) -> None:
        self.pitch = pitch
        self.paints = s.theme.paints(TOPRENCH_COLOURS)
        # Sixteen colours have no darker ones to spare.
        self._muted = s.theme.paints(_MUTED_COLOURS) if s.theme.depth >= 8 else self.paints

    @property
    def row_width(self) -> int:
        return MARGIN + self.pitch * PLACES + SCORE

    def left_of(self, place: int) -> int:
        return MARGIN + place * self.pitch

    def draw(self, s: Surface, x: int, y: int, colour: int | None, tone: Tone = "plain") -> int:
        """Gives the column after the piece."""
        width = self.pitch - 1
        if tone == "hidden":
            return s.put(x, y, "░" * width, "quiet")
        if colour is None:
            return s.put(x, y, "·".center(width), "quiet")
        name = colour_short(colour, s.words).center(width)
        return s.put(x, y, name, self._style(s, colour, tone))

    def draw_thick(self, s: Surface, x: int, y: int, colour: int | None, tone: Tone) -> int:
        """As `draw`, but it reaches half a row up and down where the terminal can show that."""
        end = self.draw(s, x, y, colour, tone)
        if tone == "hidden" or not (s.theme.coloured and s.theme.symbols):
            return end
        if colour is not None:
            fill = self.paints[colour].fill
        elif s.theme.depth > 4:
            fill = s.theme.style("felt").removeprefix("bg:")
            s.put(x, y, "·".center(end - x), f"{s.theme.style('quiet')} bg:{fill}")
        else:
            return end
        s.put(x, y - 1, "▄" * (end - x), f"fg:{fill}")
        s.put(x, y + 1, "▀" * (end - x), f"fg:{fill}")
        return end

    def draw_row(
        self, s: Surface, y: int, places: Sequence[int | None], tone: Tone = "plain"
    ) -> None:
        for place, colour in enumerate(places):
            self.draw(s, self.left_of(place), y, colour, tone)

    def draw_sign(self, s: Surface, y: int, place: int, mark: Mark) -> None:
        """In the gap after a piece."""
        s.put(self.left_of(place + 1) - 1, y, *SIGNS[mark])

    def draw_answer(self, s: Surface, y: int, guessed: Guessed) -> None:
        """The hits and the gold after a row, and each right piece's sign if the answer has that."""
        for place, right in enumerate(guessed.positions or ()):
            if right:
                self.draw_sign(s, y, place, "sure")
        x = s.put(self.left_of(PLACES), y, f"{guessed.hits:2}", "strong")
        if guessed.gold:
            s.put(x + 1, y, s.words("screen_play.column.gold"), "accent")

    def _style(self, s: Surface, colour: int, tone: Tone) -> str:
        if tone == "spent":
            return "spent"
        if tone == "picked":
            return f"{self.paints[colour].label} bold underline"
        if tone == "muted" and s.theme.depth >= 8:
            return f"bg:{self._muted[colour].fill} fg:{_MUTED_INK}"
        return self.paints[colour].label
