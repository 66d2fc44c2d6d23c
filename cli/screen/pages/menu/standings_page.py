"""The standings of the matches in the home folder."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.past.own_standings import OwnStandings, own_standings
from toprench.cli.client.progress import ShowProgress
from toprench.cli.screen.pages.working import in_background
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import StyledText, Surface
from toprench.cli.screen.ui.widgets import Reader


def show_standings(shell: Shell) -> None:
    words = shell.env.words

    def count(progress: ShowProgress) -> Callable[[], Page]:
        standings = own_standings(shell.env.home, words, progress)
        return partial(Reader, shell, words("play.menu.standings"), partial(_lines, standings))

    in_background(shell, words("standings.working"), count)


def _lines(standings: OwnStandings, s: Surface) -> list[list[StyledText]]:
    widths = [len(title) + 1 for title in standings.heading[1:]]
    room = s.width - sum(widths)

    def line(row: list[str], style: str) -> list[StyledText]:
        name = s.fit(row[0], room)
        counts = "".join(cell.rjust(width) for cell, width in zip(row[1:], widths, strict=True))
        return [(name + " " * (room - s.measure(name)) + counts, style)]

    lines = [line(row, "") for row in standings.rows]
    if lines:
        lines = [line(standings.heading, "quiet"), *lines, []]
    return lines + [[(text, "quiet")] for note in standings.notes for text in s.wrap(note, s.width)]
