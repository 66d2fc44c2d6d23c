"""Records whose header is at fault, or is odd and right (spec/record.md)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from toprench.peer.conformance.records.record_case import (
    ENTRY,
    HEADER,
    RecordCase,
    Sample,
    item,
    opening,
)
from toprench.peer.conformance.records.signatures import BAD_KEYS, EDGES, Edge
from toprench.peer.conformance.short_matches import ANY_GAME, short_match
from toprench.peer.staging.fields import (
    Amend,
    Change,
    fields_of,
    in_first,
    option,
    put,
    within,
    without,
)
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.wire.encoding import encode
from toprench.protocol.wire.entries import Entry

START = bytes.fromhex("89 544f5052454e4348 0d0a1a0a 0001")
ODD_NAME = "\x1b]0;x\x07\x1b[2J../../\u202e<b>\n\x00"


def _first_seat(change: Change) -> Amend:
    return in_first("seats", change)


def _refused(
    requirement: str, name: str, reason: str, change: Change, games: Sequence[str] = ANY_GAME
) -> RecordCase:
    def make(game: str) -> Sample:
        header = change(fields_of(opening(game).header.data))
        data = header if isinstance(header, bytes) else encode(header)
        verdict = "unsupported" if reason.startswith("unknown-") else "damaged"
        return Sample([START + item(HEADER, data)], verdict, None, reason)

    return RecordCase(requirement, f"header-{name}", make, games)


def _accepted(requirement: str, name: str, amend: Amend) -> RecordCase:
    def make(game: str) -> Sample:
        match = short_match(game, amend=amend).until("coin-open").resign(1)
        return Sample([match.record()], "valid", match.head())

    return RecordCase(requirement, f"header-{name}", make)


def _signed(edge: Edge) -> RecordCase:
    def make(game: str) -> Sample:
        match = opening(game)
        secret = match.secrets[0]
        body = Entry.decode(match.entries[0]).body
        header = encode(_first_seat(put(key=edge.key(secret)))(fields_of(match.header.data)))
        match_id = hash32("match", header)
        head = hash32("entry", match_id, 0, match_id, 0, body)
        entry = Entry(0, match_id, 0, edge.sign(secret, head), body).encode()
        files = [START + item(HEADER, header) + item(ENTRY, entry)]
        if edge.valid:
            return Sample(files, "unfinished", head)
        return Sample(files, "damaged", match_id, "bad-signature")

    return RecordCase("SIG-2", f"signature-{edge.name}", make, in_kit=edge.in_kit)


_OPTION = "unknown-option"
_PENTA = ["penta"]

_IN_KIT = (
    _refused("HEAD-1", "version-65535", "unknown-version", lambda _: {"version": 65535}),
    _refused("HEAD-2", "requires-feature", "unknown-feature", put(requires=["example.org/x"])),
    _refused("HEAD-3", "unknown-game", "unknown-game", put(game="example.org/x")),
    _refused("HEAD-4", "one-seat", "unknown-seats", within("seats", lambda seats: seats[:1])),
    _refused("HEAD-5", "unknown-option", _OPTION, option("example.org/x", 1)),
    _refused("HEAD-5", "games-true", _OPTION, option("games", True)),
    _refused("HEAD-6", "option-missing", "bad-field", within("options", without("games"))),
    _refused("HEAD-6", "extra-key", "bad-field", put(clock=60)),
    _refused("ENC-1", "trailing-byte", "bad-encoding", lambda header: encode(header) + b"\xc0"),
    _refused("REC-3", "of-4097-bytes", "too-large", lambda h: encode(h).ljust(4097, b"\0")),
    _refused("SIG-1", "key-of-order-8", "bad-key", _first_seat(put(key=BAD_KEYS["of-order-8"]))),
    _refused("SIG-1", "key-y-above-p", "bad-key", _first_seat(put(key=BAD_KEYS["y-above-p"]))),
    _accepted("ENC-5", "ext", put(ext={"example.org/x": [None, -1, b"\0", {"é": True}]})),
    _accepted("TEXT-1", "name-with-controls", _first_seat(put(name=ODD_NAME))),
)
_VARIATIONS = (
    _refused("HEAD-1", "version-0", "unknown-version", put(version=0)),
    _refused("HEAD-3", "game-in-capitals", "unknown-game", within("game", str.upper)),
    _refused("HEAD-4", "no-seats", "unknown-seats", put(seats=[])),
    _refused("HEAD-4", "three-seats", "unknown-seats", within("seats", lambda s: [*s, s[0]])),
    _refused("HEAD-5", "games-0", _OPTION, option("games", 0)),
    _refused("HEAD-5", "games-101", _OPTION, option("games", 101)),
    _refused("HEAD-5", "option-of-other-game", _OPTION, option("colours", 9), ["toprench"]),
    _refused("HEAD-5", "feedback-unknown", _OPTION, option("feedback", "none"), ["toprench"]),
    _refused("HEAD-5", "equal-turns-1", _OPTION, option("equal-turns", 1), ["toprench"]),
    _refused("HEAD-5", "penta-with-3-colours", _OPTION, option("colours", 3), _PENTA),
    _refused("HEAD-5", "colours-13", _OPTION, option("colours", 13), _PENTA),
    _refused("HEAD-5", "board-1", _OPTION, option("board", 1), _PENTA),
    _refused("HEAD-5", "board-13", _OPTION, option("board", 13), _PENTA),
    _refused("HEAD-6", "is-a-list", "bad-field", lambda header: [header]),
    _refused("HEAD-6", "no-version", "bad-field", without("version")),
    _refused("HEAD-6", "version-true", "bad-field", put(version=True)),
    _refused("HEAD-6", "version-65536", "bad-field", put(version=65536)),
    _refused("HEAD-6", "no-ext", "bad-field", without("ext")),
    _refused("HEAD-6", "ext-nil", "bad-field", put(ext=None)),
    _refused("HEAD-6", "requires-a-number", "bad-field", put(requires=[1])),
    _refused("HEAD-6", "game-as-bytes", "bad-field", within("game", str.encode)),
    _refused("HEAD-6", "seats-a-map", "bad-field", put(seats={})),
    _refused("HEAD-6", "options-a-list", "bad-field", put(options=[])),
    _refused("HEAD-6", "seat-extra-key", "bad-field", _first_seat(put(ext={}))),
    _refused("HEAD-6", "name-of-65-bytes", "bad-field", _first_seat(put(name="é" * 32 + "a"))),
    _refused("HEAD-6", "key-of-31-bytes", "bad-field", _first_seat(within("key", lambda k: k[1:]))),
    _refused("HEAD-6", "nonce-of-16-bytes", "bad-field", _first_seat(put(nonce=bytes(16)))),
    _refused("ENC-1", "of-4096-bytes", "bad-encoding", lambda h: encode(h).ljust(4096, b"\0")),
    _refused("HEAD-6", "ext-of-1025-bytes", "bad-field", put(ext={"a": b"\1" * 1019})),
    _accepted("ENC-5", "ext-of-1024-bytes", put(ext={"a": b"\1" * 1018})),
    _refused("ENC-1", "empty", "bad-encoding", lambda _: b""),
    _accepted("TEXT-1", "name-empty", _first_seat(put(name=""))),
    _accepted("TEXT-1", "name-of-64-bytes", _first_seat(put(name="é" * 32))),
    _accepted("ENC-1", "name-with-byte-order-mark", _first_seat(put(name="\ufeffe\u0301"))),
)


def record_cases() -> Iterator[RecordCase]:
    yield from _IN_KIT
    yield from (replace(record_case, in_kit=False) for record_case in _VARIATIONS)
    yield from map(_signed, EDGES)
