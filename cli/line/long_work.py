"""The bar that line mode shows while a match is being resumed, or caught up with."""

from toprench.cli.locale import Words
from toprench.cli.progress import ProgressBar
from toprench.peer import updates as u
from toprench.protocol.games.events import Proved


class LongWork:
    """Give it each update before anything is printed, and it keeps its bar out of the way."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._bar: ProgressBar | None = None
        self._what = ""

    def follow(self, update: u.Update) -> None:
        if isinstance(update, u.Progress) and update.done < update.total:
            if self._bar is None or update.what != self._what:
                self.end()
                self._bar = ProgressBar(self._words(f"table.progress.{update.what}"))
                self._what = update.what
            self._bar.show(update.done, update.total)
        elif isinstance(update, u.Progress | u.Opened):
            self.end()
        elif self._bar and not _is_silent(update):
            self._bar.clear()

    def end(self) -> None:
        if self._bar:
            self._bar.clear()
        self._bar = None


def _is_silent(update: u.Update) -> bool:
    if isinstance(update, u.Changed):
        return all(isinstance(event, Proved) for event in update.events)
    return isinstance(update, u.Working | u.Waiting | u.StatusChanged)
