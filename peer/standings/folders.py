"""Finding the records under some paths, and sorting them by match."""

import os
import stat
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from toprench.peer.errors import cause_of
from toprench.protocol.errors import Fault, Outcome, Reason
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header
from toprench.protocol.wire.record import RecordReader


@dataclass(frozen=True)
class UnreadableFile:
    """A file that is `damaged` or `unsupported`, or that the system refused for this `cause`."""

    path: Path
    outcome: Outcome = Outcome.DAMAGED
    reason: Reason = Reason.NOT_A_RECORD
    needs: str | None = None
    cause: str | None = None

    @classmethod
    def judged(cls, path: Path, verdict: Verdict) -> Self:
        assert verdict.reason is not None
        return cls(path, verdict.outcome, verdict.reason, verdict.needs)

    @classmethod
    def refused(cls, path: Path, error: OSError) -> Self:
        return cls(path, cause=cause_of(error))


class RecordFile(NamedTuple):
    size: int
    path: Path


@dataclass
class MatchFiles:
    """The files that have one header."""

    header: Header
    files: list[RecordFile] = field(default_factory=list)
    # When the newest of them was written, which orders the matches of one day.
    saved: float = 0

    @property
    def size(self) -> int:
        """That of the longest copy, which stands for the work: the others repeat its entries."""
        return max(file.size for file in self.files)


def find_matches(paths: Iterable[Path]) -> tuple[list[MatchFiles], list[UnreadableFile]]:
    """Read the header of every file, whatever its name. A file that is met twice counts once."""
    matches: dict[bytes, MatchFiles] = {}
    unreadable: list[UnreadableFile] = []
    seen: set[str] = set()
    for path, hidden in _files_under(paths, unreadable):
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        try:
            header, status = _read_header(path)
        except OSError as error:
            unreadable.append(UnreadableFile.refused(path, error))
        except Fault as fault:
            # Systems leave hidden files in folders, and nobody needs to hear of those.
            if not (hidden and fault.reason is Reason.NOT_A_RECORD):
                unreadable.append(UnreadableFile.judged(path, Verdict.of(fault, None)))
        else:
            match = matches.setdefault(header.match_id, MatchFiles(header))
            match.files.append(RecordFile(status.st_size, path))
            match.saved = max(match.saved, status.st_mtime)
    return list(matches.values()), unreadable


def _files_under(
    paths: Iterable[Path], unreadable: list[UnreadableFile]
) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is hidden below the path that was given."""

    def refused(error: OSError) -> None:
        unreadable.append(UnreadableFile.refused(Path(error.filename), error))

    walked: set[str] = set()
    for given in paths:
        if not os.path.isdir(given):
            yield given, False
            continue
        for folder, folders, names in os.walk(given, onerror=refused, followlinks=True):
            # A link can lead back to a folder above it.
            if (real := os.path.realpath(folder)) in walked:
                folders.clear()
                continue
            walked.add(real)
            folders.sort()
            for name in sorted(names):
                path = Path(folder, name)
                yield path, any(part.startswith(".") for part in path.relative_to(given).parts)


def _read_header(path: Path) -> tuple[Header, os.stat_result]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        # Opening a pipe or a device could wait for ever.
        raise Fault(Reason.NOT_A_RECORD)
    with path.open("rb") as file:
        return RecordReader(file).header, status
