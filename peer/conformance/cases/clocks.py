"""Cases for a joiner that keeps a clock (spec/clocks.md). They take real seconds."""

from collections.abc import Iterator
from dataclasses import replace

from toprench.peer.conformance.case import Case, at_table
from toprench.peer.conformance.findings import Mismatch, Note, brief, message_note
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.trial import Trial
from toprench.peer.staging.fields import body_of

_CLOCK_SECONDS = 5
# At twice the limit a client speaks up, and that is when it might wrongly give up.
_LATE_SECONDS = 2 * _CLOCK_SECONDS + 1


async def _time_runs_out(trial: Trial) -> None:
    host = await JoinedTable(trial).begin(flags=(), clock=_CLOCK_SECONDS)
    await host.play("move", host.place)
    await host.hear_entry()
    body = body_of(host.chain.entries[-1])
    if body["ext"].get("by") != "clock":
        raise Mismatch(message_note(kind="move", ext={"by": "clock"}), Note("message", brief(body)))


async def _other_seat_is_late(trial: Trial) -> None:
    host = await JoinedTable(trial).begin(clock=_CLOCK_SECONDS)
    await host.play("move")
    await trial.pause(_LATE_SECONDS)
    await host.play_out()


def cases() -> Iterator[Case]:
    for name, run in (
        ("CLOCK-1/join/time-runs-out", _time_runs_out),
        ("CLOCK-2/join/other-seat-is-late", _other_seat_is_late),
    ):
        yield replace(at_table(name, run, needs=["clock"]), waits=True)
