"""A record opened for replay or review."""

from pathlib import Path
from typing import BinaryIO

from toprench.peer.analysis import Study, read_study
from toprench.peer.store import Home
from toprench.protocol.match.verify import Watcher


def study_of(
    home: Path | None, record: Path, file: BinaryIO, watch: Watcher | None = None
) -> Study:
    """Read the open `file` of this record. Its own folder, if a home, may show it to be in play."""
    own = Home(home) if home else None
    return read_study(file, own, [Home(record.absolute().parent.parent)], watch)
