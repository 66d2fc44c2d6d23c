"""The JSON events that tell of a record: its moves and its verdict (docs/commands.md)."""

from collections.abc import Sequence
from pathlib import Path

from toprench.cli.environment import Environment
from toprench.cli.text.verdicts import verdict_lines
from toprench.protocol.games.events import Event, MatchOver, Proved
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.header import Seat
from toprench.protocol.wire.messages import Sitter

# Fields that are left out where they do not apply.
_OPTIONAL = ("positions", "limbo")


def emit_events(env: Environment, events: Sequence[Event], **more: object) -> None:
    """The events of play. Proofs have none, and `finished` stands for the end of the match."""
    for event in events:
        if isinstance(event, Proved | MatchOver):
            continue
        fields = {
            name: value
            for name, value in vars(event).items()
            if value is not None or name not in _OPTIONAL
        }
        env.emit(event.name, **fields, **more)


def emit_verdict(env: Environment, verdict: Verdict, record: Path, **more: object) -> None:
    referee = verdict.referee
    fields: dict[str, object] = {"match": None, "game": None, "seats": [], "confirmed": []}
    fields["records"] = [record]
    if verdict.reason:
        fields |= {"reason": verdict.reason, "requirement": verdict.reason.requirement}
    if verdict.seat is not None:
        fields |= {"seat": verdict.seat, "entry": verdict.entry}
    if referee:
        header = referee.header
        fields |= {"match": header.match_id.hex(), "game": header.game.name}
        fields |= {"seats": seat_fields(header.seats), "confirmed": sorted(referee.seals)}
        fields |= {"entries": referee.count, "games": referee.scores[-1].played}
        fields |= {"winners": referee.winners, "totals": referee.totals}
    if referee and not verdict.reason:
        pending = referee.pending_resignation
        fields["due"] = referee.due.seat if referee.due else None
        fields["resigning"] = pending.seat if pending else None
    env.emit(
        "verdict",
        verdict=verdict.outcome,
        head=referee.head.hex() if referee else None,
        record=record,
        message=" ".join(verdict_lines(verdict, env.words)),
        **(fields | more),
    )


def seat_fields(seats: Sequence[Seat | Sitter]) -> list[dict[str, object]]:
    return [{"name": seat.name, "fingerprint": seat.fingerprint, "bot": seat.bot} for seat in seats]


def emit_finished(env: Environment, verdict: Verdict, record: Path) -> None:
    referee = verdict.referee
    assert referee is not None
    env.emit(
        "finished",
        record=record,
        head=referee.head.hex(),
        winners=referee.winners,
        totals=referee.totals,
    )
