"""Records of tables: whole matches, resignations, seals and gifts (spec/record.md)."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from toprench.peer.conformance.records import table_headers
from toprench.peer.conformance.records.record_case import (
    EVIDENCE,
    RESIGNATION,
    SEAL,
    RecordCase,
    Sample,
    item,
    resigned,
)
from toprench.peer.conformance.records.table_headers import CONTINUES, table_case
from toprench.peer.conformance.short_matches import short_match, short_table
from toprench.peer.staging.fields import Amend, Fields, body_of, flipped, put, within, without
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.group import IDENTITY, G

# Whether an entry's body is the one to change.
Suits = Callable[[Fields], object]


@cache
def _played(game: str, seats: int) -> StagedMatch:
    """A whole match. Limbo has fans and open draws, so that it has gifts of both kinds."""
    options = {"limbo-shape": "fan", "open-draws": True} if game == "limbo" else {}
    return short_table(game, seats, options).until()


def _sealed(match: StagedMatch) -> bytes:
    seats = reversed(range(len(match.players)))
    return match.record() + b"".join(item(SEAL, match.seal(seat)) for seat in seats)


def _whole(requirement: str, game: str, seats: int) -> RecordCase:
    def make() -> Sample:
        match = _played(game, seats)
        result = match.referee
        files = [_sealed(match)]
        return Sample(
            files, "valid", result.head, winners=result.winners, totals=result.totals, match=match
        )

    return table_case(requirement, f"{game}-for-{seats}", game, make)


def _caught(match: StagedMatch, number: int, body: Fields, reason: str, seat: int) -> Sample:
    files = [match.record(count=number) + item(EVIDENCE, match.sign(body, seat, number=number))]
    return Sample(files, "cheated", match.head(number), reason, seat, number)


@cache
def _resigned(seats: int) -> StagedMatch:
    return short_table("penta", seats).until("coin-open").resign(1)


def _resignation(seats: int, winners: list[int]) -> Sample:
    match = _resigned(seats)
    return Sample([match.record()], "valid", match.head(), winners=winners, totals=[0] * seats)


def _early_resign_entry() -> Sample:
    match = _resigned(3)
    body = {"kind": "resign", "ext": {}, "resignation": match.resignation(1)}
    return _caught(match, 2, body, "wrong-kind", 2)


def _early_resignation() -> Sample:
    match = _resigned(3)
    files = [match.record(count=1) + item(RESIGNATION, match.resignation(1))]
    return Sample(files, "unfinished", match.head(1))


def _seal(title: str, seals: Callable[[StagedMatch], list[bytes]], count: int = 4) -> RecordCase:
    """The first `count` entries of a chain that is complete with four, and then `seals`."""
    name, reason = title.split()

    def make() -> Sample:
        match = _resigned(3)
        record = match.record(count=count) + b"".join(item(SEAL, seal) for seal in seals(match))
        if reason == "valid":
            return Sample([record], "valid", match.head())
        return Sample([record], "damaged", match.head(count), reason)

    return table_case("SEAL-1", name, "penta", make)


def _on_other_head(_: StagedMatch) -> list[bytes]:
    """A seal on the same match, in which another seat has resigned."""
    return [short_table("penta", 3).until("coin-open").resign(2).seal(0)]


def _seal_without_table(game: str) -> Sample:
    match = resigned(game)
    return Sample([match.record() + item(SEAL, match.seal(0))], "damaged", match.head(), "bad-item")


def _seal_before_reveal() -> Sample:
    """The match has its result, and its chain is not complete."""
    match = short_table("toprench", 2).until("reveal")
    return Sample([match.record() + item(SEAL, match.seal(0))], "damaged", match.head(), "bad-item")


def _hidden(body: Fields) -> object:
    return body.get("gift")


def _shown(body: Fields) -> bool:
    return body.get("move", {}).get("verb") == "give" and not body["gift"]


def _laid(body: Fields) -> object:
    return body.get("move", {}).get("put")


def _edit(title: str, suits: Suits, amend: Amend) -> RecordCase:
    """Limbo for three, with one change to the first entry that suits."""
    requirement, name, reason = title.split()

    def make() -> Sample:
        match = _played("limbo", 3)
        bodies = map(body_of, match.entries)
        number, body = next((n, body) for n, body in enumerate(bodies) if suits(body))
        return _caught(match, number, amend(body), reason, match.referee.author(number))

    return table_case(requirement, name, "limbo", make)


def _gift(**changes: object) -> Amend:
    return within("gift", put(**changes))


def _continuation() -> Sample:
    """Seat 1 resigns in the second of two games. Seats 2 and 0 play that game again."""
    old = short_table("guerra", 3, {"games": 2, "colours": 3}).until("move").until("key").resign(1)
    match = old.continued([2, 0]).until()
    result = match.referee
    return Sample(
        [_sealed(match)], "valid", result.head, winners=result.winners, totals=result.totals
    )


def _chosen_by(by: object, game: str) -> Sample:
    """A match for two, whose first choice says what made it."""
    match = short_match(game).until("hide")
    entry = match.sign(match.honest_body() | {"ext": {"by": by}})
    match.accept(entry)
    return Sample([match.record()], "unfinished", match.head())


def record_cases() -> Iterator[RecordCase]:
    yield from table_headers.record_cases()
    yield _whole("CHECK-1", "toprench", 2)
    for game, seats in ("penta", 3), ("tabu", 3), ("basic", 4), ("guerra", 6):
        yield _whole("SEATS-1", game, seats)
    yield _whole("GIFT-1", "limbo", 2)
    yield _whole("GIFT-1", "limbo", 3)

    yield table_case("RESIGN-4", "resign-before-last-commit", "penta", _early_resign_entry)
    yield table_case("RESIGN-4", "resignation-pending", "penta", _early_resignation)
    yield table_case("RESIGN-5", "three-resigned", "penta", partial(_resignation, 3, []))
    yield table_case("RESIGN-5", "two-resigned", "penta", partial(_resignation, 2, [0]))

    yield _seal("one-seal valid", lambda m: [m.seal(2)])
    yield _seal("seal-too-early bad-item", lambda m: [m.seal(0)], count=3)
    yield _seal("seal-twice bad-item", lambda m: [m.seal(0), m.seal(0)])
    yield _seal("seal-of-64-bytes bad-field", lambda m: [m.seal(0)[:-1]])
    yield _seal("seal-of-other-seat bad-signature", lambda m: [flipped(m.seal(0))])
    yield _seal("seal-of-no-seat bad-signature", lambda m: [b"\x03" + m.seal(0)[1:]])
    yield _seal("seal-is-a-resignation bad-signature", lambda m: [m.resignation(0)])
    yield _seal("seal-on-other-head bad-signature", _on_other_head)
    yield table_case("SEAL-1", "seal-before-the-reveals", "toprench", _seal_before_reveal)
    yield RecordCase("SEAL-1", "seal-without-table", _seal_without_table, in_kit=False)

    yield _edit("GIFT-1 gift-names-a-tile bad-move", _hidden, within("move", put(tile=[0, 0])))
    yield _edit("GIFT-1 gift-of-no-slot wrong-length", _hidden, put(slots=[]))
    yield _edit("GIFT-1 gift-from-the-bag tile-not-held", _hidden, put(slots=[24]))
    yield _edit("GIFT-1 gift-with-show tile-not-held", _hidden, put(shows=bytes(64)))
    yield _edit("GIFT-1 hidden-gift-nil bad-field", _hidden, put(gift=None))
    yield _edit("GIFT-1 gift-no-point bad-point", _hidden, _gift(b=b"\xff" * 32))
    yield _edit("GIFT-1 shown-gift-not-nil bad-field", _shown, put(gift={}))
    yield _edit("GIFT-1 lay-with-gift bad-field", _laid, put(gift={}))
    yield _edit("GIFT-1 lay-without-gift-key bad-field", _laid, without("gift"))
    yield _edit("GIFT-2 gift-changed false-gift", _hidden, _gift(b=G))
    yield _edit("GIFT-2 gift-a-is-identity false-gift", _hidden, _gift(a=IDENTITY))
    yield _edit("GIFT-2 gift-not-proved false-gift", _hidden, _gift(proof=b""))

    yield table_case("CARRY-2", "continued", "guerra", _continuation, CONTINUES)
    for name, by in {"clock": "clock", "away": "away", "bot": "bot", "a-list": [1]}.items():
        make = partial(_chosen_by, by)
        yield RecordCase("BY-1", f"chosen-by-{name}", make, ["toprench"], in_kit=False)
