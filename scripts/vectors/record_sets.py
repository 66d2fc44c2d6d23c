"""What the vectors of copies.json are made of: a few matches, and the form of a case."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Amend, Fields, unchanged, within
from toprench.peer.staging.staged_match import NAMES, StagedMatch
from toprench.protocol.wire.carried import Carried
from toprench.protocol.wire.header import Seat
from toprench.protocol.wire.record import Item, ItemType

from .case import Case

OPTIONS = {"games": 2, "colours": 3}
SEATS = (0, 1, 2)
JUNK = {"kind": "junk", "ext": {}}
DAMAGE = bytes(5)
# A place in the first game at which a move is due.
EARLY = 12


def seated(seats: int = 3, *bots: int, label: str = "copies", **options: int) -> StagedMatch:
    """A table for Guerra, with no entry yet."""
    names, terms = NAMES[:seats], OPTIONS | options
    return StagedMatch("guerra", terms, Dice(label), names=names, table=True, amend=_bots(bots))


def _bots(seats: Sequence[int]) -> Amend:
    def mark(listed: list[Fields]) -> list[Fields]:
        return [seat | {"bot": number in seats} for number, seat in enumerate(listed)]

    return within("seats", mark)


def played_to(match: StagedMatch, entries: int | None) -> StagedMatch:
    while match.referee.due and match.referee.count != entries:
        match.step()
    return match


def table_after(entries: int | None = None) -> StagedMatch:
    """Always the same two games for three, after so many entries or after all."""
    return played_to(seated(), entries)


whole_table = cache(table_after)


def first_where(
    make: Callable[[str], StagedMatch], wanted: Callable[[StagedMatch], bool]
) -> tuple[StagedMatch, str]:
    """The first match, played to its end, that goes as a case needs it, and its label."""
    tries = ((make(str(number)).until(), str(number)) for number in count())
    return next(found for found in tries if wanted(found[0]))


def has_one_winner(match: StagedMatch) -> bool:
    return len(match.referee.winners) == 1


def guerra_for_two(label: str) -> StagedMatch:
    return StagedMatch("guerra", {"colours": 3}, Dice(label))


def again(match: StagedMatch) -> bytes:
    """A right next entry that is not the one that the mover would make."""
    return match.sign(match.honest_body() | {"ext": {"again": True}})


def continued(
    old: StagedMatch,
    seats: Sequence[int],
    label: str = "continued",
    *,
    bots: Sequence[int] | None = None,
    amend: Amend = unchanged,
    **changes: object,
) -> StagedMatch:
    """A continuation for these seats. It carries the whole chain's score, but for `changes`."""
    header, chain = old.header, old.referee
    keys = tuple(seat.key for seat in header.seats)
    played = chain.scores[-1].played
    carried = Carried(header.match_id, chain.count, chain.head, keys, chain.totals, played)
    if bots is None:
        bots = [new for new, seat in enumerate(seats) if header.seats[seat].bot]
    return StagedMatch(
        "guerra",
        header.game.named_options(header.options),
        Dice(label),
        names=[header.seats[seat].name for seat in seats],
        secrets=[old.secrets[seat] for seat in seats],
        carried=replace(carried, **changes),
        amend=lambda fields: amend(_bots(bots)(fields)),
    )


def as_entry(data: bytes) -> Item:
    return Item(ItemType.ENTRY, data)


def as_evidence(data: bytes) -> Item:
    return Item(ItemType.EVIDENCE, data)


def sealed(match: StagedMatch, *seats: int) -> bytes:
    return match.record(*(Item(ItemType.SEAL, match.seal(seat)) for seat in seats))


def resigned(match: StagedMatch, *seats: int, entries: int | None = None) -> bytes:
    """A record with these seats' resignations off the chain."""
    items = (Item(ItemType.RESIGNATION, match.resignation(seat)) for seat in seats)
    return match.record(*items, count=entries)


def placings_of(match: StagedMatch) -> dict[str, str]:
    winners = match.referee.winners
    win = "won" if len(winners) == 1 else "drawn"
    seats = enumerate(match.header.seats)
    return {seat.name: win if number in winners else "lost" for number, seat in seats}


def placed(placing: str, *seats: int) -> dict[str, str]:
    return {NAMES[seat]: placing for seat in seats}


def unfinished(*seats: int) -> dict[str, str]:
    return placed("unfinished", *seats or SEATS)


def players(match: StagedMatch, *seats: int) -> list[Seat]:
    return [match.header.seats[seat] for seat in seats]


def damaged(reason: str) -> Case:
    return {"verdict": "damaged", "reason": reason}


def accused(verdict: str, reason: str, seat: int, entry: int) -> Case:
    return {"verdict": verdict, "reason": reason, "seat": seat, "entry": entry}


def forked(seat: int, entry: int) -> Case:
    return accused("forked", "fork", seat, entry)


def record_set(
    rule: int,
    name: str,
    files: Sequence[bytes],
    verdict: str | Case,
    placings: Mapping[str, str],
    *,
    about: int = 0,
    confirmed: Sequence[int] = (),
    counted: Sequence[StagedMatch] = (),
    friendly: Mapping[StagedMatch, Sequence[Seat]] | None = None,
) -> Case:
    """`friendly` has, for each such continuation, the players that it waits for."""
    fields = {"verdict": verdict} if isinstance(verdict, str) else verdict
    waits = dict.fromkeys(counted, ()) | dict(friendly or {})
    ids = {match: match.header.match_id.hex() for match in waits}
    return {"name": name, "requirement": f"RESULT-{rule}", **fields} | {
        "about": about,
        "confirmed": list(confirmed),
        "carried": {ids[new]: "counted" if new in counted else "friendly" for new in waits},
        "waits_for": {ids[new]: sorted(seat.fingerprint for seat in waits[new]) for new in waits},
        "placings": dict(sorted(placings.items())),
        "files": files,
    }
