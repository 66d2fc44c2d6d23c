"""Every case, and picking some by name."""

from fnmatch import fnmatchcase

from toprench.peer.conformance.case import Case
from toprench.peer.conformance.cases import (
    clocks,
    handshakes,
    lobbies,
    playing,
    playing_on,
    relaying,
    resuming,
    returning,
    sealed_frames,
    series,
    spectating,
    table_joiner,
    table_matches,
    verifying,
)

# From the simplest to the hardest, which is the order in which a new client comes to pass them.
CASES = (
    verifying.GAMES_CASE,
    *verifying.cases(),
    *handshakes.cases(),
    *sealed_frames.cases(),
    *playing.cases(),
    *resuming.cases(),
    *verifying.table_cases(),
    *series.cases(),
    *lobbies.cases(),
    *table_joiner.cases(),
    *relaying.cases(),
    *table_matches.cases(),
    *spectating.cases(),
    *playing_on.cases(),
    *returning.cases(),
    *clocks.cases(),
)


def matching(pattern: str) -> list[Case]:
    """The cases whose name, or one or two parts of it, or a further requirement fits `pattern`."""

    def fits(case: Case) -> bool:
        start = f"{case.requirement}/{case.command}"
        names = case.name, start, case.requirement, case.command, case.title, *case.also
        return any(fnmatchcase(name.lower(), pattern.lower()) for name in names)

    return list(filter(fits, CASES))
