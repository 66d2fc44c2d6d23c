"""The earlier match of a continuation, as this machine has it (spec/continuing.md)."""

from toprench.peer.errors import PeerError
from toprench.peer.session.introductions import reopen
from toprench.peer.session.match.relay import Relay
from toprench.peer.session.stay import Stay
from toprench.peer.store.lifecycle import close_as_continued
from toprench.peer.store.open_match import OpenMatch
from toprench.protocol.match.continuing import barred_seats, can_continue
from toprench.protocol.wire.header import Header


def may_play_on(earlier: Relay) -> bool:
    """Whether the match can be continued, with our own seat among those who remain."""
    referee = earlier.replica.referee
    seat = earlier.match.notes.seat
    if seat is None or seat in barred_seats(referee, earlier.rejection):
        return False
    return can_continue(referee, earlier.rejection)


async def open_earlier_match(stay: Stay, offer: Header) -> OpenMatch:
    """Our own copy of the match that an offer continues."""
    assert offer.carried is not None
    try:
        return await reopen(stay, offer.carried.match_id.hex())
    except PeerError as error:
        if error.problem == "unknown-match":
            raise PeerError("not-in-that-match") from error
        raise


def close_earlier_match(stay: Stay, header: Header) -> None:
    """Mark the old match as carried on by this one, which no other may then do. It blocks.

    If the old match stopped before our `coin-open`, the one before it is still open, and is closed
    first.
    """
    assert header.carried is not None
    try:
        copies = stay.home.find(header.carried.match_id.hex())
    except PeerError as error:
        if error.problem == "unknown-match":
            return
        raise
    for saved in copies:
        if saved.notes.seat is not None and saved.notes.continued_by != header.match_id.hex():
            if saved.header.carried:
                close_earlier_match(stay, saved.header)
            close_as_continued(saved, header.match_id)
