"""Records with a fault in the file, an envelope or a resignation; and pairs (spec/record.md)."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from toprench.peer.conformance.records.headers import START
from toprench.peer.conformance.records.record_case import (
    ENTRY,
    EVIDENCE,
    HEADER,
    RESIGNATION,
    RecordCase,
    Sample,
    item,
    opening,
    resigned,
)
from toprench.peer.conformance.short_matches import short_match
from toprench.peer.staging.fields import body_of, flipped
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.wire.entries import Entry

LARGEST_ENTRY = 2_097_152

# Gives bytes for a match: an item, or a part of one.
MakeBytes = Callable[[StagedMatch], bytes]


def _unread(
    requirement: str, name: str, reason: str, change: Callable[[bytes], bytes]
) -> RecordCase:
    def make(game: str) -> Sample:
        verdict = "unsupported" if reason == "unknown-version" else "damaged"
        return Sample([change(opening(game).record(count=0))], verdict, None, reason)

    return RecordCase(requirement, name, make)


def after(count: int, requirement: str, name: str, expected: str, tail: MakeBytes) -> RecordCase:
    """`count` entries of a match whose fifth is a resignation, then `tail`.

    `expected` is the verdict, then any reason, then any seat and entry.
    """
    verdict, *details = expected.split()
    reason = details[0] if details else None
    seat, entry = map(int, details[1:]) if details[1:] else (None, None)

    def make(game: str) -> Sample:
        match = resigned(game)
        files = [match.record(count=count) + tail(match)]
        return Sample(files, verdict, match.head(count), reason, seat, entry)

    return RecordCase(requirement, name, make)


def relinked(number: int, previous: MakeBytes, seat: int = 0, signer: int = 0) -> MakeBytes:
    def tail(match: StagedMatch) -> bytes:
        body = Entry.decode(match.entries[2]).body
        identity = match.identities[signer]
        entry = Entry.sign(match.header, identity, number, previous(match), seat, body)
        return item(ENTRY, entry.encode())

    return tail


def _head(match: StagedMatch) -> bytes:
    return match.head(2)


def any_commit(number: int, seat: int, kind: int = EVIDENCE) -> MakeBytes:
    body = {"kind": "coin-commit", "ext": {}, "hash": bytes(32)}
    return lambda match: item(kind, match.sign(body, seat, number=number))


def resign_entry(resignation: MakeBytes, number: int = 2, seat: int = 0) -> MakeBytes:
    def tail(match: StagedMatch) -> bytes:
        body = {"kind": "resign", "ext": {}, "resignation": resignation(match)}
        return item(EVIDENCE, match.sign(body, seat, number=number))

    return tail


def noted(match: StagedMatch, seat: int = 1) -> bytes:
    return item(RESIGNATION, match.resignation(seat))


def other_match(match: StagedMatch) -> StagedMatch:
    """Another match between the same keys."""
    return short_match(match.header.game.name, {"games": 2})


def _framed(match: StagedMatch) -> bytes:
    entry = Entry.decode(match.entries[2])
    return item(EVIDENCE, replace(entry, body=flipped(entry.body, -2)).encode())


def _largest(match: StagedMatch) -> bytes:
    return item(EVIDENCE, match.sign(bytes(LARGEST_ENTRY - 101), 0, number=2))


def _right_evidence(game: str) -> Sample:
    match = opening(game)
    files = [match.record(count=2) + item(EVIDENCE, match.entries[2])]
    return Sample(files, "damaged", match.head(3), "bad-evidence")


def _entry_ext(ext: object) -> Callable[[str], Sample]:
    def make(game: str) -> Sample:
        match = opening(game)
        entry = match.sign(body_of(match.entries[0]) | {"ext": ext}, 0, number=0)
        head = Entry.decode(entry).hash(match.header)
        return Sample([match.record(count=0) + item(ENTRY, entry)], "unfinished", head)

    return make


def _pair_agrees(game: str) -> Sample:
    match = resigned(game)
    return Sample([match.record(), match.record() + noted(match, 0)], "valid", match.head())


def _pair_shorter(game: str) -> Sample:
    match = resigned(game)
    return Sample([match.record(), match.record(count=3)], "unfinished", match.head(3), about=1)


def _pair_forked(game: str) -> Sample:
    match = resigned(game)
    files = [match.record(), match.record(count=1) + any_commit(1, 1, ENTRY)(match)]
    return Sample(files, "forked", match.head(), "fork", 1, 1)


def _pair_unrelated(game: str) -> Sample:
    match = resigned(game)
    return Sample(
        [match.record(), other_match(match).record()], "damaged", match.head(), "other-match"
    )


def _pair_unrelated_cheat(game: str) -> Sample:
    match = resigned(game)
    files = [other_match(match).record(), match.record(count=2) + any_commit(2, 0)(match)]
    return Sample(files, "cheated", match.head(2), "wrong-kind", 0, 2, about=1)


_ITEM = "damaged bad-item"
_LINK = "damaged bad-link"
_UNSIGNED = "damaged bad-signature"
_FORGED = "cheated forged-resignation 0 2"
_TOO_LONG = bytes([ENTRY]) + (LARGEST_ENTRY + 1).to_bytes(4)

_IN_KIT = (
    _unread("REC-1", "file-empty", "not-a-record", lambda _: b""),
    _unread("REC-1", "line-ends-changed", "not-a-record", lambda r: r.replace(b"\r\n", b"\n", 1)),
    _unread("HEAD-1", "format-65535", "unknown-version", lambda _: START[:13] + b"\xff\xff?"),
    _unread("REC-2", "header-cut", "bad-item", lambda record: record[:-1]),
    after(2, "REC-2", "item-of-type-5", _ITEM, lambda _: item(5, b"")),
    after(5, "REC-2", "cut-after-result", _ITEM, lambda _: b"\3"),
    after(2, "REC-2", "resignation-twice", _ITEM, lambda m: noted(m) * 2),
    after(2, "REC-3", "item-too-long", "damaged too-large", lambda _: _TOO_LONG),
    RecordCase("REC-4", "evidence-is-right", _right_evidence),
    after(0, "REC-6", "header-alone", "unfinished", lambda _: b""),
    after(2, "REC-6", "cut-in-entry", "unfinished", lambda m: item(ENTRY, m.entries[2])[:-1]),
    after(2, "REC-6", "resignation-pending", "unfinished", noted),
    after(5, "REC-7", "resigned", "valid", lambda _: b""),
    after(2, "CHAIN-1", "entry-of-100-bytes", "damaged bad-envelope",
          lambda m: item(ENTRY, m.entries[2][:100])),
    after(2, "CHAIN-1", "number-500000", "damaged bad-envelope", relinked(500_000, _head)),
    after(2, "CHAIN-2", "body-edited", _UNSIGNED, _framed),
    after(2, "CHAIN-2", "resignation-edited", _UNSIGNED, lambda m: flipped(noted(m), -9)),
    after(2, "CHAIN-3", "previous-wrong", _LINK, relinked(2, lambda m: m.head(1))),
    after(2, "CHAIN-3", "entry-repeated", _LINK, lambda m: item(ENTRY, m.entries[1])),
    after(4, "CHAIN-4", "second-commit", "forked fork 1 1", any_commit(1, 1)),
    after(0, "CHAIN-5", "seat-1-begins", "cheated out-of-turn 1 0", any_commit(0, 1)),
    after(4, "CHAIN-5", "in-the-other-seats-place", "cheated out-of-turn 0 1", any_commit(1, 0)),
    after(5, "CHAIN-5", "after-the-end", "cheated out-of-turn 1 5", any_commit(5, 1)),
    after(2, "CHAIN-6", "commit-for-open", "cheated wrong-kind 0 2", any_commit(2, 0, ENTRY)),
    after(2, "CHAIN-7", "largest-entry-of-zeros", "cheated bad-encoding 0 2", _largest),
    after(2, "RESIGN-1", "signed-by-other-seat", _FORGED,
          resign_entry(lambda m: b"\1" + m.resignation(0)[1:])),
    RecordCase("ENC-5", "entry-ext", _entry_ext({"": 2**64 - 1, "__proto__": [[[[[[]]]]]]})),
    RecordCase("REC-5", "pair-of-two-matches", _pair_unrelated),
    RecordCase("REC-8", "pair-agrees", _pair_agrees),
    RecordCase("REC-8", "pair-with-one-shorter", _pair_shorter),
    RecordCase("REC-8", "pair-forked", _pair_forked),
)  # fmt: skip
_VARIATIONS = (
    _unread("REC-1", "file-of-14-bytes", "not-a-record", lambda record: record[:14]),
    _unread("REC-1", "top-bit-stripped", "not-a-record", lambda record: b"\x09" + record[1:]),
    _unread("REC-2", "no-items", "bad-item", lambda _: START),
    _unread("REC-2", "header-as-entry", "bad-item", lambda r: START + b"\2" + r[16:]),
    after(2, "REC-2", "item-of-type-0", _ITEM, lambda _: item(0, b"")),
    after(2, "REC-2", "second-header", _ITEM, lambda m: item(HEADER, m.header.data)),
    after(2, "REC-4", "evidence-on-the-chain", "damaged bad-evidence",
          lambda m: item(EVIDENCE, m.entries[0])),
    after(2, "REC-6", "cut-in-item-length", "unfinished", lambda _: b"\x09\0\0\0"),
    after(5, "RESIGN-3", "resignation-void", "valid", noted),
    after(2, "ENC-3", "resignation-of-64-bytes", "damaged bad-field",
          lambda m: item(RESIGNATION, m.resignation(1)[:-1])),
    after(2, "ENC-3", "resignation-of-66-bytes", "damaged bad-field",
          lambda m: item(RESIGNATION, m.resignation(1) + b"\0")),
    after(2, "CHAIN-1", "entry-empty", "damaged bad-envelope", lambda _: item(ENTRY, b"")),
    after(2, "CHAIN-2", "seat-2", _UNSIGNED, relinked(2, _head, seat=2)),
    after(2, "CHAIN-2", "signed-with-other-key", _UNSIGNED, relinked(2, _head, signer=1)),
    after(0, "CHAIN-2", "entry-of-other-match", _UNSIGNED,
          lambda m: any_commit(0, 0)(other_match(m))),
    after(2, "CHAIN-2", "resignation-of-other-match", _UNSIGNED, lambda m: noted(other_match(m))),
    after(2, "CHAIN-3", "number-499999", _LINK, relinked(499_999, _head)),
    after(2, "CHAIN-3", "entry-left-out", _LINK, lambda m: item(ENTRY, m.entries[3])),
    after(5, "CHAIN-4", "fork-after-the-end", "forked fork 0 0", any_commit(0, 0)),
    after(2, "CHAIN-5", "resign-when-not-due", "cheated out-of-turn 1 2",
          resign_entry(lambda m: m.resignation(1), seat=1)),
    after(2, "RESIGN-1", "resignation-of-seat-2", _FORGED,
          resign_entry(lambda m: b"\2" + m.resignation(0)[1:])),
    after(2, "RESIGN-1", "resignation-replayed", _FORGED,
          resign_entry(lambda m: other_match(m).resignation(1))),
    after(2, "ENC-3", "resign-with-64-bytes", "cheated bad-field 0 2",
          resign_entry(lambda m: m.resignation(0)[:-1])),
    RecordCase("ENC-5", "entry-ext-of-1024-bytes", _entry_ext({"a": b"\1" * 1018})),
    RecordCase("ENC-5", "entry-ext-of-64-pairs", _entry_ext({str(n): n for n in range(64)})),
    RecordCase("REC-5", "pair-of-two-matches-with-cheat", _pair_unrelated_cheat),
)  # fmt: skip


def record_cases() -> Iterator[RecordCase]:
    yield from _IN_KIT
    yield from (replace(record_case, in_kit=False) for record_case in _VARIATIONS)
