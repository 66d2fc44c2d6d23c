"""Making a case for a table from its name."""

from collections.abc import Sequence

from toprench.peer.conformance.case import Case, CaseRun
from toprench.peer.conformance.listing import Use
from toprench.peer.conformance.short_matches import TILE_GAMES

_USES: dict[str, Use] = {"join": "joins", "host": "hosts", "watch": "watches"}


def at_table(
    name: str,
    run: CaseRun,
    *also: str,
    games: Sequence[str] = TILE_GAMES,
    needs: Sequence[str] = (),
) -> Case:
    """A case for a client that lists one of `games` for the command in `name`."""
    requirement, command, title = name.split("/")
    return Case(requirement, command, title, run, games, also, _USES[command], needs)
