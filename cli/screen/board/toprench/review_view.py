"""Parts of a Toprench review drawn: the chart, and one guess in the panel of a replay."""

from collections.abc import Sequence

from toprench.cli.screen.board.toprench.pieces import Pieces
from toprench.cli.screen.ui.page import heading
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.charts import PLAIN_BARS, progress_chart
from toprench.cli.text.figures import write_mean
from toprench.cli.text.review import chance_text
from toprench.peer.analysis import Grade, Performance, ReviewedGuess, performances
from toprench.protocol.games.toprench import PLACES

SEAT_STYLES = ("accent", "chat")
GRADE_STYLES: dict[Grade, str] = {
    "best": "good",
    "good": "",
    "weak": "accent",
    "poor": "bad",
    "missed": "bad",
}


def _has_blocks(s: Surface) -> bool:
    """Without colour, blocks would not tell the seats apart."""
    return s.theme.coloured and s.theme.symbols


def bar_sample(s: Surface, seat: int) -> str:
    return "█" if _has_blocks(s) else PLAIN_BARS[seat]


def draw_chart(s: Surface, seats: Sequence[Performance]) -> int:
    """Gives the number of rows used."""
    rows = progress_chart(seats, s.width, blocks=_has_blocks(s))
    for y, row in enumerate(rows):
        s.runs(0, y, ((text, "quiet" if at is None else SEAT_STYLES[at]) for text, at in row))
    return len(rows)


def draw_guess_panel(s: Surface, reviewed: Sequence[ReviewedGuess], names: Sequence[str]) -> None:
    """The last of these guesses beside the strong bot's, and the chart as far as that."""
    words = s.words
    guess = reviewed[-1]
    seat = guess.guessed.seat
    seats = performances(reviewed)
    name = s.fit(names[seat], s.width - 14)
    title = words("review.panel.title", name=name, number=len(seats[seat].guesses))
    heading(s, 0, title, SEAT_STYLES[seat])
    s.put(0, 1, chance_text(guess, words))
    s.right(1, words(f"review.grade.{guess.grade}") + " ", GRADE_STYLES[guess.grade])
    figures = {
        "review.panel.before": guess.before,
        "review.panel.after": guess.after,
        "review.column.expected": guess.expected,
        "review.panel.bot": guess.best_expected,
    }
    for y, (label, figure) in enumerate(figures.items(), 2):
        s.put(0, y, words(label), "quiet")
        s.right(y, write_mean(figure, words) + " ", "strong")
    pieces = Pieces(s)
    across = PLACES if s.width >= PLACES * pieces.pitch else PLACES // 2
    for place, colour in enumerate(guess.best.places):
        row, column = divmod(place, across)
        pieces.draw(s, column * pieces.pitch, 6 + row, colour)
    draw_chart(s.part(0, 9, s.width, s.height), seats)
