"""Headers with each option of each game at its edges, or with two faults (spec/record.md)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.record_case import HEADER, RecordCase, Sample, item
from toprench.peer.conformance.records.signatures import BAD_KEYS
from toprench.peer.conformance.records.table_headers import TABLE
from toprench.peer.conformance.short_matches import ANY_GAME
from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Amend, Fields, in_first, option, put, within, without
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.wire.encoding import encode

_GAMES = {
    "toprench": "games feedback equal-turns",
    "basic": "games colours board",
    "solitaire": "games colours board",
    "penta": "games colours board open-draws",
    "tabu": "games colours board open-draws",
    "guerra": "games colours",
    "limbo": "games colours open-draws limbo-shape",
}
# For each option, values that it takes and values that it does not. The first is the usual one.
_VALUES: Mapping[str, tuple[Sequence[object], Sequence[object]]] = {
    "games": ((1, 100), (0, 101)),
    "feedback": (("count",), ("Count",)),
    "equal-turns": ((False,), (0,)),
    "colours": ((9, 12), (13, "9")),
    "board": ((5, 2, 12, 20), (1, 13, 19, 21, None)),
    "open-draws": ((False,), (0,)),
    "limbo-shape": (("any",), ("none",)),
}
# For one or two seats, and then for three to six.
_FEWEST_COLOURS = {
    "basic": (3, 3, 3, 3, 3),
    "solitaire": (3,),
    "penta": (4, 4, 5, 6, 6),
    "tabu": (4, 4, 5, 6, 6),
    "guerra": (3, 3, 3, 3, 3),
    "limbo": (4, 5, 5, 6, 6),
}
_OPTION = "unknown-option"
_FIELD = "bad-field"


def plain_header(game: str, seats: int, *, table: bool) -> Fields:
    """A header with the usual options, for any number of seats, right or wrong."""
    dice = Dice("options")
    bot = {"bot": False} if table else {}
    return {
        "version": 1,
        "requires": list(TABLE) if table else [],
        "game": game,
        "options": {name: _VALUES[name][0][0] for name in _GAMES[game].split()},
        "seats": [
            {"name": "", "key": Identity(dice.randbytes(32)).key, "nonce": dice.randbytes(32)} | bot
            for _ in range(seats)
        ],
        "ext": {},
    }


def _case(game: str, name: str, reason: str | None, *amends: Amend, seats: int = 0) -> RecordCase:
    """A header alone, which is right if there is no `reason`."""

    def make(_: str) -> Sample:
        header = plain_header(game, seats or (1 if game == "solitaire" else 2), table=seats > 2)
        for amend in amends:
            header = amend(header)
        files = [START + item(HEADER, encode(header))]
        if reason is None:
            return Sample(files, "unfinished", hash32("match", encode(header)))
        return Sample(files, "unsupported" if "unknown" in reason else "damaged", None, reason)

    if seats > 2:
        title = f"header-{game}-of-{seats}-{name}"
        return RecordCase("HEAD-8", title, make, [game], in_kit=False, requires=TABLE)
    requirement = {_OPTION: "HEAD-5", "unknown-seats": "HEAD-4"}.get(reason or _OPTION, "HEAD-6")
    return RecordCase(requirement, f"header-{game}-{name}", make, [game], in_kit=False)


def _options(game: str) -> Iterator[RecordCase]:
    for name, ((usual, *right), wrong) in _VALUES.items():
        if name not in _GAMES[game].split():
            yield _case(game, f"with-{name}", _OPTION, option(name, usual))
            continue
        yield _case(game, f"without-{name}", _FIELD, within("options", without(name)))
        for value in (*right, *wrong):
            label = "as-text" if value == "9" else "nil" if value is None else value
            reason = None if value in right else _OPTION
            yield _case(game, f"{name}-{label}".lower(), reason, option(name, value))
    for seats, fewest in enumerate(_FEWEST_COLOURS.get(game, ()), 2):
        for colours, reason in (fewest, None), (fewest - 1, _OPTION):
            amend = option("colours", colours)
            yield _case(game, f"colours-{colours}", reason, amend, seats=seats if seats > 2 else 0)
    count = 2 if game == "solitaire" else 1
    yield _case(game, f"for-{count}", "unknown-seats", seats=count)


def _two_faults(game: str) -> Iterator[RecordCase]:
    """Each step of the reading comes before the next."""
    small_order = put(key=BAD_KEYS["neutral"])
    steps = [
        ("version", "unknown-version", put(version=2)),
        ("keys", _FIELD, put(more=0)),
        ("feature", "unknown-feature", put(requires=["example.org/x"])),
        ("game-form", _FIELD, put(game=None)),
        ("seat-count", "unknown-seats", put(seats=[])),
        ("options-form", _FIELD, put(options=None)),
    ]
    for (name, reason, first), (later, _, second) in pairwise(steps):
        yield _case(game, f"{name}-before-{later}", reason, first, second)

    def both(name: str, reason: str, first: Amend, second: Amend) -> RecordCase:
        return _case(game, name, reason, first, second)

    unknown_game, no_games = put(game="example.org/x"), option("games", 0)
    yield both("requires-form-before-feature", _FIELD, put(requires=["x", 1]), unknown_game)
    yield both("feature-before-game", "unknown-feature", put(requires=[""]), unknown_game)
    yield both("game-before-seats", "unknown-game", unknown_game, put(seats=None))
    yield both("seat-count-before-option", "unknown-seats", put(seats=[None]), no_games)
    missing = within("options", without(_GAMES[game].split()[-1]))
    yield both("option-before-missing", _OPTION, no_games, missing)
    yield both("option-before-ext", _OPTION, no_games, put(ext=None))
    yield both("option-before-seat", _OPTION, no_games, put(seats=[None, None]))
    bad_key = in_first("seats", small_order)
    yield both("missing-before-key", _FIELD, missing, bad_key)
    yield both("ext-before-key", _FIELD, put(ext=None), bad_key)
    yield both("name-before-key", _FIELD, in_first("seats", put(name=None)), bad_key)
    yield both("key-before-nonce", "bad-key", bad_key, in_first("seats", put(nonce=b"")))
    second_nil = within("seats", lambda seats: [seats[0], None])
    yield both("first-seat-before-second", "bad-key", bad_key, second_nil)
    second_key = within("seats", lambda seats: [seats[0], small_order(seats[1])])
    yield _case(game, "second-key-of-small-order", "bad-key", second_key)
    yield _case(game, "twin-seats", None, within("seats", lambda seats: [seats[0]] * 2))


def record_cases() -> Iterator[RecordCase]:
    for game in _GAMES:
        yield from _options(game)
    for game in ANY_GAME:
        yield from _two_faults(game)
