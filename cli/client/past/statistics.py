"""Simple statistics of past matches, as line mode and the menu both show them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean

from toprench.cli.client.past.history import PastMatch, played_series
from toprench.cli.locale import Words, game_title
from toprench.cli.text.figures import write_number
from toprench.peer.analysis import Solve

COLUMNS = ("played", "won", "drawn", "lost", "unfinished")
# How many of the latest solutions are set against those before.
_RECENT = 5
_TITLE_WIDTH = 14
_COLUMN_WIDTH = 12


def results_by_game(matches: Sequence[PastMatch]) -> dict[str, Counter[str]]:
    """For each game that was played here, a count for each of `COLUMNS`, the most played first."""
    found: dict[str, Counter[str]] = {}
    for _, match in played_series(matches):
        found.setdefault(match.saved.header.game.name, Counter()).update(("played", match.overall))
    return dict(sorted(found.items(), key=lambda pair: -pair[1]["played"]))


def results_lines(results: Mapping[str, Counter[str]], words: Words) -> list[str]:
    """A table, with its heading first."""
    rows = [("", [words(f"review.column.{column}") for column in COLUMNS])]
    for game, counts in results.items():
        rows.append((game_title(game, words), [str(counts[column]) for column in COLUMNS]))
    return [
        f"{title:{_TITLE_WIDTH}}" + "".join(f"{cell:>{_COLUMN_WIDTH}}" for cell in cells)
        for title, cells in rows
    ]


def by_feedback(solves: Sequence[Solve]) -> dict[str, list[int]]:
    """The guesses of each solution. Answers by position take far fewer, so they stand apart."""
    found: dict[str, list[int]] = {}
    for solve in solves:
        found.setdefault(solve.feedback, []).append(solve.guesses)
    return dict(sorted(found.items()))


def solves_lines(guesses: Sequence[int], words: Words) -> list[str]:
    """The mean and the best, and with enough solutions, whether they are getting quicker."""

    def mean(some: Sequence[int]) -> str:
        return write_number(fmean(some), words, 1)

    figures = {"count": len(guesses), "mean": mean(guesses), "best": min(guesses)}
    lines = [words("review.solves.summary", **figures)]
    if len(guesses) > _RECENT + 1:
        means = {"late": mean(guesses[-_RECENT:]), "early": mean(guesses[:-_RECENT])}
        lines.append(words("review.solves.trend", count=_RECENT, **means))
    return lines
