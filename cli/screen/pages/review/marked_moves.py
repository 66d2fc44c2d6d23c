"""The Tonomi moves of a replay at which the strong bot would clearly have played otherwise."""

from collections.abc import Sequence
from typing import NamedTuple

from toprench.cli.locale import Words
from toprench.cli.screen.pages.review.reviewer import Reviewer
from toprench.cli.text.figures import write_share
from toprench.peer.analysis import Played
from toprench.protocol.games.tonomi import Move
from toprench.protocol.match.replay import Moment


class MarkedMove(NamedTuple):
    """A move that was played, and the one that the strong bot prefers."""

    played: Played
    best: Move


class MarkedMoves:
    """Those that a reviewer has found so far, each at the moment in which it was chosen."""

    def __init__(self, reviewer: Reviewer, moments: Sequence[Moment]) -> None:
        self._reviewer = reviewer
        self._moments = moments

    def by_moment(self) -> dict[int, MarkedMove]:
        found = (MarkedMove(*pair) for pair in self._reviewer.better)
        return {marked.played.moment_in(self._moments): marked for marked in found}

    def nearest(self, moment: int, way: int) -> int:
        """The next mark forward (1) or back (-1), going round the end; or else this moment."""
        others = [mark for mark in self.by_moment() if mark != moment]
        count = len(self._moments)
        return min(others, key=lambda mark: (mark - moment) * way % count, default=moment)

    def status(self, words: Words) -> str:
        """How far the review has come, or how many it has marked. Asking keeps it going."""
        share = self._reviewer.work_on(None)
        if share < 1:
            return f"{words('review.progress')} {write_share(share)}"
        count = len(self._reviewer.better)
        return words("review.marks" if count else "review.no-marks", count=count)
