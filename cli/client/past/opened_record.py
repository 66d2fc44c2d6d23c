"""A record opened for replay or review."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from toprench.cli.text.verdicts import open_record
from toprench.peer.analysis import Study, read_study
from toprench.peer.store import Home
from toprench.protocol.match.verify import Watcher


def study_of(
    home: Path | None, record: Path, file: BinaryIO, watch: Watcher | None = None
) -> Study:
    """Read the open `file` of this record. Its own folder, if a home, may show it to be in play."""
    own = Home(home) if home else None
    return read_study(file, own, [Home(record.absolute().parent.parent)], watch)


def read_record(home: Path | None, record: Path, progress: Callable[[float, float], None]) -> Study:
    """As `study_of`, telling `progress` how much of the file is checked. Raises `PeerError`."""
    with open_record(record) as file:
        size = record.stat().st_size
        return study_of(home, record, file, lambda *_: progress(file.tell(), size))
