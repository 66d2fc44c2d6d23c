"""The bar that long work shows on a terminal."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING, BinaryIO, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 1.0
_WIDEST = 64
# A terminal echoes Ctrl-C after the bar, and that is wiped with it.
_ECHO = "  "


class ProgressBar:
    """One line on stderr, which appears after a second of work and is wiped when the work ends.

    Use it in a `with`, or call `clear` before printing anything else. Where stderr is no
    terminal it writes nothing.
    """

    def __init__(self, label: str) -> None:
        self._label = label
        self._wanted = sys.stderr.isatty()
        self._quiet_until = monotonic() + _QUIET_SECONDS
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def show(self, done: float, total: float) -> None:
        """Say how far the work is. It is cheap enough to call at every step."""
        if not self._wanted or total <= 0 or monotonic() < self._quiet_until:
            return
        share = min(done / total, 1)
        if self._bar is None:
            self._bar = _new_bar(self._label, share)
        self._bar.update(share - self._bar.n)

    def reading(self, file: BinaryIO) -> Callable[..., None]:
        """A callback, such as a watcher for `verify`, that shows how much of a file is read."""
        if not file.seekable():
            return lambda *_: None
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return lambda *_: self.show(file.tell(), size)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.display(f"{self._bar}{_ECHO}")
            self._bar.close()
        self._bar = None


def _new_bar(label: str, share: float) -> "tqdm[NoReturn]":
    # Imported late, since most work ends before a bar is due.
    from threading import RLock

    from tqdm import tqdm

    # By default it would start a thread, and make a lock that processes can share.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    return tqdm(
        desc=label,
        total=1,
        initial=share,
        bar_format="{percentage:3.0f}% {desc} [{bar}] {remaining}",
        ascii=" #",
        miniters=0,
        leave=False,
        # A line that wraps could not be drawn over.
        ncols=min(_WIDEST, _columns() - len(_ECHO) - 1),
        # Left to itself, it hides on a terminal that does not know its size.
        nrows=2,
    )


def _columns() -> int:
    with suppress(OSError, ValueError):
        return os.get_terminal_size(sys.stderr.fileno()).columns or _WIDEST
    return _WIDEST
