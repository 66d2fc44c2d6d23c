"""The verdict on a record, worked out afresh from its bytes (spec/record.md)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import BinaryIO

from toprench.protocol.errors import Fault, Outcome, Reason, Rejected, Unsupported, require
from toprench.protocol.games.events import Event
from toprench.protocol.match.referee import Referee
from toprench.protocol.wire.record import Item, ItemType, RecordReader

# Called after each accepted entry, with its events.
Watcher = Callable[[Referee, list[Event]], None]


@dataclass(frozen=True)
class Verdict:
    """`referee` has accepted every good entry, and is None where the header could not be read.

    `seat` is set only for `cheated` and `forked`, and `needs` only for `unsupported`.
    `cut` says that the file ends in the middle of an item. `entered_twice` says that the fork is
    a `coin-open` in two continuations of one match.
    """

    outcome: Outcome
    referee: Referee | None = None
    reason: Reason | None = None
    entry: int | None = None
    seat: int | None = None
    needs: str | None = None
    cut: bool = False
    entered_twice: bool = False

    @property
    def head(self) -> bytes | None:
        return self.referee.head if self.referee else None

    @classmethod
    def of(cls, fault: Fault, referee: Referee | None) -> "Verdict":
        if isinstance(fault, Rejected):
            return cls(fault.outcome, referee, fault.reason, fault.entry, fault.seat)
        if isinstance(fault, Unsupported):
            return cls(Outcome.UNSUPPORTED, referee, fault.reason, needs=fault.needs)
        return cls(Outcome.DAMAGED, referee, fault.reason)


def take_item(referee: Referee, item: Item, accept: Callable[[bytes], list[Event]]) -> list[Event]:
    """Apply one item of a record, or raise the `Fault` that it shows.

    `accept` is that of `referee`, or of the Player that holds it.
    """
    if item.type is ItemType.RESIGNATION:
        require(referee.note(item.data), Reason.BAD_ITEM)
        return []
    if item.type is ItemType.SEAL:
        require(referee.note_seal(item.data), Reason.BAD_ITEM)
        return []
    if item.type is ItemType.ENTRY:
        return accept(item.data)
    if not referee.has(item.data):
        accept(item.data)
    raise Fault(Reason.BAD_EVIDENCE)


def verify(stream: BinaryIO, watch: Watcher | None = None) -> Verdict:
    """Check a record from its first byte. No content makes this raise."""
    try:
        reader = RecordReader(stream)
    except Fault as fault:
        return Verdict.of(fault, None)
    return verify_rest(Referee(reader.header), reader, reader, watch)


def verify_rest(
    referee: Referee, items: Iterable[Item], reader: RecordReader, watch: Watcher | None = None
) -> Verdict:
    """The verdict on a record, given the `items` of `reader` that `referee` has yet to take."""
    try:
        for item in items:
            events = take_item(referee, item, referee.accept)
            if watch and item.type is ItemType.ENTRY:
                watch(referee, events)
    except Fault as fault:
        return Verdict.of(fault, referee)
    if referee.winners is None:
        return Verdict(Outcome.UNFINISHED, referee, cut=reader.cut)
    if reader.cut:
        # What was cut off may have been evidence.
        return Verdict(Outcome.DAMAGED, referee, Reason.BAD_ITEM, cut=True)
    return Verdict(Outcome.VALID, referee)


def verify_pair(
    first: BinaryIO, second: BinaryIO, watch: Watcher | None = None
) -> tuple[Verdict, int]:
    """Check two records, and that they agree.

    Gives the worst verdict, and which record (0 or 1) it is about.
    """
    verdicts = [(verify(first, watch), 0), (verify(second, watch), 1)]
    ours, theirs = (verdict.referee for verdict, _ in verdicts)
    if ours and theirs and (conflict := _compare(ours, theirs)):
        verdicts.append((conflict, 0))
    return worst(verdicts)


def worst(verdicts: Sequence[tuple[Verdict, int]]) -> tuple[Verdict, int]:
    """The first of the worst, among verdicts that each come with the number of their record."""
    return max(verdicts, key=lambda pair: list(Outcome).index(pair[0].outcome))


def _compare(ours: Referee, theirs: Referee) -> Verdict | None:
    if ours.header.match_id != theirs.header.match_id:
        return Verdict(Outcome.DAMAGED, ours, Reason.OTHER_MATCH)
    return fork_between(ours, theirs)


def fork_between(ours: Referee, theirs: Referee) -> Verdict | None:
    """The verdict on two chains of one match that part, or None if one begins the other."""
    for number in range(min(ours.count, theirs.count)):
        # After equal chains the same seat was due, and both Referees checked its signature.
        if ours.head_at(number + 1) != theirs.head_at(number + 1):
            return Verdict(Outcome.FORKED, ours, Reason.FORK, number, ours.author(number))
    return None
