"""How many guesses one's own Toprench solutions took, from the saved records."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from toprench.peer.store.home import SavedMatch
from toprench.protocol.errors import Fault, Outcome
from toprench.protocol.games.toprench import PLACES, Toprench
from toprench.protocol.wire.encoding import as_map, decode
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.record import ItemType, RecordReader


class Solve(NamedTuple):
    """A secret that was solved: when its match was last played, and under which `feedback`."""

    when: datetime
    guesses: int
    feedback: str


def solves(matches: Iterable[SavedMatch]) -> list[Solve]:
    """Oldest first. A game that the opponent solved first tells nothing, and is left out."""
    played = (m for m in matches if m.header.game is Toprench and m.notes.seat is not None)
    return [
        Solve(match.changed, guesses, match.header.options.feedback)
        for match in sorted(played, key=lambda match: (match.notes.played, match.changed))
        if match.notes.outcome != Outcome.FORKED
        for guesses in _solutions(match)
    ]


def _solutions(match: SavedMatch) -> Iterator[int]:
    """The entries were verified when they were stored, so they are only skimmed.

    A record that has been damaged since is counted as far as it can be read.
    """
    by_position = match.header.options.feedback == "positions"
    answers = 0
    with suppress(Fault, OSError), match.record.open("rb") as file:
        for item in RecordReader(file):
            if item.type is not ItemType.ENTRY:
                continue
            entry = Entry.decode(item.data)
            if entry.seat == match.notes.seat:
                continue
            body = as_map(decode(entry.body))
            if body.get("kind") == "hide":
                answers = 0
            elif isinstance(counts := body.get("counts"), list | tuple):
                answers += 1
                if (counts.count(1) == PLACES) if by_position else (PLACES in counts):
                    yield answers
