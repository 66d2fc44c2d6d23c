"""What every view of the start page is, and what it may ask of the page around it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, Protocol, TypeVar

import trio

from toprench.cli.client.past.saving import NamedFile
from toprench.cli.client.progress import ShowProgress
from toprench.cli.client.start.plans import Plan
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Refusal
from toprench.cli.export.appearance import Appearance
from toprench.cli.export.palette import DEFAULT_PALETTE, PALETTES, RGB, load_palette
from toprench.cli.locale import Words
from toprench.cli.menu_options import palette_of, shape_of
from toprench.cli.web.server.page import Download

_T = TypeVar("_T")


class Navigator(Protocol):
    """The page, as its views see it."""

    env: Environment

    def open(self, view: "StartView") -> None: ...

    def replace(self, old: "StartView", new: "StartView") -> None:
        """Put one view in the place of another, if that is still in front."""

    def back(self) -> None: ...

    def quit(self) -> None:
        """End the program."""

    def launch(self, plan: Plan, words: Words) -> None:
        """Go to a table, and afterwards come back to the first view."""

    def changed(self) -> None: ...


class StartView:
    """One screenful, in the language of the tab that opened it. static/start draws each `kind`."""

    kind: str
    # Whether `run` is stopped while no tab is on a screen.
    needs_watching = False

    def __init__(self, page: Navigator, words: Words, title: str) -> None:
        self.page = page
        self.env = page.env
        self.words = words
        self.title = title
        # What it shows. The page shows any `problem`, and while `work` goes on, how far that is.
        self.content: dict[str, Any] = {}
        self.problem = ""
        self.work: tuple[str, int] | None = None

    async def run(self) -> None:
        """Runs whenever the view comes to the front, and is cancelled when it leaves."""

    async def obey(self, order: Mapping[str, Any]) -> object:
        raise Refusal(self.words("link.bad-order"))

    async def in_thread(self, label: str, work: Callable[[ShowProgress], _T]) -> _T:
        """Show how far the work is. Once this is cancelled, the work ends at its next progress."""
        token = trio.lowlevel.current_trio_token()
        percent = 0

        def progress(done: float, total: float) -> None:
            nonlocal percent
            trio.from_thread.check_cancelled()
            if total and (now := int(100 * done / total)) != percent:
                percent = now
                self.work = label, percent
                with suppress(trio.RunFinishedError):
                    token.run_sync_soon(self.page.changed)

        self.work = label, percent
        self.page.changed()
        try:
            return await trio.to_thread.run_sync(work, progress, abandon_on_cancel=True)
        finally:
            self.work = None
            self.page.changed()

    def palette(self, colours: int, text: str | None = None) -> Sequence[RGB]:
        """A palette that has too few colours, or has gone, must not keep a view from showing."""
        return _palette(text or palette_of(self.env), colours)

    def appearance(self, colours: int) -> Appearance:
        return Appearance(self.palette(colours), shape_of(self.env), letters=False)


def download(file: NamedFile) -> Download:
    return Download(file.name, file.media_type, file.data)


@cache
def _palette(text: str, colours: int) -> Sequence[RGB]:
    """Picking colours from a photograph is slow."""
    try:
        return load_palette(text, colours, Words("en"))
    except Failure:
        return PALETTES[DEFAULT_PALETTE][:colours]
