"""The sets of copies.json that each tell one clause of spec/copies.md from its neighbours.

Most of their matches stop after the coin flip, which is all that begins a continuation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Amend, Fields, option, unchanged, within
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.record import Item, ItemType

from .case import Case
from .record_sets import (
    JUNK,
    SEATS,
    accused,
    as_entry,
    as_evidence,
    placings_of,
    record_set,
    sealed,
    table_after,
    unfinished,
    whole_table,
)

_OPTIONS = {"games": 2, "colours": 3}
_BAD_CARRY = {"verdict": "damaged", "reason": "bad-carry"}
_BAD_ITEM = {"verdict": "damaged", "reason": "bad-item"}
_DAMAGE = bytes(5)


def _seated(seats: int = 3, amend: Amend | None = None) -> StagedMatch:
    """With three seats and no change, this is the beginning of `whole_table`."""
    return StagedMatch("guerra", _OPTIONS, Dice("copies"), names=NAMES[:seats], amend=amend)


def _bots(*seats: int) -> Amend:
    def mark(listed: list[Fields]) -> list[Fields]:
        return [seat | {"bot": number in seats} for number, seat in enumerate(listed)]

    return within("seats", mark)


def _begun(
    old: StagedMatch, seats: Sequence[int], amend: Amend = unchanged, **changes: object
) -> StagedMatch:
    """A continuation that carries the score of the old match's beginning, but for `changes`."""
    keys = tuple(seat.key for seat in old.header.seats)
    start = Carried(old.header.match_id, 0, old.head(0), keys, (0,) * len(keys), 0)
    return StagedMatch(
        "guerra",
        _OPTIONS,
        Dice("edges"),
        names=[old.header.seats[seat].name for seat in seats],
        secrets=[old.secrets[seat] for seat in seats],
        carried=replace(start, **changes),
        amend=amend,
    ).until("key")


def _tested(name: str, copies: Sequence[bytes], new: StagedMatch, state: str) -> Case:
    """The continuation comes first. Everyone in `copies` has signed, and nobody has finished."""
    verdict = _BAD_CARRY if state == "false" else "unfinished"
    files = [new.record(), *copies]
    return record_set("COPY-5", name, files, verdict, unfinished(), carried={new: state})


def _terms() -> Iterator[Case]:
    old = _seated().until("key")
    copies = [old.record()]
    yield _tested("other-options", copies, _begun(old, (0, 1), option("colours", 4)), "false")
    yield _tested("a-person-becomes-a-bot", copies, _begun(old, (0, 1), _bots(1)), "false")
    yield _tested("another-host", copies, _begun(old, (1, 2)), "proved")
    with_bot = _seated(amend=_bots(2)).until("key")
    for name, host, state in ("the-same", 0, "proved"), ("another", 1, "false"):
        new = _begun(with_bot, (host, 2), _bots(1))
        yield _tested(f"a-bot-under-{name}-host", [with_bot.record()], new, state)

    pair = _seated(2).until("key")
    new = _begun(pair, (0, 1))
    files, carried = [new.record(), pair.record()], {new: "false"}
    yield record_set(
        "COPY-5", "not-of-a-table", files, _BAD_CARRY, unfinished(0, 1), carried=carried
    )

    false = _begun(old, (0, 1), option("colours", 4))
    files, carried = [false.record(), old.record(count=1)], {false: "false"}
    name = "signed-in-a-false-one-alone"
    yield record_set("COPY-9", name, files, _BAD_CARRY, unfinished(0), carried=carried)
    files = [false.record(count=1), old.record()]
    name = "false-and-never-begun"
    yield record_set("COPY-5", name, files, _BAD_CARRY, unfinished(), carried=carried)
    heir = _begun(false, (0, 1), option("colours", 4))
    files, carried = [old.record(), false.record(), heir.record()], {false: "false", heir: "false"}
    name = "what-continues-a-false-one"
    yield record_set("COPY-5", name, files, _BAD_CARRY, unfinished(), about=1, carried=carried)


def _scores() -> Iterator[Case]:
    """No old chain has the score that most of these carry."""
    table = whole_table()
    decided = table.referee.scores[1].entries
    lie = {"totals": (1, 1, 1), "played": 1}
    at_head = _begun(table, (0, 1), count=6, head=table.head(6), **lie)
    short, shorter = table.record(count=6), table.record(count=5)
    yield _tested("one-copy-has-the-carried-head", [shorter, short], at_head, "false")
    elsewhere = _begun(table, (0, 1), count=6, head=bytes(32), **lie)
    yield _tested("no-copy-has-the-carried-head", [short], elsewhere, "agreed")
    yield _tested("so-many-games-decided", [table.record(count=decided)], elsewhere, "false")
    resigned = _seated().until("coin-open").resign(2)
    files, carried = [elsewhere.record(), resigned.record()], {elsewhere: "false"}
    placings = unfinished() | {NAMES[2]: "lost"}
    yield record_set("COPY-5", "old-chain-complete", files, _BAD_CARRY, placings, carried=carried)
    noted = table.record(Item(ItemType.RESIGNATION, table.resignation(0)), count=6)
    yield _tested("false-comes-before-barred", [noted], at_head, "false")

    signers = [table.referee.author(decided - 1), table.referee.author(decided)]
    copies = [table.record(count=decided + 1)]
    yield _tested("each-seat-signed-from-the-decision", copies, _begun(table, signers), "false")


def _lines() -> Iterator[Case]:
    old = _seated().until("key")
    new, other = _begun(old, (0, 1)), _begun(old, (0, 2))
    files = [old.record(), new.record(), new.record(count=1)]
    proved = {new: "proved"}
    name = "begun-in-one-copy"
    yield record_set("COPY-7", name, files, "unfinished", unfinished(), about=1, carried=proved)
    files, idle = [other.record(count=3), old.record()], {other: "idle"}
    yield record_set(
        "COPY-7", "never-begun", files, "unfinished", unfinished(), about=1, carried=idle
    )
    name, seated = "never-begun-and-alone", unfinished(0, 2)
    yield record_set("COPY-7", name, files[:1], "unfinished", seated, carried=idle)
    files, name = [*files, new.record()], "the-failed-lobby-first"
    yield record_set(
        "COPY-7", name, files, "unfinished", unfinished(), about=2, carried=idle | proved
    )

    heir = _begun(new, (0, 1))
    files = [match.record() for match in (old, new, other, heir)]
    name, states = "what-continues-a-rival", {new: "rival", other: "rival", heir: "idle"}
    yield record_set("COPY-7", name, files, "unfinished", unfinished(), carried=states)

    middle = _begun(old, SEATS).resign(2)
    rivals = {_begun(middle, seats): "rival" for seats in ((0, 1), (1, 0))}
    files = [match.record() for match in (old, middle, *rivals)]
    placings, carried = unfinished() | {NAMES[2]: "lost"}, rivals | {middle: "proved"}
    name = "rivals-of-a-continuation"
    yield record_set("COPY-7", name, files, "unfinished", placings, about=1, carried=carried)

    files, name = [old.record() + _DAMAGE, new.record() + _DAMAGE], "damaged-and-continued"
    yield record_set("COPY-9", name, files, _BAD_ITEM, unfinished(), carried=proved)


def _left_in_the_coin() -> Iterator[Case]:
    """The middle match has no game, so it is begun only through what continues it."""
    old = _seated().until("key")
    middle = _begun(old, SEATS)
    files = [old.record(), middle.record(count=4)]
    heir, false = _begun(middle, (0, 1)), _begun(middle, (0, 1), option("colours", 4))
    name, carried = "begun-through-its-continuation", {middle: "proved", heir: "proved"}
    whole = [*files, heir.record()]
    yield record_set("COPY-7", name, whole, "unfinished", unfinished(), about=2, carried=carried)
    last = _begun(heir, (0, 1))
    whole, name = [*files, heir.record(count=2), last.record()], "begun-through-two"
    carried |= {last: "proved"}
    yield record_set("COPY-7", name, whole, "unfinished", unfinished(), about=3, carried=carried)
    name, carried = "not-begun-through-a-false-one", {middle: "idle", false: "false"}
    whole = [*files, false.record()]
    yield record_set("COPY-7", name, whole, _BAD_CARRY, unfinished(), about=2, carried=carried)


def _known_to_stand() -> Iterator[Case]:
    """The entry that decides game 0 is forked, and the two others leave that game out."""
    table = whole_table()
    deciding = table.referee.scores[1].entries - 1
    seat = table.referee.author(deciding)
    others = [other for other in SEATS if other != seat]
    new = _begun(table, others)
    forked = table.record(as_evidence(table.sign(JUNK, seat, number=deciding)), count=deciding + 1)
    verdict, carried = accused("forked", "fork", seat, deciding), {new: "agreed"}
    # The three keys of game 1 follow, and only the last shows that all have signed.
    files = [forked, table.record(count=deciding + 4), new.record()]
    yield record_set("COPY-5", "known-to-stand-late", files, verdict, unfinished(), carried=carried)
    files = [forked, sealed(table_after(deciding + 1).resign(seat), *others), new.record()]
    name, placings = "standing-by-seals-alone", unfinished()
    yield record_set("COPY-5", name, files, verdict, placings, confirmed=others, carried=carried)


def _branch() -> StagedMatch:
    """Seat 0 has signed another entry 0, and the others have committed after it."""
    match = _seated()
    match.accept(match.sign(match.honest_body() | {"ext": {"again": True}}))
    return match.until("coin-open")


def _forks() -> Iterator[Case]:
    """Seat 0 signs entry 3, which is a resignation in the first file."""
    first, second = (_seated().until("coin-open").resign(seat) for seat in (1, 2))
    verdict, lost = accused("forked", "fork", 0, 3), unfinished() | {NAMES[1]: "lost"}
    files = [first.record(), second.record()]
    yield record_set("COPY-4", "fork-at-a-resignation", files, verdict, unfinished())
    files = [sealed(first, 1, 2), second.record()]
    yield record_set("COPY-4", "seals-of-one-branch", files, verdict, lost, confirmed=[1, 2])
    branch = _branch()
    branch.step()
    files = [first.record(), branch.record(as_evidence(branch.sign(JUNK, 0, number=3)))]
    yield record_set("COPY-4", "fork-on-another-branch", files, verdict, lost, about=1)
    files = [first.record(count=3) + _DAMAGE, branch.record(count=1) + _DAMAGE]
    verdict = accused("forked", "fork", 0, 0)
    yield record_set("COPY-9", "fork-between-damaged-copies", files, verdict, unfinished())

    table = whole_table()
    last = table.referee.count - 1
    seat = table.referee.author(last)
    files = [
        table.record(),
        table.record(as_entry(table.sign(JUNK, seat, number=last)), count=last),
    ]
    verdict, result = accused("cheated", "wrong-kind", seat, last), placings_of(table)
    yield record_set("COPY-3", "junk-for-the-last-entry", files, verdict, result, about=1)

    pair = StagedMatch("toprench", {"games": 1}, Dice("copies")).until("reveal")
    seat, number = pair.mover.seat, pair.referee.count
    pair.step()
    files = [pair.record(as_evidence(pair.sign(JUNK, seat, number=number)))]
    verdict = accused("forked", "fork", seat, number)
    yield record_set("COPY-4", "fork-at-the-first-reveal", files, verdict, placings_of(pair))


def _placings() -> Iterator[Case]:
    table = whole_table()
    files = [table.record(Item(ItemType.RESIGNATION, table.resignation(2)), count=2)]
    yield record_set("COPY-9", "signed-a-resignation-alone", files, "unfinished", unfinished())
    files = [table.record(count=6) + _DAMAGE, table.record(count=6)]
    yield record_set("COPY-9", "one-copy-is-not-damaged", files, _BAD_ITEM, unfinished())
    basic = StagedMatch("basic", {"colours": 3}, Dice("copies")).until("key").resign(0)
    placings = {NAMES[0]: "lost", NAMES[1]: "drawn"}
    yield record_set("COPY-10", "nobody-wins", [basic.record()], "valid", placings)


def edges() -> Iterator[Case]:
    for sets in _terms, _scores, _lines, _forks, _placings, _left_in_the_coin, _known_to_stand:
        yield from sets()
