"""Records of tables whose header is at fault, or is odd and right (spec/record.md)."""

from collections.abc import Callable, Iterator
from functools import cache

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.record_case import HEADER, RecordCase, Sample, item
from toprench.peer.conformance.short_matches import short_table
from toprench.peer.staging.fields import (
    Amend,
    Fields,
    fields_of,
    in_first,
    option,
    put,
    within,
    without,
)
from toprench.protocol.wire.encoding import encode

TABLE = ("table",)
CONTINUES = ("table", "continues")


def table_case(
    requirement: str,
    name: str,
    game: str,
    make: Callable[[], Sample],
    requires: tuple[str, ...] = TABLE,
) -> RecordCase:
    """A vector. The kit feeds it only if it lists it by name, and to a client that has tables."""
    return RecordCase(
        requirement, f"table-{name}", lambda _: make(), [game], in_kit=False, requires=requires
    )


@cache
def _header(game: str, requires: tuple[str, ...]) -> bytes:
    match = short_table(game, 2 if game == "toprench" else 3)
    return (match.continued([0, 2]) if requires == CONTINUES else match).header.data


def _refused(
    title: str, amend: Amend, game: str = "penta", requires: tuple[str, ...] = TABLE
) -> RecordCase:
    requirement, name, reason = title.split()

    def make() -> Sample:
        data = encode(amend(fields_of(_header(game, requires))))
        verdict = "unsupported" if reason.startswith("unknown-") else "damaged"
        return Sample([START + item(HEADER, data)], verdict, None, reason)

    return table_case(requirement, name, game, make, requires)


def _carrying(title: str, amend: Amend) -> RecordCase:
    return _refused(
        f"CARRY-1 {title}", within("ext", within("continues", amend)), "penta", CONTINUES
    )


def _with_ext(name: str, **ext: object) -> RecordCase:
    def make() -> Sample:
        match = short_table("penta", 3, amend=put(ext=ext))
        match.step()
        return Sample([match.record()], "unfinished", match.head())

    return table_case("HEAD-9", name, "penta", make)


def _twin(key: str) -> Amend:
    return within("seats", lambda seats: [*seats[:2], seats[2] | {key: seats[0][key]}])


def _seats(count: int) -> Amend:
    """So many seats. Their number is checked before their keys, which repeat."""

    def repeat(seats: list[Fields]) -> list[Fields]:
        return (seats * count)[:count]

    return within("seats", repeat)


def record_cases() -> Iterator[RecordCase]:
    yield _refused("HEAD-7 one-key-twice twin-seats", _twin("key"))
    yield _refused("HEAD-7 one-nonce-twice twin-seats", _twin("nonce"))
    yield _refused("HEAD-8 one-seat unknown-seats", _seats(1))
    yield _refused("HEAD-8 seven-seats unknown-seats", _seats(7), "guerra")
    yield _refused("HEAD-8 toprench-for-three unknown-seats", _seats(3), "toprench")
    yield _refused("HEAD-8 too-few-colours unknown-option", option("colours", 4), "limbo")
    yield _refused("HEAD-8 bot-missing bad-field", in_first("seats", without("bot")))
    yield _refused("HEAD-8 bot-is-1 bad-field", in_first("seats", put(bot=1)))
    yield _refused("HEAD-8 required-twice bad-field", put(requires=["table", "table"]))
    yield _refused("HEAD-8 continues-alone bad-field", put(requires=["continues"]))
    yield _refused("HEAD-8 and-more unknown-feature", put(requires=["table", "example.org/x"]))
    yield _with_ext("ext-known", seats=6, clock=30, date="2024-02-29")
    yield _with_ext("ext-out-of-range", seats=7, clock=4, date="2023-02-29")
    yield _with_ext("ext-of-other-types", seats="3", clock=True, date=2024, continues=[])
    yield _refused("CARRY-1 carry-missing bad-field", put(ext={}), "penta", CONTINUES)
    yield _carrying("carry-without-head bad-field", without("head"))
    yield _carrying("carry-101-games bad-field", put(played=101))
    yield _carrying("carry-all-games bad-carry", put(played=1))
    yield _carrying("carry-total-missing bad-carry", put(totals=[0, 0]))
    yield _carrying("carry-key-twice bad-carry", within("keys", lambda k: [k[0], k[0], k[2]]))
    yield _carrying("carry-stranger bad-carry", within("keys", lambda k: [*k[:2], bytes(32)]))
