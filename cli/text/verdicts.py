"""Verdicts: reading a record file, and saying what was found."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from toprench.cli.errors import Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.narration import Narrator
from toprench.peer.errors import PeerError, cause_of
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Header, Seat

STATUS = {
    Outcome.VALID: Status.DONE,
    Outcome.UNFINISHED: Status.UNFINISHED,
    Outcome.UNSUPPORTED: Status.DAMAGED,
    Outcome.DAMAGED: Status.DAMAGED,
    Outcome.FORKED: Status.CHEATED,
    Outcome.CHEATED: Status.CHEATED,
}
# As many digits of a match id as `matches` shows.
_ID_DIGITS = 8


@contextmanager
def open_record(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise PeerError("cannot-read", path=path, cause=cause_of(error)) from error


def verdict_lines(verdict: Verdict, words: Words) -> list[str]:
    """What the verdict means, in sentences."""
    referee, reason = verdict.referee, verdict.reason
    if reason:
        return _fault_lines(verdict, reason, words)
    assert referee is not None
    names = Narrator(words, referee.header).names
    lines = [words("reasons.checked", count=referee.count)]
    if referee.winners is not None:
        return lines + ([words("reasons.no-reveal")] if referee.due else [])
    assert referee.due is not None
    games = referee.scores[-1].played
    lines.append(words("reasons.due", games=games, name=names[referee.due.seat]))
    if resignation := referee.pending_resignation:
        lines.append(words("reasons.pending", name=names[resignation.seat]))
    return lines + ([words("reasons.cut")] if verdict.cut else [])


def _fault_lines(verdict: Verdict, reason: Reason, words: Words) -> list[str]:
    if verdict.referee and verdict.seat is not None and verdict.entry is not None:
        player = verdict.referee.header.seats[verdict.seat]
        return [
            accusation_line(verdict.outcome, reason, verdict.entry, verdict.seat, player, words)
        ]
    fields = {"why": words(f"reasons.{reason}", needs=verdict.needs), "reason": reason}
    if reason is Reason.OTHER_MATCH:
        return [words("records.other-match", **fields), words("records.try-standings")]
    if reason is Reason.BAD_CARRY:
        return [words("records.bad-carry", **fields)]
    return [words(f"reasons.{verdict.outcome}", **fields)]


def accusation_line(
    outcome: Outcome, reason: Reason, entry: int, seat: int, player: Seat, words: Words
) -> str:
    return words(
        f"reasons.{outcome}",
        name=player.name,
        seat=seat,
        fingerprint=player.fingerprint,
        entry=entry,
        why=words(f"reasons.{reason}"),
        reason=reason,
        requirement=reason.requirement,
    )


def brief_id(digest: bytes) -> str:
    return digest.hex()[:_ID_DIGITS]


def seat_line(number: int, seat: Seat, words: Words) -> str:
    name = words("records.bot", name=seat.name) if seat.bot else seat.name
    return words("reasons.seat", seat=number, name=name, fingerprint=seat.fingerprint)


def seal_lines(referee: Referee, confirmed: Collection[int], words: Words) -> list[str]:
    """Who has confirmed the ending. Only the complete chain of a table has seals."""
    if not referee.header.table or referee.due:
        return []
    names = Narrator(words, referee.header).names
    if len(confirmed) in (0, len(names)):
        return [words("records.sealed.all" if confirmed else "records.sealed.none")]
    sealed = ", ".join(names[seat] for seat in confirmed)
    others = ", ".join(name for seat, name in enumerate(names) if seat not in confirmed)
    return [words("records.sealed.some", names=sealed, others=others)]


def carried_line(header: Header, state: str, words: Words) -> str:
    """What a continuation carries, and how that stands by `Comparison.continuations`."""
    carried = header.carried
    assert carried is not None
    totals = Narrator(words, header).scores([carried.total(seat.key) for seat in header.seats])
    ids = {"match": brief_id(header.match_id), "old": brief_id(carried.match_id)}
    line = words("records.continues", games=carried.played, totals=totals, **ids)
    return f"{line} {words(f'records.carried.{state}')}"


def verdict_title(verdict: Verdict, words: Words) -> str:
    return words("reasons.verdict", verdict=words(f"reasons.outcome.{verdict.outcome}"))


def evidence_lines(verdict: Verdict, record: Path, words: Words) -> list[str]:
    """For a match that a wrong entry has stopped: what happened, and where the proof is."""
    evidence = words("reasons.evidence", record=shown(record))
    return [*verdict_lines(verdict, words), evidence, verdict_title(verdict, words)]
