"""Closing a match on this machine, so that its seat signs nothing more. Its record stays."""

import os
from dataclasses import replace
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.naming import seat_in
from toprench.peer.store.notes import Notes
from toprench.peer.store.repair import keep_copy
from toprench.peer.store.saved_match import SavedMatch, locked
from toprench.peer.store.second_copy import ClosingMark, shrink_to_mark


def close_as_continued(saved: SavedMatch, continuation: bytes) -> None:
    """Note the id of the match that carries this one on. No other can take its place afterwards.

    The match must be locked. Its record is not read.
    """
    notes = Notes.read(saved.private)
    if not notes.played:
        notes.begun = saved.notes.begun
        notes.played = saved.notes.played
        notes.changed = saved.notes.changed
    closed = replace(saved, notes=notes)
    closed.continue_in(continuation)
    mark_as_closed(closed)


def mark_as_closed(saved: SavedMatch, *, has_result: bool = False) -> None:
    """Shrink the second copy to a mark. Solitaire and spectators have none."""
    notes = saved.notes
    if notes.seat is not None and len(saved.header.seats) > 1:
        mark = ClosingMark(notes.continued_by, has_result or notes.seat in (notes.winners or ()))
        shrink_to_mark(saved.header.match_id, notes.seat, mark)


def abandon(home: Home, wanted: str) -> dict[Path, bool]:
    """Close each copy of a match, however damaged. Gives their records, and which were open."""
    return {home.paths(name)[0]: _close(home, name) for name in home.names_for(wanted)}


def _close(home: Home, name: str) -> bool:
    record, private = home.paths(name)
    with locked(record, private):
        try:
            saved = home.load(name)
        except PeerError as error:
            if error.problem != "cannot-read":
                raise
            return _close_damaged(name, private)
        if not saved.is_open:
            return False
        saved.notes.abandoned = True
        saved.save()
        mark_as_closed(saved)
        return True


def _close_damaged(name: str, private: Path) -> bool:
    """Notes that cannot be read are kept, and others with no secrets take their place."""
    try:
        notes = Notes.read(private)
    except PeerError:
        if os.path.exists(private):
            keep_copy(private)
        notes = Notes(seat_in(name), seed=b"", reconnect_secret=b"")
    if notes.settled:
        return False
    notes.abandoned = True
    notes.write(private)
    return True
