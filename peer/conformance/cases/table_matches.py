"""Cases that play whole matches at a table, with the client as joiner and as host."""

from collections.abc import Iterator

from toprench.peer.conformance.case import Case, at_table
from toprench.peer.conformance.hosted_table import HostedTable
from toprench.peer.conformance.kit_host import JoinedTable
from toprench.peer.conformance.trial import Trial

# The seats with the client as joiner, and as host. Between them they have every size.
_SIZES = {"basic": (4, 3), "penta": (3, 4), "tabu": (2, 3), "guerra": (6, 5), "limbo": (3, 3)}


def _whole(command: str, game: str, seats: int) -> Case:
    async def run(trial: Trial) -> None:
        table = (
            HostedTable(trial, seats)
            if command == "host"
            else JoinedTable(trial, seats, seats // 2)
        )
        await table.begin()
        await table.play_out()

    also = ["RELAY-1", "SEAL-2", "CHECK-1", "KIT-6", *(["GIFT-1"] if game == "limbo" else [])]
    return at_table(f"SEATS-1/{command}/plays-{game}-for-{seats}", run, *also, games=[game])


def cases() -> Iterator[Case]:
    yield _whole("join", "toprench", 2)
    yield from (_whole("join", game, sizes[0]) for game, sizes in _SIZES.items())
    yield from (_whole("host", game, sizes[1]) for game, sizes in _SIZES.items())
