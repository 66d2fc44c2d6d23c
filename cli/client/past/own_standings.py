"""The standings of the matches in a player's own home, as the menus show them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from toprench.cli.locale import Words
from toprench.cli.text import league
from toprench.cli.text.explain import shown
from toprench.cli.text.names import names_of, with_bot_mark
from toprench.peer.standings import Standings, read_standings

# These have a column only where somebody has one.
_RARE = ("cheated", "forked")


class OwnStandings(NamedTuple):
    """A narrow table, best first, each row beginning with a name. The `notes` stand under it."""

    heading: list[str]
    rows: list[list[str]]
    notes: list[str]


def own_standings(
    home: Path, words: Words, progress: Callable[[float, float], None] | None = None
) -> OwnStandings:
    """It verifies every record, so call it in a thread."""
    records = home / "matches"
    standings = read_standings([records] if records.exists() else [], progress)
    table = standings.table
    counts = [c for c in league.COUNTS if c not in _RARE or any(getattr(r, c) for r in table)]
    rows = [
        [with_bot_mark(name, row.bot, words), *(str(getattr(row, count)) for count in counts)]
        for row, name in zip(table, names_of(table), strict=True)
    ]
    heading = [words(f"records.column.{column}") for column in ("name", *counts)]
    return OwnStandings(heading, rows, _notes(standings, words))


def _notes(standings: Standings, words: Words) -> list[str]:
    counted = "standings.counted" if standings.table else "standings.none"
    return [
        words(counted, count=standings.matches),
        *(league.accusation_text(each, words) for each in standings.accusations),
        *(league.continuation_text(each, words) for each in standings.continuations),
        *(f"{shown(f.path)}: {league.unreadable_text(f, words)}" for f in standings.unreadable),
    ]
