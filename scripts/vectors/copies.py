"""Sets of records, each with its one verdict and its placings (spec/copies.md)."""

from collections.abc import Iterator

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.staged_match import NAMES, StagedMatch

from .case import Case
from .continued_sets import continuations
from .edge_sets import edges
from .record_sets import (
    EARLY,
    JUNK,
    SEATS,
    accused,
    as_entry,
    as_evidence,
    placings_of,
    record_set,
    rival_of,
    sealed,
    table_after,
    unfinished,
    whole_table,
)
from .records import recipe_for


def _copies() -> Iterator[Case]:
    table = whole_table()
    whole, result = table.record(), placings_of(table)
    files = [sealed(table, 2), whole, sealed(table, 2, 0)]
    yield record_set("COPY-2", "seals-in-several-copies", files, "valid", result, confirmed=[0, 2])
    files = [whole, table.record(count=20), whole]
    yield record_set("COPY-8", "one-copy-shorter", files, "unfinished", result, about=1)
    damaged = {"verdict": "damaged", "reason": "bad-item"}
    yield record_set("COPY-9", "damaged-after-its-result", [whole + b"\2"], damaged, result)
    files = [table.record(count=20) + bytes(5)]
    yield record_set("COPY-9", "damaged-before-its-result", files, damaged, {})
    files = [table.record(count=2)]
    yield record_set("COPY-9", "a-seat-that-signed-nothing", files, "unfinished", unfinished(0, 1))
    resigned = table_after(EARLY).resign(1)
    placings = unfinished() | {NAMES[1]: "lost"}
    yield record_set("COPY-10", "resignation-among-three", [resigned.record()], "valid", placings)


def _wrong_entries() -> Iterator[Case]:
    table = whole_table()
    result, end = placings_of(table), table.referee.count
    (winner,) = table.referee.winners
    for name, seat in (("loser", (winner + 1) % 3), ("winner", winner)):
        files = [table.record(as_evidence(table.sign(JUNK, seat)))]
        verdict = accused("cheated", "out-of-turn", seat, end)
        yield record_set("COPY-3", f"junk-from-the-{name}-after-the-end", files, verdict, result)
    seat = table.referee.author(EARLY)
    stopped = table.record(as_evidence(table.sign(JUNK, seat, number=EARLY)), count=EARLY)
    verdict = accused("cheated", "wrong-kind", seat, EARLY)
    files = [table.record(), stopped]
    yield record_set("COPY-3", "junk-in-a-copy-cut-short", files, verdict, result, about=1)
    yield record_set("COPY-10", "a-cheat-and-no-result", [stopped], verdict, unfinished())


def _forks() -> Iterator[Case]:
    table = whole_table()
    whole, result = table.record(), placings_of(table)
    verdict = accused("forked", "fork", table.referee.author(EARLY), EARLY)
    branch = table.record(as_entry(rival_of(EARLY)), count=EARLY)
    files = [table.record(count=5), whole, branch]
    yield record_set("COPY-1", "fork-between-later-copies", files, verdict, result, about=1)

    last = table.referee.count - 1
    seat = table.referee.author(last)
    others = [other for other in SEATS if other != seat]
    verdict = accused("forked", "fork", seat, last)
    rival = rival_of(last)
    branch = table.record(as_entry(rival), count=last)
    yield record_set("COPY-4", "fork-at-the-end", [whole, branch], verdict, unfinished())
    for name, seals, placings in (("one", others[:1], unfinished()), ("both", others, result)):
        files = [table.record(as_evidence(rival)), sealed(table, *seals)]
        name = f"fork-at-the-end-sealed-by-{name}-of-the-others"
        yield record_set("COPY-4", name, files, verdict, placings, confirmed=seals)

    pair = StagedMatch("toprench", {"games": 1}, Dice("copies")).until()
    last = pair.referee.count - 1
    seat = pair.referee.author(last)
    files = [pair.record(as_evidence(pair.sign(JUNK, seat, number=last)))]
    verdict = accused("forked", "fork", seat, last)
    yield record_set("COPY-4", "fork-after-the-result", files, verdict, placings_of(pair))


def cases() -> Iterator[Case]:
    earlier: dict[str, bytes] = {}
    for scenes in (_copies, _wrong_entries, _forks, continuations, edges):
        for scene in scenes():
            recipes = []
            for number, data in enumerate(scene["files"]):
                recipes.append(recipe_for(data, earlier))
                earlier[f"{scene['name']}.{number}"] = data
            yield scene | {"files": recipes}
