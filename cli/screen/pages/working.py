"""Long work in a thread, behind a dialog that shows how far it is and can be dismissed."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.progress import ShowProgress
from toprench.cli.errors import Failure
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.shell import NEWS_SECONDS, Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.explain import problem_failure
from toprench.cli.text.figures import write_share
from toprench.peer.errors import PeerError

# It is told how much is done, and of how much.


def in_background(
    shell: Shell, text: str, work: Callable[[ShowProgress], Callable[[], Page]]
) -> None:
    """`work` runs in a thread, and gives the way to make the page that takes the dialog's place.

    Its `Failure` or `PeerError` is shown.
    """
    _Working(shell, text, work).begin()


class _Dismissed(Exception):
    """The player has stopped waiting."""


class _Working(Dialog):
    def __init__(
        self, shell: Shell, text: str, work: Callable[[ShowProgress], Callable[[], Page]]
    ) -> None:
        super().__init__(shell, text)
        self._label = text
        self._work = work
        self._share = 0.0

    def begin(self) -> None:
        self.shell.push(self)
        self.shell.after_drawing(partial(self.shell.spawn, self._run))
        self.shell.call_later(NEWS_SECONDS, self._show_progress)

    def _show_progress(self) -> None:
        if self in self.shell.pages:
            self._text = f"{self._label} {write_share(self._share)}"
            self.shell.call_later(NEWS_SECONDS, self._show_progress)

    def _progress(self, done: float, total: float) -> None:
        if self not in self.shell.pages:
            raise _Dismissed
        self._share = done / total if total else 0

    async def _run(self) -> None:
        import trio

        try:
            make = await trio.to_thread.run_sync(self._work, self._progress, abandon_on_cancel=True)
        except _Dismissed:
            return
        except (Failure, PeerError) as error:
            failure = error if isinstance(error, Failure) else problem_failure(error, self.words)
            make = partial(Dialog, self.shell, failure.message, grave=True)
        self.shell.remove(self, make())
