"""Verdicts: reading a record file, and saying what was found."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from toprench.cli.errors import Status
from toprench.cli.locale import Words
from toprench.cli.text.explain import shown
from toprench.cli.text.names import names_of, with_bot_mark
from toprench.cli.text.narration import Narrator, listed
from toprench.peer.errors import PeerError, cause_of
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.series import Series
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import HOST_SEAT, Header, Seat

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
    if verdict.referee and verdict.seat is not None:
        ground = "entered-twice" if verdict.entered_twice else "entry"
        fault = verdict.seat, verdict.outcome, reason, verdict.entry
        return [accusation_line(verdict.referee.header, *fault, ground, words)]
    fields = {"why": words(f"reasons.{reason}", needs=verdict.needs), "reason": reason}
    if reason is Reason.OTHER_MATCH:
        return [words("records.other-match", **fields), words("records.try-standings")]
    return [words(f"reasons.{verdict.outcome}", **fields)]


def accusation_line(
    header: Header,
    seat: int,
    outcome: Outcome,
    reason: Reason,
    entry: int | None,
    ground: str,
    words: Words,
) -> str:
    return words(
        f"reasons.{outcome}" if ground == "entry" else f"records.ground.{ground}",
        name=names_of(header.seats)[seat],
        seat=seat,
        fingerprint=header.seats[seat].fingerprint,
        entry=entry,
        why=words(f"reasons.{reason}"),
        reason=reason,
        requirement=reason.requirement,
    )


def brief_id(digest: bytes) -> str:
    return digest.hex()[:_ID_DIGITS]


def seat_line(number: int, seat: Seat, words: Words) -> str:
    name = with_bot_mark(seat.name, seat.bot, words)
    return words("reasons.seat", seat=number, name=name, fingerprint=seat.fingerprint)


def seal_lines(referee: Referee, confirmed: Collection[int], words: Words) -> list[str]:
    """Who has confirmed the ending. Only the complete chain of a table has seals."""
    if not referee.header.table or referee.due:
        return []
    names = names_of(referee.header.seats)
    if len(confirmed) in (0, len(names)):
        line = words("records.sealed.all" if confirmed else "records.sealed.none")
    else:
        sealed = ", ".join(names[seat] for seat in confirmed)
        others = ", ".join(name for seat, name in enumerate(names) if seat not in confirmed)
        line = words("records.sealed.some", names=sealed, others=others)
    return [line, *unconfirmed_lines(referee, confirmed, words)]


def is_unconfirmed(header: Header, winners: Sequence[int] | None, seals: Collection[int]) -> bool:
    """Whether a table's match has one winner, and the seal of nobody else. The host's machine
    seals for its bots, so they do not confirm a win of the host, or of each other."""
    if not header.table or not winners or len(winners) > 1:
        return False
    hosts = {HOST_SEAT, *(number for number, seat in enumerate(header.seats) if seat.bot)}
    own = hosts if winners[0] in hosts else set(winners)
    return len(own) < len(header.seats) and own.issuperset(seals)


def unconfirmed_lines(referee: Referee, confirmed: Collection[int], words: Words) -> list[str]:
    """For the end of a match too: a line if nobody else has confirmed the win, or else none."""
    unconfirmed = is_unconfirmed(referee.header, referee.winners, confirmed)
    return [words("records.unconfirmed")] if unconfirmed else []


def carried_line(header: Header, words: Words, counting: str = "") -> str:
    """What a continuation carries, and its `counting_line`. By default, it stands alone."""
    carried = header.carried
    assert carried is not None
    totals = Narrator(words, header).scores([carried.total(seat.key) for seat in header.seats])
    ids = {"match": brief_id(header.match_id), "old": brief_id(carried.match_id)}
    line = words("records.continues", games=carried.played, totals=totals, **ids)
    return f"{line} {counting or counting_line(False, None, words)}"


def names_by_key(series: Series) -> dict[bytes, str]:
    """As the earliest match of a series has them, since anyone can invent a later one."""
    seats = next(iter(series.matches.values())).header.seats
    return dict(zip((seat.key for seat in seats), names_of(seats), strict=True))


def counting_line(counted: bool, awaited: Sequence[str] | None, words: Words) -> str:
    """Whether a continuation counts, with the names of those whom it waits for.

    `awaited` is None where the earlier records are not at hand.
    """
    if awaited:
        return words("records.carried.waits", names=listed(awaited, words), count=len(awaited))
    if awaited is None:
        return words("records.carried.alone")
    return words("records.carried.counted" if counted else "records.carried.friendly")


def verdict_title(verdict: Verdict, words: Words) -> str:
    return words("reasons.verdict", verdict=words(f"reasons.outcome.{verdict.outcome}"))


def evidence_lines(verdict: Verdict, record: Path, words: Words) -> list[str]:
    """For a match that a wrong entry has stopped: what happened, and where the proof is."""
    evidence = words("reasons.evidence", record=shown(record))
    return [*verdict_lines(verdict, words), evidence, verdict_title(verdict, words)]
