"""The sets of copies.json in which a match is continued."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.match.continuing import carried_from
from toprench.protocol.wire.record import Item, ItemType

from .case import Case
from .record_sets import (
    EARLY,
    JUNK,
    SEATS,
    accused,
    as_evidence,
    continued,
    placings_of,
    record_set,
    rival_of,
    table_after,
    unfinished,
    whole_table,
)


def continuations() -> Iterator[Case]:
    table = whole_table()
    first_game = table.referee.scores[1].entries
    old = table_after(first_game + 4)
    new = continued(old, (0, 1), "played on").until()
    shared = continued(old, (0, 1), "continued").until()
    assert (len(new.referee.winners), len(shared.referee.winners)) == (1, 2)
    files, placings = [shared.record(), old.record()], unfinished(2) | placings_of(shared)
    yield record_set(
        "COPY-10", "a-shared-win", files, "valid", placings, carried={shared: "proved"}
    )
    both, placings = [old.record(), new.record()], unfinished(2) | placings_of(new)
    proved, agreed = {new: "proved"}, {new: "agreed"}
    yield record_set("COPY-5", "continued", both, "valid", placings, about=1, carried=proved)
    yield record_set(
        "COPY-6", "continuation-alone", both[1:], "valid", placings_of(new), carried=agreed
    )
    for name, count, carried in (("void-game", first_game + 9, proved), ("too-short", 20, agreed)):
        files = [new.record(), table.record(count=count)]
        yield record_set(
            "COPY-6", f"old-copy-differs-{name}", files, "valid", placings, carried=carried
        )

    resigned = table_after(first_game + 4).resign(2)
    files, lost = [new.record(), resigned.record()], placings | {NAMES[2]: "lost"}
    yield record_set(
        "COPY-10", "continued-without-a-resigner", files, "valid", lost, carried=proved
    )
    files = [old.record(as_evidence(old.sign(JUNK, 2, number=0))), new.record()]
    verdict = accused("cheated", "out-of-turn", 2, 0)
    yield record_set(
        "COPY-10", "continued-without-a-cheat", files, verdict, placings, carried=proved
    )

    middle = continued(old, SEATS, "all three").until("shuffle")
    third = continued(middle, (2, 0), "twice").until()
    files = [third.record(), old.record(), middle.record()]
    carried = {third: "proved", middle: "proved"}
    twice = unfinished(1) | placings_of(third)
    yield record_set("COPY-9", "continued-twice", files, "valid", twice, carried=carried)

    files, carried = [*both, middle.record()], {new: "rival", middle: "rival"}
    yield record_set("COPY-7", "rivals", files, "unfinished", unfinished(), carried=carried)
    yield record_set(
        "COPY-7", "rivals-alone", files[1:], "unfinished", unfinished(), carried=carried
    )
    files, carried = [*both, middle.record(count=5)], {new: "proved", middle: "idle"}
    yield record_set("COPY-7", "a-failed-lobby", files, "valid", placings, about=1, carried=carried)
    yield from _disputed(old, new)


def _disputed(old: StagedMatch, new: StagedMatch) -> Iterator[Case]:
    table = whole_table()
    bad = {"verdict": "damaged", "reason": "bad-carry"}
    true = carried_from(old.referee, None)
    lies = {
        "other-totals": replace(true, totals=(true.totals[0] + 1, *true.totals[1:])),
        "other-keys": replace(true, keys=true.keys[::-1], totals=true.totals[::-1]),
        "a-game-left-out": replace(true, totals=(0, 0, 0), played=0),
    }
    for name, lie in lies.items():
        false = continued(old, (0, 1), name, lie).until("shuffle").resign(0)
        files, carried = [old.record(), false.record()], {false: "false"}
        yield record_set("COPY-5", name, files, bad, unfinished(), about=1, carried=carried)

    # Whoever signs the entry that decides a game can do so after the others have gone on.
    for game, state in enumerate(("agreed", "overtaken"), 1):
        decided = table.referee.scores[game].entries
        late = continued(table_after(decided - 1), (0, 1), state).until("shuffle").resign(0)
        files = [late.record(), table.record(count=decided)]
        placings = placings_of(table) if state == "overtaken" else unfinished(2) | placings_of(late)
        name = f"game-{game}-decided-afterwards"
        about = int(state == "overtaken")
        yield record_set(
            "COPY-7", name, files, "valid", placings, about=about, carried={late: state}
        )

    for name, seat in zip(("first", "second"), (0, 1), strict=True):
        files = [old.record(Item(ItemType.RESIGNATION, old.resignation(seat))), new.record()]
        placings = unfinished(2) | placings_of(new) | {NAMES[seat]: "lost"}
        name = f"{name}-seat-had-resigned"
        yield record_set("COPY-5", name, files, bad, placings, about=1, carried={new: "barred"})

    seat = table.referee.author(EARLY)
    others = [other for other in SEATS if other != seat]
    verdict = accused("forked", "fork", seat, EARLY)
    forked = old.record(as_evidence(rival_of(EARLY)))
    for name, count, state in (
        ("undoing", EARLY, "false"),
        ("keeping", old.referee.count, "proved"),
    ):
        after = continued(table_after(count), others, name).until("shuffle").resign(0)
        placings = placings_of(after) if state == "proved" else unfinished()
        name = f"a-late-fork-and-{name}-the-game"
        files, carried = [forked, after.record()], {after: state}
        yield record_set("COPY-5", name, files, verdict, placings, carried=carried)

    deciding = table.referee.scores[1].entries - 1
    seat = table.referee.author(deciding)
    others = [other for other in SEATS if other != seat]
    common = continued(table_after(deciding), others, "forked").until("shuffle").resign(0)
    files = [table.record(as_evidence(rival_of(deciding)), count=deciding + 1), common.record()]
    verdict, placings = accused("forked", "fork", seat, deciding), placings_of(common)
    yield record_set(
        "COPY-5", "the-common-part", files, verdict, placings, carried={common: "proved"}
    )
