"""In each game, the headers of tables and continuations at their edges (spec/record.md).

Each limit is tried from both sides, and each step against the next.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.options import plain_header
from toprench.peer.conformance.records.record_case import HEADER, RecordCase, Sample, item
from toprench.peer.conformance.records.signatures import BAD_KEYS
from toprench.peer.conformance.records.table_headers import CONTINUES, TABLE
from toprench.peer.conformance.short_matches import ANY_GAME
from toprench.peer.staging.fields import Amend, Fields, option, put, within, without
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.wire.encoding import encode

_FIELD = "bad-field"
_SEATS = "unknown-seats"
_TWINS = "twin-seats"
_CARRY = "bad-carry"
_LARGEST_TOTAL = 2_147_483_647
_STRANGERS = [bytes([number]) * 32 for number in range(2, 9)]

# What a header gives: a reason, or the totals with which its match begins.
Expected = str | Sequence[int]


def _case(
    title: str, game: str, seats: int, expected: Expected, *amends: Amend, requires: Sequence[str]
) -> RecordCase:
    requirement, name = title.split()

    def make(_: str) -> Sample:
        header = plain_header(game, seats, table=bool(requires))
        for amend in amends:
            header = amend(header)
        files = [START + item(HEADER, encode(header))]
        if not isinstance(expected, str):
            return Sample(files, "unfinished", hash32("match", encode(header)), totals=expected)
        return Sample(files, "unsupported" if "unknown" in expected else "damaged", None, expected)

    label = f"header-{game}-of-{seats}-{name}"
    return RecordCase(requirement, label, make, [game], in_kit=False, requires=requires)


def _in_last(amend: Amend) -> Amend:
    return within("seats", lambda seats: [*seats[:-1], amend(seats[-1])])


def _in_seat(number: int, amend: Amend) -> Amend:
    return within("seats", lambda old: [*old[:number], amend(old[number]), *old[number + 1 :]])


def _first_twins(key: str) -> Amend:
    """Seat 1's `key` is that of seat 0."""
    return lambda header: _in_seat(1, put(**{key: header["seats"][0][key]}))(header)


def _twin(key: str, of: str | None = None) -> Amend:
    """The last seat's `key` is that of the seat before it, or is its field `of`."""
    return lambda header: _in_last(put(**{key: header["seats"][-2][of or key]}))(header)


def _seats(game: str) -> Iterator[RecordCase]:
    most = 2 if game == "toprench" else 6
    some = min(most, 3)

    def case(title: str, seats: int, expected: Expected, *amends: Amend) -> RecordCase:
        return _case(title, game, seats, expected, *amends, requires=TABLE)

    for seats in sorted({2, some, most}):
        yield case("HEAD-7 last-two-share-a-key", seats, _TWINS, _twin("key"))
        yield case("HEAD-7 last-two-share-a-nonce", seats, _TWINS, _twin("nonce"))
    yield case("HEAD-7 nonce-is-a-key", some, [0] * some, _twin("nonce", of="key"))
    yield case("HEAD-8 too-few-seats", 1, _SEATS)
    yield case("HEAD-8 too-many-seats", most + 1, _SEATS)
    yield _case("HEAD-4 without-table", game, 3, _SEATS, requires=())
    yield _case("HEAD-6 bot-without-table", game, 2, _FIELD, _in_last(put(bot=False)), requires=())

    bots = within("seats", lambda seats: [seat | {"bot": True} for seat in seats])
    small_order = put(key=BAD_KEYS["neutral"])
    yield case("HEAD-8 all-bots", 2, [0, 0], bots)
    yield case("HEAD-8 last-without-bot", 2, _FIELD, _in_last(without("bot")))
    yield case("HEAD-8 key-before-bot", 2, "bad-key", _in_last(small_order), _in_last(put(bot=0)))
    yield case("HEAD-8 bot-before-twins", 2, _FIELD, _twin("key"), _in_last(put(bot=None)))
    faults = {"key": ("bad-key", small_order), "bot": (_FIELD, put(bot=None))}
    for (name, (reason, fault)), (other, (_, later)) in permutations(faults.items()):
        title = f"HEAD-8 first-{name}-before-last-{other}"
        yield case(title, some, reason, _in_seat(0, fault), _in_last(later))
    for twin, (name, (reason, fault)) in product(("key", "nonce"), faults.items()):
        if some > 2:
            title = f"HEAD-8 last-{name}-before-earlier-twin-{twin}s"
            yield case(title, some, reason, _first_twins(twin), _in_last(fault))
    yield case("HEAD-8 ext-before-seats", 2, _FIELD, put(ext=None), _in_seat(0, small_order))
    yield case("HEAD-8 features-reversed", 2, _FIELD, put(requires=CONTINUES[::-1]))
    yield case("HEAD-8 feature-before-list", 2, "unknown-feature", put(requires=["continues", ""]))
    yield case("HEAD-8 list-before-seats", 1, _FIELD, put(requires=["table", "table"]))
    if game in ("penta", "tabu", "limbo"):
        few = option("colours", 4)
        yield case("HEAD-8 colours-4", 2, [0, 0], few)
        yield case("HEAD-8 colours-3", 2, "unknown-option", option("colours", 3))
        yield case("HEAD-8 seats-before-colours", 7, _SEATS, few)
        missing = within("options", without("games"))
        yield case("HEAD-8 colours-before-missing", 4, "unknown-option", few, missing)


def _continuing(header: Fields) -> Fields:
    """Two of three have changed seats, after one game of five. The one left out had 3."""
    first, second = (seat["key"] for seat in header["seats"])
    old = {"match": bytes(32), "count": 0, "head": bytes(32), "played": 1}
    carried = old | {"keys": [second, _STRANGERS[0], first], "totals": [2, 3, 1]}
    return option("games", 5)(header) | {"requires": CONTINUES, "ext": {"continues": carried}}


def _carried(amend: Amend) -> Amend:
    return within("ext", within("continues", amend))


def _among(count: int) -> Amend:
    """The old match had so many seats."""
    return lambda old: (
        old
        | {
            "keys": [old["keys"][2], old["keys"][0], *_STRANGERS][:count],
            "totals": [0] * count,
        }
    )


def _carrying(game: str) -> Iterator[RecordCase]:
    def case(name: str, expected: Expected, *amends: Amend) -> RecordCase:
        title = f"CARRY-1 carry-{name}"
        return _case(title, game, 2, expected, _continuing, *amends, requires=CONTINUES)

    def key_1(key: bytes) -> Amend:
        return within("keys", lambda keys: [keys[0], key, keys[2]])

    def stranger_twice(old: Fields) -> Fields:
        return old | {"keys": [*old["keys"], _STRANGERS[0]], "totals": [0] * 4}

    is_tonomi = game != "toprench"
    same, lowest, highest = [1, 2], -_LARGEST_TOTAL, _LARGEST_TOTAL
    changes: dict[str, tuple[Expected, Amend]] = {
        "further-key": (_FIELD, put(game=game)),
        "match-of-31-bytes": (_FIELD, put(match=bytes(31))),
        "head-of-33-bytes": (_FIELD, put(head=bytes(33))),
        "count-500000": (same, put(count=500_000)),
        "count-500001": (_FIELD, put(count=500_001)),
        "count-minus-1": (_FIELD, put(count=-1)),
        "key-of-31-bytes": (_FIELD, key_1(bytes(31))),
        "key-of-small-order": (same, key_1(BAD_KEYS["neutral"])),
        "key-left-out-twice": (_CARRY, stranger_twice),
        "host-is-a-stranger": (_CARRY, within("keys", lambda keys: [*keys[:2], _STRANGERS[1]])),
        "guest-is-a-stranger": (_CARRY, within("keys", lambda keys: [_STRANGERS[1], *keys[1:]])),
        "no-keys": (_CARRY, _among(0)),
        "two-keys": ([0, 0], _among(2)),
        "six-keys": ([0, 0], _among(6)),
        "seven-keys": (_CARRY, _among(7)),
        "total-too-many": (_CARRY, put(totals=[0] * 4)),
        "totals-negative": ([lowest, -1], put(totals=[-1, 0, lowest])),
        "total-too-low": (_FIELD, put(totals=[0, lowest - 1, 0])),
        "total-highest": (same if is_tonomi else _CARRY, put(totals=[2, highest, 1])),
        "total-too-high": (_FIELD, put(totals=[0, highest + 1, 0])),
        "total-of-games": ([5, 2] if is_tonomi else _CARRY, put(totals=[2, 0, 5])),
        "played-0": (same, put(played=0)),
        "played-minus-1": (_FIELD, put(played=-1)),
        "played-4-of-5": (same, put(played=4)),
        "played-5-of-5": (_CARRY if is_tonomi else same, put(played=5)),
        "played-100": (_CARRY, put(played=100)),
        "form-before-keys": (_FIELD, put(keys=[], played=101)),
    }
    for name, (expected, amend) in changes.items():
        yield case(name, expected, _carried(amend))
    yield case("nil", _FIELD, put(ext={"continues": None}))
    yield case("twins-before-form", _TWINS, _twin("nonce"), put(ext={}))
    yield case("not-required", [0, 0], put(requires=TABLE))


def record_cases() -> Iterator[RecordCase]:
    for game in ANY_GAME:
        yield from _seats(game)
        yield from _carrying(game)
    for seats in 1, 2:
        yield _case("HEAD-8 at-a-table", "solitaire", seats, _SEATS, requires=TABLE)
