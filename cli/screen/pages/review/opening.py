"""Opening a record from a page, for its replay or its review."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from toprench.cli.client.past.opened_record import study_of
from toprench.cli.screen.pages.review.replay_page import ReplayPage
from toprench.cli.screen.pages.review.review_page import ReviewPage
from toprench.cli.screen.pages.review.reviewer import Reviewer
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import NEWS_SECONDS, Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.explain import problem_failure
from toprench.cli.text.figures import write_share
from toprench.cli.text.verdicts import open_record, verdict_lines
from toprench.peer.analysis import Study
from toprench.peer.errors import PeerError


def open_replay(shell: Shell, record: Path) -> None:
    _Opening(shell, record, partial(ReplayPage, shell)).begin()


def open_review(shell: Shell, record: Path) -> None:
    _Opening(shell, record, partial(_review_page, shell)).begin()


def _review_page(shell: Shell, study: Study) -> Page:
    """Toprench has a page of its own. A Tonomi review is the replay, from its first mark."""
    if study.in_play:
        return Dialog(shell, shell.env.words("review.in-play"))
    if study.games and (last := study.guessing(study.games - 1)):
        # The last game may only just have begun.
        number = study.games - 1 if any(last.guesses) else max(0, study.games - 2)
        return ReviewPage(shell, Reviewer(shell, study), number)
    return ReplayPage(shell, study, from_first_mark=True)


class _Dismissed(Exception):
    """The player has stopped waiting."""


class _Opening(Dialog):
    """The dialog that stands while a record is checked, and then gives way to a page."""

    def __init__(self, shell: Shell, record: Path, make_page: Callable[[Study], Page]) -> None:
        super().__init__(shell, shell.env.words("screen.checking-record"))
        self._record = record
        self._make_page = make_page
        self._share = 0.0

    def begin(self) -> None:
        self.shell.push(self)
        self.shell.after_drawing(partial(self.shell.spawn, self._open))
        self.shell.call_later(NEWS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        if self in self.shell.pages:
            self._text = f"{self.words('screen.checking-record')} {write_share(self._share)}"
            self.shell.call_later(NEWS_SECONDS, self._show_progress)

    async def _open(self) -> None:
        import trio

        page: Page
        try:
            study = await trio.to_thread.run_sync(self._read, abandon_on_cancel=True)
        except _Dismissed:
            return
        except PeerError as error:
            page = Dialog(self.shell, problem_failure(error, self.words).message, grave=True)
        else:
            verdict = study.replay.verdict
            if verdict.referee and study.replay.moments:
                page = self._make_page(study)
            else:
                page = Dialog(self.shell, " ".join(verdict_lines(verdict, self.words)))
        self.shell.remove(self, page)

    def _read(self) -> Study:
        with open_record(self._record) as file:
            size = self._record.stat().st_size

            def watch(*_: object) -> None:
                if self not in self.shell.pages:
                    raise _Dismissed
                self._share = file.tell() / size

            return study_of(self.shell.env.known_home, self._record, file, watch)
