"""A record opened for replay or review."""

from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure
from toprench.peer.analysis.reading import Study, read_study
from toprench.peer.store.home import Home
from toprench.protocol.match.verify import Watcher


def study_of(env: Environment, record: Path, file: BinaryIO, watch: Watcher | None = None) -> Study:
    """Read the open `file` of this record. Its own folder, if a home, may show it to be in play."""
    own = None
    # A machine may have no home folder.
    with suppress(Failure):
        own = Home(env.home)
    return read_study(file, own, [Home(record.absolute().parent.parent)], watch)
