"""Opening a record from a page, for its replay or its review."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from toprench.cli.client.past.opened_record import read_record
from toprench.cli.client.progress import ShowProgress
from toprench.cli.screen.pages.review.replay_page import ReplayPage
from toprench.cli.screen.pages.review.review_page import ReviewPage
from toprench.cli.screen.pages.review.reviewer import Reviewer
from toprench.cli.screen.pages.working import in_background
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.verdicts import verdict_lines
from toprench.peer.analysis import Study


def open_replay(shell: Shell, record: Path) -> None:
    _open(shell, record, partial(ReplayPage, shell))


def open_review(shell: Shell, record: Path) -> None:
    _open(shell, record, partial(_review_page, shell))


def _review_page(shell: Shell, study: Study) -> Page:
    """Toprench has a page of its own. A Tonomi review is the replay, from its first mark."""
    if study.in_play:
        return Dialog(shell, shell.env.words("review.in-play"))
    if study.games and (last := study.guessing(study.games - 1)):
        # The last game may only just have begun.
        number = study.games - 1 if any(last.guesses) else max(0, study.games - 2)
        return ReviewPage(shell, Reviewer(shell, study), number)
    return ReplayPage(shell, study, from_first_mark=True)


def _open(shell: Shell, record: Path, make_page: Callable[[Study], Page]) -> None:
    words = shell.env.words

    def read(progress: ShowProgress) -> Callable[[], Page]:
        study = read_record(shell.env.known_home, record, progress)
        verdict = study.replay.verdict
        if verdict.referee and study.replay.moments:
            return partial(make_page, study)
        return partial(Dialog, shell, " ".join(verdict_lines(verdict, words)))

    in_background(shell, words("screen.checking-record"), read)
