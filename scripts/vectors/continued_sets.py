"""The sets of copies.json in which a match is continued.

Many of their matches stop after the coin flip, which is all that enters a continuation.
"""

from collections.abc import Iterator

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import option
from toprench.peer.staging.staged_match import StagedMatch

from .case import Case
from .record_sets import (
    EARLY,
    JUNK,
    OPTIONS,
    SEATS,
    accused,
    again,
    as_evidence,
    continued,
    damaged,
    first_where,
    forked,
    has_one_winner,
    placed,
    placings_of,
    players,
    record_set,
    resigned,
    sealed,
    seated,
    table_after,
    unfinished,
    whole_table,
)


def _entered(old: StagedMatch, *seats: int, **changes: object) -> StagedMatch:
    return continued(old, seats, **changes).until("key")


def _has_two_winners(match: StagedMatch) -> bool:
    return len(match.referee.winners) == 2


def _played_on() -> Iterator[Case]:
    old = table_after(whole_table().referee.scores[1].entries + 4)
    new, _ = first_where(lambda n: continued(old, (0, 1), n), has_one_winner)
    result = placings_of(new)
    files, placings = [resigned(old, 2), new.record()], result | placed("lost", 2)
    yield record_set(2, "continued", files, "valid", placings, about=1, counted=[new])
    files, waits = [old.record(), new.record()], {new: players(old, 2)}
    yield record_set(2, "a-silent-seat", files, "unfinished", unfinished(), friendly=waits)
    yield record_set(2, "continuation-alone", files[1:], "valid", unfinished(0, 1), friendly=waits)
    files = [old.record(as_evidence(old.sign(JUNK, 2, number=0))), new.record()]
    verdict, placings = accused("cheated", "out-of-turn", 2, 0), result | placed("cheated", 2)
    yield record_set(2, "continued-without-a-cheat", files, verdict, placings, counted=[new])

    shared, _ = first_where(lambda n: continued(old, (0, 1), n), _has_two_winners)
    files, placings = [shared.record(), resigned(old, 2)], placings_of(shared) | placed("lost", 2)
    yield record_set(3, "a-shared-win", files, "valid", placings, counted=[shared])

    seat = old.referee.author(EARLY)
    after = _entered(old, *(other for other in SEATS if other != seat)).resign(0)
    files = [old.record(as_evidence(again(table_after(EARLY)))), after.record()]
    name, placings = "a-late-fork-and-keeping-the-game", placings_of(after) | placed("forked", seat)
    yield record_set(2, name, files, forked(seat, EARLY), placings, counted=[after])


def _belonging() -> Iterator[Case]:
    old = seated().until("key")
    keys = tuple(seat.key for seat in old.header.seats)
    lost, apart = placed("lost", 2), damaged("other-match")
    new = _entered(old, 0, 1, totals=(9, 0, 0), played=1, count=1, head=bytes(32)).resign(1)
    files, placings = [new.record(), resigned(old, 2)], placings_of(new) | lost
    yield record_set(2, "totals-are-not-tested", files, "valid", placings, counted=[new])
    for name, new in (
        ("other-options", _entered(old, 0, 1, amend=option("colours", 4))),
        ("keys-in-another-order", _entered(old, 0, 1, keys=keys[::-1])),
    ):
        files = [new.record(), resigned(old, 2)]
        yield record_set(
            5, name, files, apart, unfinished() | lost, friendly={new: players(old, 2)}
        )
    pair = StagedMatch("guerra", OPTIONS, Dice("copies")).until("key")
    new = _entered(pair, 0, 1)
    files = [pair.record(), new.record()]
    yield record_set(5, "not-of-a-table", files, apart, unfinished(0, 1), friendly={new: []})


def _entering() -> Iterator[Case]:
    old = seated().until("key")
    gone, open_ = resigned(old, 2), "unfinished"
    placings = unfinished() | placed("lost", 2)
    new, other = _entered(old, 0, 1), _entered(old, 1, 0)
    files = [gone, new.record(count=3)]
    yield record_set(
        2, "one-has-not-entered", files, open_, placings, friendly={new: players(old, 1)}
    )
    files = [gone, other.record(count=2), new.record(count=1), new.record()]
    lobby = {other: players(old, 0, 1)}
    yield record_set(
        2, "a-failed-lobby", files, open_, placings, about=2, counted=[new], friendly=lobby
    )
    files, twice = [gone, other.record(count=3), new.record()], placings | placed("forked", 1)
    lobby = {other: players(old, 0)}
    yield record_set(
        1, "entered-twice", files, forked(0, 2), twice, about=1, counted=[new], friendly=lobby
    )
    files, both = [other.record(), new.record()], placed("forked", 0, 1)
    waits = {new: players(old, 2), other: players(old, 2)}
    yield record_set(1, "entered-twice-of-no-match", files, forked(0, 2), both, friendly=waits)
    files, lost = [resigned(old, *SEATS), new.record()], placed("lost", *SEATS)
    yield record_set(2, "everyone-is-out", files, open_, lost, friendly={new: []})
    early = continued(old, (0, 1)).until("coin-open").resign(1)
    files, waits = [gone, early.record()], {early: players(old, 0)}
    yield record_set(2, "won-before-entering", files, open_, lost | unfinished(0), friendly=waits)

    middle = continued(old, SEATS).until("coin-open")
    heir = _entered(middle, 1, 0).resign(0)
    won = placed("won", 0) | placed("lost", 1, 2)
    files = [heir.record(), old.record(), resigned(middle, 2)]
    yield record_set(2, "entered-through-a-later-one", files, "valid", won, counted=[middle, heir])
    files, waits = (
        [heir.record(), old.record(), middle.record()],
        {middle: players(old, 2), heir: players(old, 2)},
    )
    placings = unfinished() | placed("lost", 1)
    yield record_set(2, "waiting-twice", files, open_, placings, about=1, friendly=waits)
    new = _entered(old, 0, 1)
    heir = _entered(new, 1, 0)
    files, waits = (
        [old.record(), new.record(), heir.record()],
        {new: players(old, 2), heir: players(old, 2)},
    )
    yield record_set(2, "what-continues-a-friendly", files, open_, unfinished(), friendly=waits)


def _leaving_a_result() -> Iterator[Case]:
    """Two seats go on from the last entry but one, and the old match then gets its result."""
    table = whole_table()
    before = table_after(table.referee.count - 1)
    (winner,) = table.referee.winners
    loser, third = (seat for seat in SEATS if seat != winner)
    new = _entered(before, winner, loser)
    files, placings = [table.record(), new.record()], placings_of(table) | unfinished(winner)
    yield record_set(
        3, "entered-and-cannot-win", files, "valid", placings, friendly={new: players(table, third)}
    )
    new = _entered(before, winner, loser).resign(0)
    files = [sealed(table, loser), resigned(table, third), new.record()]
    placings = placed("lost", *SEATS) | unfinished(loser)
    name = "a-sealed-loss-is-not-played-again"
    yield record_set(3, name, files, "valid", placings, about=2, counted=[new])


def _leaving_a_draw() -> Iterator[Case]:
    """What takes a win away takes a draw away too."""
    table, label = first_where(lambda n: seated(label=n, games=1), _has_two_winners)
    leaver, stayer = table.referee.winners
    (loser,) = set(SEATS) - {leaver, stayer}
    new = _entered(seated(label=label, games=1).until("key"), leaver, loser)
    files, placings = [table.record(), new.record()], placings_of(table) | unfinished(leaver)
    waits = {new: players(table, stayer)}
    yield record_set(3, "entered-and-cannot-draw", files, "valid", placings, friendly=waits)

    table = whole_table()
    before = table_after(table.referee.count - 1)
    (winner,) = table.referee.winners
    loser, third = (seat for seat in SEATS if seat != winner)
    new, _ = first_where(
        lambda n: continued(before, (winner, loser), n, totals=(0, 0, 0)), _has_two_winners
    )
    files = [sealed(table, loser), resigned(table, third), new.record()]
    placings = placed("drawn", winner) | unfinished(loser) | placed("lost", third)
    name = "no-draw-after-a-sealed-loss"
    yield record_set(3, name, files, "valid", placings, about=2, counted=[new])


def _answering_for_a_bot() -> Iterator[Case]:
    """Seat 3 is a bot. Only `cheated` and `forked` pass from it to the host, and nothing back."""
    old = seated(4, 3).until("key")
    guests = unfinished(1, 2)

    def junk(seat: int, number: int) -> bytes:
        return old.record(as_evidence(old.sign(JUNK, seat, number=number)))

    placings = guests | unfinished(0) | placed("lost", 3)
    yield record_set(1, "the-hosts-bot-has-resigned", [resigned(old, 3)], "unfinished", placings)
    files, placings = [junk(3, 3), resigned(old, 0)], guests | placed("forked", 0, 3)
    yield record_set(1, "the-bot-did-worse-than-its-host", files, forked(3, 3), placings)
    verdict, host = accused("cheated", "out-of-turn", 0, 1), guests | placed("cheated", 0)
    files, placings = [junk(0, 1), junk(3, 3)], host | placed("forked", 3)
    yield record_set(1, "the-host-did-worse-than-its-bot", files, verdict, placings)
    name, placings = "a-bot-does-not-answer-for-its-host", host | unfinished(3)
    yield record_set(1, name, [junk(0, 1)], verdict, placings)


def _bots() -> Iterator[Case]:
    """Seat 3 is a bot."""
    old = seated(4, 3).until("key")
    guests = _entered(old, 1, 2).resign(1)
    result = placings_of(guests) | placed("lost", 0) | unfinished(3)
    files = [guests.record(), resigned(old, 0)]
    yield record_set(2, "the-host-is-out", files, "valid", result, counted=[guests])
    files, placings = [old.record(), guests.record()], unfinished(0, 1, 3) | placed("lost", 2)
    yield record_set(
        2, "the-host-has-left", files, "unfinished", placings, friendly={guests: players(old, 0, 3)}
    )
    hosts = _entered(old, 0, 3).resign(0)
    files, placings = (
        [hosts.record(), resigned(old, 1, 2)],
        placed("lost", *SEATS) | placed("won", 3),
    )
    yield record_set(2, "only-a-bot-is-left", files, "valid", placings, counted=[hosts])

    junk = old.record(as_evidence(old.sign(JUNK, 3, number=0)), count=0)
    verdict, bot = accused("cheated", "out-of-turn", 3, 0), placed("cheated", 3)
    yield record_set(1, "the-host-has-signed-nothing", [junk], verdict, bot)
    files, placings = [junk, old.record(count=1)], bot | placed("cheated", 0)
    yield record_set(1, "the-host-answers-for-its-bot", files, verdict, placings)
    invented = continued(old, (0, 1), bots=[1])
    files = [old.record(), invented.record(as_evidence(invented.sign(JUNK, 1)))]
    verdict, placings = accused("cheated", "out-of-turn", 1, 0), placed("cheated", 1)
    placings, waits = unfinished(0, 2, 3) | placings, {invented: players(old, 0, 2, 3)}
    yield record_set(1, "an-invented-bot", files, verdict, placings, about=1, friendly=waits)
    invented = _entered(old, 3, 2, bots=[])
    files, waits = [resigned(old, 0), invented.record()], {invented: players(old, 1)}
    placings = unfinished(1, 2, 3) | placed("lost", 0)
    yield record_set(2, "a-bot-poses-as-a-person", files, "unfinished", placings, friendly=waits)


def continuations() -> Iterator[Case]:
    for sets in _played_on, _belonging, _entering, _leaving_a_result, _bots:
        yield from sets()
    yield from _leaving_a_draw()
    yield from _answering_for_a_bot()
