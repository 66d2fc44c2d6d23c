"""Which of two faults in a chain or a file gives the verdict (spec/record.md)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from toprench.peer.conformance.records.chains import (
    LARGEST_ENTRY,
    MakeBytes,
    after,
    any_commit,
    noted,
    other_match,
    relinked,
    resign_entry,
)
from toprench.peer.conformance.records.record_case import (
    ENTRY,
    EVIDENCE,
    RecordCase,
    Sample,
    item,
    resigned,
)
from toprench.peer.conformance.records.signatures import nonce_zero
from toprench.peer.staging.fields import Fields, body_of
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.wire.entries import Entry

_NOT_A_VALUE = b"\xc1"
_TOO_LONG = (LARGEST_ENTRY + 1).to_bytes(4)


def _signed(body: object, seat: int = 0, number: int = 2) -> MakeBytes:
    return lambda match: item(EVIDENCE, match.sign(body, seat, number=number))


def _opening(**changes: object) -> MakeBytes:
    """Seat 0's `coin-open`, changed."""
    return lambda match: _signed(body_of(match.entries[2]) | changes)(match)


def _other_coin(match: StagedMatch) -> bytes:
    return _opening(value=1 - body_of(match.entries[2])["value"])(match)


def _resigning(match: StagedMatch) -> Fields:
    return {"kind": "resign", "ext": {}, "resignation": match.resignation(0)}


def _signed_again(match: StagedMatch) -> bytes:
    """Entry 0, with another signature that verifies."""
    sign = nonce_zero((1).to_bytes(32, "little"))
    signature = sign(match.secrets[0], match.head(1))
    return replace(Entry.decode(match.entries[0]), signature=signature).encode()


def _junk(seat: int, number: int) -> MakeBytes:
    return _signed(_NOT_A_VALUE, seat, number)


def _start(match: StagedMatch) -> bytes:
    return match.head(0)


_ONE_RECORD = (
    after(2, "CHAIN-1", "envelope-before-signature", "damaged bad-envelope",
          relinked(500_000, _start, signer=1)),
    after(2, "CHAIN-2", "signature-before-link", "damaged bad-signature",
          relinked(2, _start, signer=1)),
    after(2, "CHAIN-3", "link-before-fork", "damaged bad-link", relinked(0, lambda m: m.head(1))),
    after(2, "CHAIN-3", "link-before-turn", "damaged bad-link", relinked(2, _start, 1, 1)),
    after(2, "CHAIN-3", "number-one-too-high", "damaged bad-link",
          relinked(3, lambda m: m.head(2))),
    after(5, "CHAIN-3", "link-before-the-end", "damaged bad-link", relinked(5, _start)),
    after(2, "CHAIN-4", "fork-before-body", "forked fork 1 1", _junk(1, 1)),
    after(2, "CHAIN-4", "fork-as-entry", "forked fork 0 0", any_commit(0, 0, ENTRY)),
    after(2, "CHAIN-5", "turn-before-body", "cheated out-of-turn 1 2", _junk(1, 2)),
    after(2, "CHAIN-5", "old-turn-before-body", "cheated out-of-turn 1 0", _junk(1, 0)),
    after(2, "ENC-3", "ext-before-kind", "cheated bad-field 0 2", _opening(kind="x", ext=None)),
    after(2, "ENC-3", "no-ext-before-kind", "cheated bad-field 0 2", _signed({"kind": "x"})),
    after(2, "CHAIN-6", "kind-before-keys", "cheated wrong-kind 0 2",
          _signed({"kind": "coin-commit", "ext": {}})),
    after(2, "ENC-3", "keys-before-coin", "cheated bad-field 0 2", _opening(salt=bytes(32), a=0)),
    after(2, "ENC-3", "coin-of-2", "cheated bad-field 0 2", _opening(value=2)),
    after(2, "ENC-3", "coin-of-minus-1", "cheated bad-field 0 2", _opening(value=-1)),
    after(2, "ENC-3", "salt-of-33-bytes", "cheated bad-field 0 2", _opening(salt=bytes(33))),
    after(2, "COIN-1", "first-coin-flipped", "cheated bad-coin 0 2", _other_coin),
    after(1, "CHAIN-5", "open-before-all-commit", "cheated out-of-turn 0 1",
          lambda m: _signed(body_of(m.entries[2]), number=1)(m)),
    after(2, "CHAIN-5", "seat-1-opens-first", "cheated out-of-turn 1 2",
          lambda m: _signed(body_of(m.entries[3]), seat=1)(m)),
    after(2, "ENC-3", "resign-with-further-key", "cheated bad-field 0 2",
          lambda m: _signed(_resigning(m) | {"a": 0})(m)),
    after(2, "ENC-3", "resign-with-ext-nil", "cheated bad-field 0 2",
          lambda m: _signed(_resigning(m) | {"ext": None})(m)),
    after(2, "ENC-3", "resign-with-text", "cheated bad-field 0 2",
          lambda m: _signed(_resigning(m) | {"resignation": "x" * 65})(m)),
    after(5, "CHAIN-5", "resign-after-resign", "cheated out-of-turn 0 5",
          resign_entry(lambda m: m.resignation(1), number=5)),
    after(2, "CHAIN-3", "entry-signed-again", "damaged bad-link",
          lambda m: item(ENTRY, _signed_again(m))),
    after(2, "REC-4", "evidence-signed-again", "damaged bad-evidence",
          lambda m: item(EVIDENCE, _signed_again(m))),
    after(2, "REC-2", "type-before-length", "damaged bad-item", lambda _: b"\x09" + _TOO_LONG),
    after(2, "REC-2", "type-before-cut", "damaged bad-item", lambda _: item(9, b"ab")[:-1]),
    after(2, "CHAIN-7", "fault-before-next-item", "cheated bad-encoding 0 2",
          lambda m: _junk(0, 2)(m) + item(9, b"")),
    after(2, "REC-6", "cut-in-evidence", "unfinished", lambda m: _junk(0, 2)(m)[:-1]),
    after(2, "REC-6", "cut-in-largest-item", "unfinished",
          lambda _: bytes([ENTRY]) + LARGEST_ENTRY.to_bytes(4)),
    after(5, "REC-2", "evidence-cut-after-result", "damaged bad-item",
          lambda m: _junk(0, 5)(m)[:-1]),
    after(2, "REC-6", "both-resignations-pending", "unfinished", lambda m: noted(m) + noted(m, 0)),
    after(2, "CHAIN-2", "signature-before-repetition", "damaged bad-signature",
          lambda m: noted(m) + noted(other_match(m))),
)  # fmt: skip


def _moved_on(game: str) -> Sample:
    """A pending resignation does not make later entries wrong."""
    match = resigned(game)
    record = match.record(count=2) + noted(match, 0) + item(ENTRY, match.entries[2])
    return Sample([record], "unfinished", match.head(3))


def _pair(name: str, make: Callable[[StagedMatch], Sample]) -> RecordCase:
    return RecordCase("REC-8", f"pair-{name}", lambda game: make(resigned(game)))


def _forked(match: StagedMatch, number: int) -> bytes:
    """A right record whose `coin-commit` of that number is another."""
    return match.record(count=number) + any_commit(number, number, ENTRY)(match)


def _cheated(match: StagedMatch, seat: int) -> bytes:
    return match.record(count=2) + _junk(seat, 2)(match)


def _forked_twice(match: StagedMatch) -> Sample:
    """The second record shows a fork of seat 1, and parts from the first at seat 0's entry."""
    second = match.record(count=2) + _junk(1, 1)(match)
    return Sample([_forked(match, 0), second], "forked", match.head(2), "fork", 1, 1, about=1)


_TWO_RECORDS = (
    _pair("forked-at-0", lambda m: Sample(
        [m.record(), _forked(m, 0)], "forked", m.head(), "fork", 0, 0)),
    _pair("first-shorter", lambda m: Sample(
        [m.record(count=3), m.record()], "unfinished", m.head(3))),
    _pair("both-unfinished", lambda m: Sample(
        [m.record(count=1), m.record(count=3)], "unfinished", m.head(1))),
    _pair("both-cheated", lambda m: Sample(
        [_cheated(m, 1), _cheated(m, 0)], "cheated", m.head(2), "out-of-turn", 1, 2)),
    _pair("cheat-before-fork", lambda m: Sample(
        [_forked(m, 1), _cheated(m, 0)], "cheated", m.head(2), "bad-encoding", 0, 2, about=1)),
    _pair("own-fork-before-the-pairs", _forked_twice),
    _pair("fork-before-damage", lambda m: Sample(
        [m.record() + item(9, b""), _forked(m, 1)], "forked", m.head(), "fork", 1, 1)),
    _pair("own-damage-before-other-match", lambda m: Sample(
        [other_match(m).record(), m.record() + b"\0"], "damaged", m.head(), "bad-item", about=1)),
    _pair("first-unread", lambda m: Sample([b"", m.record()], "damaged", None, "not-a-record")),
    _pair("damaged-before-unsupported", lambda m: Sample(
        [m.record()[:13] + b"\0\2", b""], "damaged", None, "not-a-record", about=1)),
    _pair("unsupported-before-unfinished", lambda m: Sample(
        [m.record(count=1), m.record()[:13] + b"\0\2"], "unsupported", None, "unknown-version",
        about=1)),
)  # fmt: skip


def record_cases() -> Iterator[RecordCase]:
    moved_on = RecordCase("REC-6", "entry-after-a-resignation", _moved_on)
    for record_case in (*_ONE_RECORD, moved_on, *_TWO_RECORDS):
        yield replace(record_case, in_kit=False)
