"""The record that someone means by a word on the command line."""

import os
from pathlib import Path

from toprench.cli.environment import Environment


def record_named(env: Environment, given: Path) -> Path:
    """A path, or the file name, the id or a unique start of a match in the home folder.

    A name that matches nothing comes back as it is. Raises `PeerError` if several matches fit.
    """
    # With no home folder there are only paths.
    if os.path.exists(given) or env.known_home is None:
        return given
    from toprench.peer.store import Home

    return Home(env.known_home).record_named(str(given))
