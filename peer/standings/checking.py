"""Verifying record files, with a report of how far the work is."""

from collections.abc import Callable, Sequence
from pathlib import Path

from toprench.peer.errors import PeerError, cause_of
from toprench.peer.standings.workers import Workers, workers_for
from toprench.protocol.match.checker import CopyChecker
from toprench.protocol.match.comparison import Comparison, compare
from toprench.protocol.match.verify import Verdict

# Called often, with the bytes that have been checked and the bytes in all.
OnProgress = Callable[[int, int], None]


class Meter:
    """Counts the bytes that have been checked, and reports them."""

    def __init__(self, total: int, report: OnProgress | None) -> None:
        self._total = total
        self._report = report
        self._finished = 0
        self._of_this_file = 0

    def tick(self) -> None:
        if self._report:
            self._report(self._finished + self._of_this_file, self._total)

    def reach(self, position: int) -> None:
        self._of_this_file = position
        self.tick()

    def finish(self, size: int) -> None:
        self._finished += size
        self.reach(0)


def verify_file(path: Path, checker: CopyChecker, meter: Meter) -> Verdict:
    """Raises `OSError`."""
    with path.open("rb") as file:
        if not file.seekable():
            return checker.verify(file)
        return checker.verify(file, lambda *_: meter.reach(file.tell()))


def verify_files(
    paths: Sequence[Path], progress: OnProgress | None = None, *, cores: int | None = None
) -> Comparison:
    """As `verify_copies`, on several cores. Raises `PeerError` for a file that cannot be read."""
    sizes = [_size_of(path) for path in paths]
    meter = Meter(sum(sizes), progress)
    verdicts: dict[int, Verdict] = {}
    with Workers(workers_for(max(sizes), cores), meter.tick) as workers:
        checker = CopyChecker(workers if workers.count else None)
        for number in sorted(range(len(paths)), key=sizes.__getitem__):
            try:
                verdicts[number] = verify_file(paths[number], checker, meter)
            except OSError as error:
                raise _unreadable(paths[number], error) from error
            meter.finish(sizes[number])
    return compare([verdicts[number] for number in range(len(paths))])


def _size_of(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise _unreadable(path, error) from error


def _unreadable(path: Path, error: OSError) -> PeerError:
    return PeerError("cannot-read", path=path, cause=cause_of(error))
