"""Resignations in a saved match that is not being played, and may be closed. These block."""

from contextlib import closing, suppress
from functools import partial

from toprench.peer.errors import PeerError
from toprench.peer.store.continuing import own_copy
from toprench.peer.store.home import Home
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.record_file import RecordOnDisk
from toprench.peer.store.saved_match import SavedMatch
from toprench.protocol.errors import Fault
from toprench.protocol.wire.entries import Resignation
from toprench.protocol.wire.record import ItemType


def resign(home: Home, saved: SavedMatch) -> bytes:
    """Sign our resignation into the record, unless it is there already, and give it.

    Raises `PeerError` where SYNC-2 forbids that, or where it would cost a continuation's result.
    """
    seat = saved.notes.seat
    refusal = PeerError("cannot-resign", name=saved.id)
    if seat is None or _has_later_result(home, saved):
        raise refusal
    identity = home.identity()
    with closing(OpenMatch(saved, identity, even_if_closed=True)) as match:
        match.tell(partial(match.replica.resign, seat))
        if not match.replica.referee.has_resigned(seat):
            raise refusal
    return Resignation.sign(saved.header, identity, seat).encode()


def take_resignation(home: Home, saved: SavedMatch, data: bytes) -> bool:
    """Store another seat's resignation, and say whether it was new. Raises `Fault` if forged."""
    if _holds_resignation(saved, Resignation.read(data, saved.header).seat):
        return False
    with closing(OpenMatch(saved, home.identity(), even_if_closed=True)) as match:
        return bool(match.tell(partial(match.replica.take_resignation, data)).store)


def _holds_resignation(saved: SavedMatch, seat: int) -> bool:
    """Looked up without judging an entry, so that sending one again and again costs us little."""
    with suppress(Fault), closing(RecordOnDisk(saved.record, saved.header).items()) as items:
        held = (item.data for item in items if item.type is ItemType.RESIGNATION)
        return any(Resignation.read(data, saved.header).seat == seat for data in held)
    return False


def _has_later_result(home: Home, saved: SavedMatch) -> bool:
    """Whether we won, alone or with others, a match that carries this one on."""
    later = own_copy(home, saved.notes.continued_by) if saved.notes.continued_by else None
    if later is None or not later.header.carried:
        return False
    if later.header.carried.match_id != saved.header.match_id:
        return False
    return later.notes.seat in (later.notes.winners or ()) or _has_later_result(home, later)
