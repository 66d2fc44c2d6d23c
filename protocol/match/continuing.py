"""Playing on without someone: what a table's chain hands to the match that continues it.

Each function takes the old match's Referee, and the rejection that its evidence gives, if it has
any (spec/continuing.md).
"""

from toprench.protocol.errors import Reason, Rejected, require
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.header import HOST_SEAT, Header


def barred_seats(referee: Referee, evidence: Rejected | None) -> frozenset[int]:
    """Those who resigned or cheated. They may not sit again, or a bad hand could be redealt."""
    accused = evidence.seat if evidence else None
    seats = [*referee.resignations, referee.resigned, accused]
    return frozenset(seat for seat in seats if seat is not None)


def can_continue(referee: Referee, evidence: Rejected | None) -> bool:
    """Whether the match is a table's, was not played out, and has enough seats left."""
    header = referee.header
    played_out = referee.winners is not None and referee.resigned is None
    remaining = len(header.seats) - len(barred_seats(referee, evidence))
    return header.table and not played_out and remaining >= max(2, header.game.seat_counts[0])


def carried_from(referee: Referee) -> Carried:
    """The score of the whole chain, whatever its evidence shows."""
    keys = tuple(seat.key for seat in referee.header.seats)
    played = referee.scores[-1].played
    return Carried(
        referee.header.match_id, referee.count, referee.head, keys, referee.totals, played
    )


def check_continuation(new: Header, referee: Referee, evidence: Rejected | None) -> None:
    """Raise `Fault` unless this offer or header rightly continues the old match."""
    old = referee.header
    require(can_continue(referee, evidence), Reason.BAD_CARRY)
    require((new.game, new.options) == (old.game, old.options), Reason.BAD_CARRY)
    ours = carried_from(referee)
    require(new.carried and new.carried.agrees_with(ours), Reason.BAD_CARRY)
    barred = barred_seats(referee, evidence)
    same_host = new.seats[HOST_SEAT].key == old.seats[HOST_SEAT].key
    for seat in new.seats:
        number = ours.keys.index(seat.key)
        require(number not in barred, Reason.BAD_CARRY)
        require(seat.bot == old.seats[number].bot, Reason.BAD_CARRY)
        require(same_host or not seat.bot, Reason.BAD_CARRY)
