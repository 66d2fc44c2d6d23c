"""What the vectors of copies.json are made of: one table's match, and the form of a case."""

from collections.abc import Mapping, Sequence
from functools import cache

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.record import Item, ItemType

from .case import Case

_OPTIONS = {"games": 2, "colours": 3}
SEATS = (0, 1, 2)
JUNK = {"kind": "junk", "ext": {}}
# A place in the first game at which a move is due.
EARLY = 12


def table_after(count: int | None = None) -> StagedMatch:
    """Always the same two games of Guerra for three, after `count` entries or after all."""
    match = StagedMatch("guerra", _OPTIONS, Dice("copies"), names=NAMES[:3])
    while match.referee.due and match.referee.count != count:
        match.step()
    return match


whole_table = cache(table_after)


def rival_of(number: int) -> bytes:
    """A second right entry for that place of the table's chain."""
    match = table_after(number)
    return match.sign(match.honest_body() | {"ext": {"again": True}})


def continued(
    old: StagedMatch, seats: Sequence[int], label: str, carried: Carried | None = None
) -> StagedMatch:
    old.rng = Dice(label)
    return old.continued(seats, carried)


def as_entry(data: bytes) -> Item:
    return Item(ItemType.ENTRY, data)


def as_evidence(data: bytes) -> Item:
    return Item(ItemType.EVIDENCE, data)


def sealed(match: StagedMatch, *seats: int) -> bytes:
    return match.record(*(Item(ItemType.SEAL, match.seal(seat)) for seat in seats))


def placings_of(match: StagedMatch) -> dict[str, str]:
    winners = match.referee.winners
    win = "won" if len(winners) == 1 else "drawn"
    seats = enumerate(match.header.seats)
    return {seat.name: win if number in winners else "lost" for number, seat in seats}


def unfinished(*seats: int) -> dict[str, str]:
    return {NAMES[seat]: "unfinished" for seat in seats or SEATS}


def accused(verdict: str, reason: str, seat: int, entry: int) -> Case:
    return {"verdict": verdict, "reason": reason, "seat": seat, "entry": entry}


def record_set(
    requirement: str,
    name: str,
    files: Sequence[bytes],
    verdict: str | Case,
    placings: Mapping[str, str],
    *,
    about: int = 0,
    confirmed: Sequence[int] = (),
    carried: Mapping[StagedMatch, str] | None = None,
) -> Case:
    fields = {"verdict": verdict} if isinstance(verdict, str) else verdict
    if "seat" in fields:
        placings = {**placings, NAMES[fields["seat"]]: "cheated"}
    states = {match.header.match_id.hex(): state for match, state in (carried or {}).items()}
    return {"name": name, "requirement": requirement, **fields} | {
        "about": about,
        "confirmed": list(confirmed),
        "carried": states,
        "placings": dict(sorted(placings.items())),
        "files": files,
    }
