"""The record that someone means by a word on the command line."""

import os
from pathlib import Path

from toprench.cli.environment import Environment
from toprench.cli.errors import Failure


def record_named(env: Environment, given: Path) -> Path:
    """A path, or the file name, the id or a unique start of a match in the home folder.

    A name that matches nothing comes back as it is. Raises `PeerError` if several matches fit.
    """
    if os.path.exists(given):
        return given
    from toprench.peer.store.home import Home

    try:
        home = Home(env.home)
    except Failure:
        # With no home folder there are only paths.
        return given
    return home.record_named(str(given))
