"""The statistics that `matches` prints."""

from collections.abc import Sequence

from toprench.cli.client.past.history import PastMatch
from toprench.cli.client.past.statistics import (
    COLUMNS,
    by_feedback,
    results_by_game,
    results_lines,
    solves_lines,
)
from toprench.cli.environment import Environment
from toprench.peer.analysis import solves

_LISTED_SOLVES = 16


def tell_statistics(env: Environment, matches: Sequence[PastMatch]) -> None:
    """As one event, or as lines that end with a blank one."""
    words = env.words
    results = results_by_game(matches)
    if not results:
        return
    solved = solves(match.saved for match in matches)
    env.emit(
        "statistics",
        games={game: {name: counts[name] for name in COLUMNS} for game, counts in results.items()},
        solves=[
            {"date": when.date(), "guesses": guesses, "feedback": feedback}
            for when, guesses, feedback in solved
        ],
    )
    lines = [*results_lines(results, words), ""]
    for feedback, guesses in by_feedback(solved).items():
        latest = " ".join(map(str, guesses[-_LISTED_SOLVES:]))
        details = [words("review.solves.latest", list=latest), *solves_lines(guesses, words)]
        lines += [words(f"review.solves.{feedback}"), *(f"  {line}" for line in details), ""]
    env.say("\n".join(lines))
