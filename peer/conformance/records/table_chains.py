"""Resignations, seals and envelopes at a table, in each game and at several sizes (spec/record.md).

Each match ends in its coin flip, which is all that these rules need.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from toprench.peer.conformance.records.chains import MakeBytes, any_commit, noted, resign_entry
from toprench.peer.conformance.records.record_case import (
    ENTRY,
    EVIDENCE,
    SEAL,
    RecordCase,
    Sample,
    item,
)
from toprench.peer.conformance.records.table_headers import TABLE
from toprench.peer.conformance.short_matches import TILE_GAMES, short_table, table_options
from toprench.peer.staging.fields import flipped
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.wire.entries import Entry, Seal

_ITEM = "damaged bad-item"
_UNSIGNED = "damaged bad-signature"


@cache
def _resigned(game: str, seats: int) -> StagedMatch:
    """Every seat commits, and seat 0 then appends the resignation of the last."""
    match = short_table(game, seats, table_options(game, seats))
    return match.until("coin-open").resign(seats - 1)


def _seal(match: StagedMatch, seat: int = 0) -> bytes:
    return item(SEAL, match.seal(seat))


def _seal_of_other_count(match: StagedMatch) -> bytes:
    count = len(match.entries) - 1
    return item(SEAL, Seal.sign(match.header, match.identities[0], 0, count, match.head()).encode())


def _cases(game: str, seats: int) -> Iterator[RecordCase]:
    last, whole = seats - 1, seats + 1

    def after(count: int, title: str, expected: str, tail: MakeBytes, *sealed: int) -> RecordCase:
        """As `chains.after`. In a record that is `valid`, these seats have `sealed`."""
        requirement, name = title.split()
        verdict, *details = expected.split()

        def make(_: str) -> Sample:
            match = _resigned(game, seats)
            sample = Sample([match.record(count=count) + tail(match)], verdict, match.head(count))
            if verdict == "valid":
                winners = [0] if seats == 2 and game != "basic" else []
                return replace(sample, winners=winners, totals=[0] * seats, confirmed=sealed)
            seat, entry = map(int, details[1:]) if details[1:] else (None, None)
            return replace(sample, reason=details[0] if details else None, seat=seat, entry=entry)

        return RecordCase(requirement, f"{game}-of-{seats}-{name}", make, [game], False, TABLE)

    def own(match: StagedMatch) -> bytes:
        return match.resignation(last)

    def of_no_seat(data: bytes) -> bytes:
        return bytes([seats]) + data[1:]

    def by_no_seat(match: StagedMatch) -> bytes:
        return item(ENTRY, replace(Entry.decode(match.entries[last]), seat=seats).encode())

    def opening(match: StagedMatch) -> bytes:
        body = {"kind": "coin-open", "ext": {}, "value": seats, "salt": bytes(32)}
        return item(EVIDENCE, match.sign(body, 0, number=seats))

    early = f"cheated wrong-kind {last} {last}"
    forged = f"cheated forged-resignation 0 {seats}"
    too_late = f"cheated out-of-turn {last} {whole}"
    yield from (
        after(0, "RESIGN-4 resign-in-entry-0", "cheated wrong-kind 0 0", resign_entry(own, 0)),
        after(last, "RESIGN-4 resign-for-the-last-commit", early, resign_entry(own, last, last)),
        after(last, "RESIGN-4 kind-before-resignation", early,
              resign_entry(lambda _: b"", last, last)),
        after(whole, "RESIGN-5 resign-for-the-first-open", "valid", lambda _: b""),
        after(seats, "RESIGN-1 resignation-of-no-seat", forged,
              resign_entry(lambda m: of_no_seat(own(m)), seats)),
        after(0, "REC-6 every-seat-has-resigned", "unfinished",
              lambda m: b"".join(noted(m, seat) for seat in range(seats))),
        after(last, "CHAIN-2 entry-of-no-seat", _UNSIGNED, by_no_seat),
        after(whole, "CHAIN-4 last-seat-forks", f"forked fork {last} {last}",
              any_commit(last, last)),
        after(seats, "ENC-3 coin-of-n", f"cheated bad-field 0 {seats}", opening),
        after(whole, "REC-2 item-of-type-6", _ITEM, lambda _: item(6, b"")),
        after(whole, "SEAL-1 resignation-between-seals", "valid",
              lambda m: _seal(m, last) + noted(m, 0) + _seal(m), 0, last),
        after(whole, "SEAL-1 evidence-after-a-seal", too_late,
              lambda m: _seal(m) + any_commit(whole, last)(m)),
        after(whole, "SEAL-1 entry-after-a-seal", too_late,
              lambda m: _seal(m) + any_commit(whole, last, ENTRY)(m)),
        after(seats, "SEAL-1 seal-before-the-last-entry", _ITEM, lambda _: item(SEAL, b"")),
        after(whole, "SEAL-1 seal-of-66-bytes", "damaged bad-field",
              lambda m: item(SEAL, m.seal(0) + b"\0")),
        after(whole, "SEAL-1 seal-of-no-seat", _UNSIGNED,
              lambda m: item(SEAL, of_no_seat(m.seal(last)))),
        after(whole, "SEAL-1 seal-of-other-count", _UNSIGNED, _seal_of_other_count),
        after(whole, "SEAL-1 signature-before-second-seal", _UNSIGNED,
              lambda m: _seal(m) + flipped(_seal(m), -9)),
        after(whole, "SEAL-1 seal-again-later", _ITEM,
              lambda m: _seal(m) + _seal(m, last) + _seal(m)),
        after(whole, "REC-2 seal-cut", _ITEM, lambda m: _seal(m)[:-1]),
    )  # fmt: skip


def record_cases() -> Iterator[RecordCase]:
    yield from _cases("toprench", 2)
    for game in TILE_GAMES:
        for seats in 2, 3, 6:
            yield from _cases(game, seats)
