"""What a seat has signed, kept again in the user's cache folder, which backups leave out.

A home folder that is restored from a backup has lost the end of its journal too (SYNC-4).

signed/ID-SEAT.signed   a second journal, while the match is open
signed/ID-SEAT.closed   the mark that takes its place when the match is closed

A cache that cannot be used stops nothing.
"""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.checked import Format
from toprench.peer.store.files import patiently
from toprench.peer.store.journal import Journal
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import Item

# The environment variable that names another folder for the copies.
VARIABLE = "TOPRENCH_CACHE"


@dataclass(frozen=True)
class ClosingMark:
    """A seat has closed a match, and signs no new entry or seal in it."""

    # The id, in hex, of the continuation that the seat has entered.
    continued_by: str | None = None
    # Whether the seat won or drew, and so must not resign.
    has_result: bool = False


_MARK = Format(ClosingMark)


class SecondCopy:
    """The second journal of one seat, which holds what its bots have signed too."""

    def __init__(self, header: Header, seat: int, seats: Collection[int]) -> None:
        self._journal = Journal(_path(header.match_id, seat, ".signed"), header, seats)

    def items(self, checked: Collection[Item]) -> list[Item] | None:
        """None if there is no copy to be read. Raises `PeerError` for one of a later format."""
        try:
            return self._journal.items(checked) if os.path.isfile(self._journal.path) else None
        except PeerError as error:
            if error.problem == "newer-format":
                raise
            return None

    def hold(self, items: Iterable[Item]) -> None:
        with suppress(PeerError):
            self._journal.hold(items)

    def add(self, item: Item) -> None:
        # A file that began here would lack the earlier items, and nobody would be told.
        if os.path.isfile(self._journal.path):
            with suppress(PeerError):
                self._journal.add(item, synced=True)

    def delete(self) -> None:
        _delete(self._journal.path)


def read_mark(match_id: bytes, seat: int) -> ClosingMark | None:
    """None if this seat has not closed the match. A mark that cannot be read still closes it."""
    path = _path(match_id, seat, ".closed")
    if not os.path.isfile(path):
        return None
    try:
        return _MARK.read(path)
    except PeerError as error:
        if error.problem == "newer-format":
            raise
        return ClosingMark()


def shrink_to_mark(match_id: bytes, seat: int, mark: ClosingMark) -> None:
    """Replace the second journal by a mark. What an earlier mark says is kept."""
    with suppress(PeerError):
        earlier = read_mark(match_id, seat)
        if earlier:
            continued_by = earlier.continued_by or mark.continued_by
            mark = ClosingMark(continued_by, earlier.has_result or mark.has_result)
        if mark != earlier:
            _MARK.write(_path(match_id, seat, ".closed"), mark)
        _delete(_path(match_id, seat, ".signed"))


@contextmanager
def scratch_cache() -> Iterator[None]:
    """For throw-away matches: this process and those that it starts use a temporary cache."""
    from tempfile import TemporaryDirectory

    before = os.environ.get(VARIABLE)
    with TemporaryDirectory(prefix="toprench-cache-", ignore_cleanup_errors=True) as folder:
        os.environ[VARIABLE] = folder
        try:
            yield
        finally:
            if before is None:
                del os.environ[VARIABLE]
            else:
                os.environ[VARIABLE] = before


def _path(match_id: bytes, seat: int, suffix: str) -> Path:
    return _cache() / "signed" / f"{match_id.hex()}-{seat}{suffix}"


def _cache() -> Path:
    if given := os.environ.get(VARIABLE):
        return Path(given).absolute()
    import platformdirs

    with suppress(RuntimeError, KeyError, OSError):
        cache = platformdirs.user_cache_path("toprench", appauthor=False)
        if cache.is_absolute():
            return cache
    # This user has no home folder. Nothing can be made below a device.
    return Path(os.devnull)


def _delete(path: Path) -> None:
    with suppress(OSError):
        patiently(path.unlink)
