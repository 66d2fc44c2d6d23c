"""What honest players saw of a cheat at a table, and whether that shows it to have failed.

Each test of a cheat reads the witnesses alone. It gives None until they bear it out.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from toprench.peer import updates as u
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.games.events import CheckDigits, Event
from toprench.protocol.match.verify import Verdict

Reported = TypeVar("Reported", bound=u.Update)

_ABSENT_SEAT = 2


@dataclass
class Eyewitness:
    """An honest player, and all that its Peer has told it."""

    name: str
    is_first: bool
    updates: list[u.Update] = field(default_factory=list)

    def told(self, kind: type[Reported]) -> list[Reported]:
        return [update for update in self.updates if isinstance(update, kind)]

    def noticed(self, kind: u.NoticeKind, **details: object) -> bool:
        notices = (notice for notice in self.told(u.Notice) if notice.kind == kind)
        return any(details.items() <= notice.details.items() for notice in notices)

    @property
    def events(self) -> list[Event]:
        return [event for changed in self.told(u.Changed) for event in changed.events]

    @property
    def verdict(self) -> Verdict | None:
        return next((ended.verdict for ended in reversed(self.told(u.Ended))), None)

    @property
    def records(self) -> list[Path]:
        return list(dict.fromkeys(opened.record for opened in self.told(u.Opened)))


class Defence(NamedTuple):
    """How a cheat failed: a name for the sentence that says so, and that sentence's facts."""

    kind: str
    facts: Mapping[str, object]


Test = Callable[[Sequence[Eyewitness]], Defence | None]


def caught(reason: Reason) -> Test:
    """Every witness has stopped at the same entry, for this reason."""

    def test(witnesses: Sequence[Eyewitness]) -> Defence | None:
        verdicts = [witness.verdict for witness in witnesses]
        found = {(v.outcome, v.reason, v.entry) if v else None for v in verdicts}
        entry = verdicts[0].entry if verdicts[0] else None
        if found != {(Outcome.CHEATED, reason, entry)}:
            return None
        return Defence("caught", {"count": len(witnesses), "entry": entry})

    return test


def chains_parted(witnesses: Sequence[Eyewitness]) -> Defence | None:
    for witness, other in zip(witnesses, reversed(witnesses), strict=True):
        if witness.noticed("protocol-error", reason=Reason.BAD_LINK):
            return Defence("chains-parted", {"name": witness.name, "other": other.name})
    return None


def digits_differ(witnesses: Sequence[Eyewitness]) -> Defence | None:
    shown = [[e.digits for e in each.events if isinstance(e, CheckDigits)] for each in witnesses]
    if not all(shown) or shown[0] == shown[1]:
        return None
    first, second = witnesses
    facts = {"name": first.name, "digits": shown[0][0], "other": second.name, "theirs": shown[1][0]}
    return Defence("digits-differ", facts)


def header_refused(witnesses: Sequence[Eyewitness]) -> Defence | None:
    (witness,) = witnesses
    refused = witness.noticed("protocol-error", reason=Reason.BAD_INTRODUCTION)
    if not refused or len(witness.told(u.Opened)) != 1:
        return None
    return Defence("header-refused", {"name": witness.name})


def resignation_held(witnesses: Sequence[Eyewitness]) -> Defence | None:
    """The witness has made its first entry, and the chain still waits for the seat after it."""
    (witness,) = witnesses
    waits = witness.told(u.Waiting)
    if not waits or list(waits[-1].seats) != [_ABSENT_SEAT]:
        return None
    return Defence("resignation-held", {"name": witness.name})


def chat_dropped(witnesses: Sequence[Eyewitness]) -> Defence | None:
    author, listener = witnesses
    played_out = all(w.verdict and w.verdict.outcome is Outcome.VALID for w in witnesses)
    if not played_out or listener.told(u.Chatted) or not listener.noticed("forged-word"):
        return None
    return Defence("chat-dropped", {"name": listener.name, "other": author.name})


def seal_refused(witnesses: Sequence[Eyewitness]) -> Defence | None:
    shown, left_out = witnesses
    referee = shown.verdict.referee if shown.verdict else None
    refused = shown.noticed("protocol-error", reason=Reason.BAD_SIGNATURE)
    if referee is None or not refused or left_out.told(u.Opened)[0].seat in referee.seals:
        return None
    return Defence("seal-refused", {"name": shown.name, "other": left_out.name})


def score_refused(witnesses: Sequence[Eyewitness]) -> Defence | None:
    for witness in witnesses:
        if not witness.noticed("false-score") or witness.told(u.RematchOffered):
            return None
    return Defence("score-refused", {})


def history_refused(witnesses: Sequence[Eyewitness]) -> Defence | None:
    (witness,) = witnesses
    if not witness.noticed("other-history"):
        return None
    return Defence("history-refused", {"name": witness.name})
