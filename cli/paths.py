"""Paths as they are shown to a person, who may copy them into a command."""

import unicodedata
from os import PathLike, fspath

from toprench.protocol.text import without_controls

_LONGEST = 4096


def shown_path(path: str | PathLike[str]) -> str:
    """A path that cannot steer a terminal, and is otherwise spelt as it is on the disk.

    `clean_text` would compose its accents and close up its spaces, and so name another file.
    """
    return "".join(
        char if unicodedata.category(char) == "Zs" else without_controls(char)
        for char in fspath(path)[:_LONGEST]
    )
