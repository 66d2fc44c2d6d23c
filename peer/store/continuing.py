"""Entering a continuation, which closes the match that it carries on (CARRY-4)."""

from toprench.peer.errors import PeerError
from toprench.peer.store.home import Home
from toprench.peer.store.lifecycle import close_as_continued
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.saved_match import SavedMatch, locked
from toprench.peer.store.second_copy import ClosingMark, read_mark, shrink_to_mark
from toprench.protocol.errors import Fault
from toprench.protocol.match.continuing import check_continuation
from toprench.protocol.wire.header import Header


def enter_continuation(home: Home, header: Header, earlier: OpenMatch | None = None) -> None:
    """Close the old match as carried on by this one. Call it before signing a `coin-open`.

    It blocks, and the old match must not be open. Raises `PeerError` if that has moved on, or if
    we have entered another continuation of it. `earlier` is the old match, if it was open here a
    moment ago: its record then need not be verified again.
    """
    carried = header.carried
    assert carried is not None
    new_id = header.match_id.hex()
    seat = carried.keys.index(home.identity().key)
    mark = read_mark(carried.match_id, seat) or ClosingMark()
    saved = own_copy(home, carried.match_id.hex())
    entered = mark.continued_by or (saved and saved.notes.continued_by)
    name = carried.match_id.hex()[:8]
    if entered and entered != new_id:
        raise PeerError("match-continued", name=name, next=entered[:8])
    if not entered and mark.has_result:
        raise PeerError("moved-on", name=name)

    if saved is None:
        shrink_to_mark(carried.match_id, seat, ClosingMark(new_id))
    elif not entered:
        _check_and_close(home, saved, header, earlier)
    elif saved.notes.continued_by != mark.continued_by:
        with locked(saved.record, saved.private):
            close_as_continued(saved, header.match_id)


def own_copy(home: Home, match_id: str) -> SavedMatch | None:
    """The copy of a table's match in which we have a seat, if it is still in this home."""
    try:
        copies = home.find(match_id)
    except PeerError as error:
        if error.problem == "unknown-match":
            return None
        raise
    return next((saved for saved in copies if saved.notes.seat is not None), None)


def _check_and_close(home: Home, saved: SavedMatch, new: Header, old: OpenMatch | None) -> None:
    if old is None or old.saved.record != saved.record or not old.is_current:
        old = OpenMatch(saved, home.identity(), even_if_closed=True)
        old.close()
    with locked(saved.record, saved.private):
        if not (old.is_current and _is_continued_by(old, new)):
            raise PeerError("moved-on", name=saved.id)
        # If the old match stopped before our `coin-open`, the one before it is still open.
        if saved.header.carried:
            enter_continuation(home, saved.header)
        close_as_continued(saved, new.match_id)


def _is_continued_by(old: OpenMatch, new: Header) -> bool:
    """CARRY-3. A copy that lacks what we signed does not show the true score."""
    replica = old.replica
    try:
        check_continuation(new, replica.referee, replica.evidence and replica.evidence.rejection)
    except Fault:
        return False
    return not replica.has_lost_signatures
