"""Results by game, and a chart of the guesses that each Toprench solution took."""

from collections.abc import Sequence
from functools import partial

from toprench.cli.client.past.history import past_matches
from toprench.cli.client.past.statistics import (
    by_feedback,
    results_by_game,
    results_lines,
    solves_lines,
)
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Reader
from toprench.cli.text.charts import PLAIN_BARS, bar_cell
from toprench.peer.analysis import solves
from toprench.peer.store import SavedMatch

Rows = list[list[StyledText]]
_CHART_ROWS = 5
_BAR_PITCH = 4


def show_statistics(shell: Shell, matches: Sequence[SavedMatch]) -> None:
    words = shell.env.words
    heading, *rows = results_lines(results_by_game(past_matches(matches)), words)
    table: Rows = [[(words("review.by-game"), "strong")], [(heading, "quiet")]]
    table += [[(row, "")] for row in rows]
    lines = partial(_lines, table, by_feedback(solves(matches)))
    shell.push(Reader(shell, words("review.statistics"), lines))


def _lines(table: Rows, solved: dict[str, list[int]], s: Surface) -> Rows:
    lines = list(table)
    for feedback, guesses in solved.items():
        lines += [[], [(s.words(f"review.solves.{feedback}"), "strong")], *_chart(s, guesses)]
        lines += [[(line, "")] for line in solves_lines(guesses, s.words)]
    if not solved:
        lines += [[], [(s.words("review.solves.none"), "quiet")]]
    return lines


def _chart(s: Surface, guesses: Sequence[int]) -> Rows:
    """The latest that fit, oldest on the left. The best of all is picked out."""
    shown = guesses[-(s.width // _BAR_PITCH) :]
    styles = ["good" if count == min(guesses) else "chat" for count in shown]
    rows = []
    for row in reversed(range(_CHART_ROWS)):
        cells = [bar_cell(_CHART_ROWS * count / max(shown), row) for count in shown]
        if not s.theme.symbols:
            cells = [cell.strip() and PLAIN_BARS[0] for cell in cells]
        bars = [f"{cell * 2:^{_BAR_PITCH}}" for cell in cells]
        rows.append(list(zip(bars, styles, strict=True)))
    return [*rows, [(f"{count:>{_BAR_PITCH - 1}} ", "quiet") for count in shown]]
