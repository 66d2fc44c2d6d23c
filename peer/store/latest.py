"""Which match plain `resume` takes."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from toprench.peer.errors import PeerError
from toprench.peer.store.notes import Notes
from toprench.peer.store.saved_match import SavedMatch, journal_beside


class UnreadableMatch(NamedTuple):
    """The files of a match that cannot be listed, and why not."""

    record: Path
    private: Path
    error: PeerError


def latest_open(matches: Sequence[SavedMatch], unreadable: Iterable[UnreadableMatch]) -> SavedMatch:
    """The first of `matches` that is open. They come last played first.

    An empty match never hides a real one. A real one never hides a later one that is damaged:
    what is wrong with that one is raised.
    """
    candidates = [match for match in matches if match.is_open]
    real = next((match for match in candidates if not match.is_empty), None)
    for damaged in unreadable:
        if _may_be_later(damaged, real):
            raise damaged.error
    if not candidates:
        raise PeerError("nothing-to-resume", name=None)
    return real or candidates[0]


def _may_be_later(damaged: UnreadableMatch, than: SavedMatch | None) -> bool:
    """Whether a match that cannot be read may be open, and played after another."""
    with suppress(PeerError):
        notes = Notes.read(damaged.private)
        if not notes.is_open:
            return False
        if than and notes.played:
            return notes.played > than.notes.played
    if than is None:
        return True
    if not (os.path.exists(damaged.private) or os.path.exists(journal_beside(damaged.private))):
        # Someone else's record has been put here.
        return False
    with suppress(OSError):
        return damaged.record.stat().st_mtime >= than.notes.changed
    return True
