"""Sets of records, each with its one verdict and its placings (spec/results.md)."""

from collections.abc import Iterator

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.staged_match import StagedMatch

from .case import Case
from .continued_sets import continuations
from .record_sets import (
    DAMAGE,
    EARLY,
    JUNK,
    SEATS,
    accused,
    again,
    as_entry,
    as_evidence,
    damaged,
    first_where,
    forked,
    guerra_for_two,
    has_one_winner,
    placed,
    placings_of,
    record_set,
    resigned,
    sealed,
    seated,
    table_after,
    unfinished,
    whole_table,
)
from .records import recipe_for
from .thefts import thefts


def _copies() -> Iterator[Case]:
    table = whole_table()
    whole, result = table.record(), placings_of(table)
    files = [sealed(table, 2), whole, sealed(table, 2, 0)]
    yield record_set(5, "seals-in-several-copies", files, "valid", result, confirmed=[0, 2])
    files = [whole, table.record(count=20), whole]
    yield record_set(5, "one-copy-shorter", files, "unfinished", result, about=1)
    bad = damaged("bad-item")
    yield record_set(4, "damaged-after-its-result", [whole + b"\2"], bad, result)
    short = table.record(count=6)
    yield record_set(4, "damaged-before-its-result", [short + DAMAGE], bad, {})
    yield record_set(4, "one-copy-is-not-damaged", [short + DAMAGE, short], bad, unfinished())
    files = [table.record(count=2)]
    yield record_set(4, "a-seat-that-signed-nothing", files, "unfinished", unfinished(0, 1))
    files, placings = [resigned(table, 2, entries=2)], unfinished() | placed("lost", 2)
    yield record_set(4, "signed-a-resignation-alone", files, "unfinished", placings)


def _resignations() -> Iterator[Case]:
    files, placings = [table_after(EARLY).resign(1).record()], unfinished() | placed("lost", 1)
    yield record_set(3, "resignation-among-three", files, "valid", placings)
    table = whole_table()
    files, lost = [table.record(), resigned(table, *table.referee.winners)], placed("lost", *SEATS)
    yield record_set(1, "the-winner-has-resigned", files, "valid", lost)

    pair = StagedMatch("guerra", {"colours": 3}, Dice("copies")).until("key")
    for seat in 0, 1:
        placings = placed("lost", seat) | placed("won", 1 - seat)
        name, files = f"seat-{seat}-of-two-resigned-off-the-chain", [resigned(pair, seat)]
        yield record_set(3, name, files, "unfinished", placings)
    files = [resigned(pair, 0), resigned(pair, 1)]
    yield record_set(1, "both-of-two-resigned", files, "unfinished", placed("lost", 0, 1))
    pair, _ = first_where(guerra_for_two, has_one_winner)
    (winner,) = pair.referee.winners
    placings = placed("lost", winner) | placed("won", 1 - winner)
    yield record_set(3, "the-winner-of-two-resigned", [resigned(pair, winner)], "valid", placings)

    for_two = first_where(lambda label: seated(2, label=label, games=1), has_one_winner)[0]
    (winner,) = for_two.referee.winners
    files, lost = [sealed(for_two, 1 - winner), resigned(for_two, winner)], placed("lost", 0, 1)
    yield record_set(3, "no-win-after-a-sealed-loss", files, "valid", lost, confirmed=[1 - winner])

    basic = StagedMatch("basic", {"colours": 3}, Dice("copies")).until("key")
    placings = placed("lost", 0) | placed("drawn", 1)
    yield record_set(3, "nobody-wins-off-the-chain", [resigned(basic, 0)], "unfinished", placings)
    yield record_set(3, "nobody-wins", [basic.resign(0).record()], "valid", placings)

    twins = StagedMatch(
        "guerra", {"colours": 3}, Dice("twins"), names=["Ana"] * 2, secrets=[bytes(32)] * 2
    )
    yield record_set(
        3,
        "one-key-in-both-seats",
        [twins.until("key").resign(1).record()],
        "valid",
        placed("lost", 0),
    )


def _wrong_entries() -> Iterator[Case]:
    table = whole_table()
    result, end = placings_of(table), table.referee.count
    (winner,) = table.referee.winners
    for name, seat in (("loser", (winner + 1) % 3), ("winner", winner)):
        files = [table.record(as_evidence(table.sign(JUNK, seat)))]
        verdict, placings = accused("cheated", "out-of-turn", seat, end), placed("cheated", seat)
        yield record_set(
            1, f"junk-from-the-{name}-after-the-end", files, verdict, result | placings
        )
    seat = table.referee.author(EARLY)
    stopped = table.record(as_evidence(table.sign(JUNK, seat, number=EARLY)), count=EARLY)
    verdict, cheat = accused("cheated", "wrong-kind", seat, EARLY), placed("cheated", seat)
    files = [table.record(), stopped]
    yield record_set(3, "junk-in-a-copy-cut-short", files, verdict, result | cheat, about=1)
    yield record_set(3, "a-cheat-and-no-result", [stopped], verdict, unfinished() | cheat)
    files = [table.record(as_evidence(again(table_after(EARLY)))), resigned(table, seat), stopped]
    yield record_set(1, "cheated-comes-first", files, verdict, result | cheat, about=2)


def _forks() -> Iterator[Case]:
    table = whole_table()
    whole, result = table.record(), placings_of(table)
    seat = table.referee.author(EARLY)
    branch = table.record(as_entry(again(table_after(EARLY))), count=EARLY)
    files, placings = [table.record(count=5), whole, branch], result | placed("forked", seat)
    yield record_set(5, "fork-between-later-copies", files, forked(seat, EARLY), placings, about=1)

    last = table.referee.count - 1
    seat = table.referee.author(last)
    files = [whole, table.record(as_entry(again(table_after(last))), count=last)]
    yield record_set(
        3, "fork-at-the-end", files, forked(seat, last), result | placed("forked", seat)
    )

    # Seat 0 has signed two entries 0, and seat 1 has followed both.
    other = seated()
    other.accept(again(other))
    other.step()
    files, placings = [whole, other.record()], result | placed("forked", 0, 1)
    yield record_set(1, "entries-on-both-branches", files, forked(0, 0), placings)
    files = [table.record(count=1), other.record(), table.record(count=1) + DAMAGE]
    placings = placed("forked", 0) | unfinished(1)
    yield record_set(1, "an-entry-on-one-branch", files, forked(0, 0), placings)

    # Seat 0 signs entry 3 twice, each time with a resignation.
    first, second = (seated().until("coin-open").resign(seat) for seat in (0, 1))
    files = [sealed(first, 2), sealed(second, 2)]
    placings = placed("forked", 0, 2) | placed("lost", 1)
    yield record_set(1, "seals-on-both-branches", files, forked(0, 3), placings, confirmed=[2])

    # The chain that has the resignation does not bear seat 1's `coin-open`.
    ended, begun = seated(2).until("coin-open").resign(0), seated(2).until("key")
    files, placings = [ended.record(), begun.record()], placed("forked", 0) | placed("won", 1)
    yield record_set(3, "a-forkers-resignation-stands", files, forked(0, 2), placings)
    before = table_after(last - 1)
    before.accept(again(before))
    forker, follower = table.referee.author(last - 1), seat
    files = [whole, before.until().record()]
    placings = result | placed("forked", forker, follower)
    yield record_set(3, "two-chains-with-a-result", files, forked(forker, last - 1), placings)

    pair = StagedMatch("toprench", {"games": 1}, Dice("copies")).until()
    last = pair.referee.count - 1
    seat = pair.referee.author(last)
    files = [pair.record(as_evidence(pair.sign(JUNK, seat, number=last)))]
    placings = placings_of(pair) | placed("forked", seat)
    yield record_set(3, "fork-after-the-result", files, forked(seat, last), placings)


def _unborne() -> Iterator[Case]:
    """The last entry is forked, and another seat has sealed the branch that has no result."""
    table = whole_table()
    last = table.referee.count - 1
    forker = table.referee.author(last)
    sealer = next(seat for seat in SEATS if seat != forker)
    files = [table.record(), sealed(table_after(last).resign(forker), sealer)]
    placings = placings_of(table) | placed("forked", forker) | unfinished(sealer)
    name, verdict = "a-seal-that-the-result-does-not-bear", forked(forker, last)
    yield record_set(3, name, files, verdict, placings, confirmed=[sealer])


def cases() -> Iterator[Case]:
    earlier: dict[str, bytes] = {}
    for scenes in (_copies, _resignations, _wrong_entries, _forks, _unborne, continuations, thefts):
        for scene in scenes():
            recipes = []
            for number, data in enumerate(scene["files"]):
                recipes.append(recipe_for(data, earlier))
                earlier[f"{scene['name']}.{number}"] = data
            yield scene | {"files": recipes}
