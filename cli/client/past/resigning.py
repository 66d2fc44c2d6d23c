"""Resigning a saved match with no network, as the menus offer it."""

from pathlib import Path

from toprench.cli.client.past.history import PastMatch, past_matches
from toprench.cli.locale import Words
from toprench.peer.errors import PeerError
from toprench.peer.store import Home, resign
from toprench.protocol.errors import Outcome


def can_be_resigned(past: PastMatch) -> bool:
    """Whether resigning is worth offering. The store has the last word.

    It is not against bots alone, nor in a match that goes on here as another.
    """
    saved, notes = past.saved, past.saved.notes
    resigners = past.series.matches[past.match_id].resigners
    if notes.seat is None or notes.seat in resigners or notes.continued_by or notes.winners:
        return False
    if not saved.people_met:
        return False
    if saved.header.table:
        return notes.outcome != Outcome.VALID or bool(resigners)
    return notes.outcome == Outcome.UNFINISHED


def resigning_question(past: PastMatch, words: Words) -> str:
    """What to confirm first, with what a resignation does for the others."""
    others_can_play_on = len(past.saved.header.seats) > 2
    why = words("resigning.why.table" if others_can_play_on else "resigning.why.two")
    return f"{words('resigning.ask')} {why}"


def resign_saved(home: Path, past: PastMatch) -> PastMatch:
    """Sign the resignation, and give the match as it now stands. Raises `PeerError`."""
    store = Home(home)
    name = past.saved.record.name
    # The list that it was picked from may be old.
    resign(store, store.find(name)[0])
    saved, _ = store.matches()
    for each in past_matches(saved):
        if each.saved.record.name == name:
            return each
    raise PeerError("unknown-match", name=past.saved.id)


def delivery_text(resigned: PastMatch, words: Words) -> str:
    """How the resignation reaches the others. Only an open match can be resumed to deliver it."""
    return words("resigning.deliver" if resigned.saved.is_open else "resigning.hand-in")
