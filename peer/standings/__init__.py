"""Record files in numbers: checking them on several cores, and the standings that they give."""

from typing import TYPE_CHECKING

from toprench.peer.lazy import on_first_use

if TYPE_CHECKING:
    from toprench.peer.standings.checking import verify_files
    from toprench.peer.standings.folders import UnreadableFile
    from toprench.peer.standings.league import (
        Accusation,
        Continuation,
        LeftOutMatch,
        Standing,
        Standings,
        UnfinishedMatch,
        read_standings,
    )
    from toprench.peer.standings.rulings import BadForfeit, Forfeit
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "checking": ("verify_files",),
            "folders": ("UnreadableFile",),
            "league": (
                "Accusation",
                "Continuation",
                "LeftOutMatch",
                "Standing",
                "Standings",
                "UnfinishedMatch",
                "read_standings",
            ),
            "rulings": ("BadForfeit", "Forfeit"),
        },
    )

# What a front end may use.
__all__ = [
    "Accusation",
    "BadForfeit",
    "Continuation",
    "Forfeit",
    "LeftOutMatch",
    "Standing",
    "Standings",
    "UnfinishedMatch",
    "UnreadableFile",
    "read_standings",
    "verify_files",
]
