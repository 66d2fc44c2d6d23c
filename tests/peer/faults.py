"""A match in which something goes wrong at every entry. Run as a module for the long version."""

import itertools
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import trio
import trio.testing

from tests.peer.network import HERE, ORIGIN, Side, simulated
from tests.peer.session.tables import NAMES
from toprench.peer import Address, updates
from toprench.peer.store.open_match import OpenMatch
from toprench.peer.store.second_copy import scratch_cache
from toprench.protocol import GAMES, ItemType, Outcome

LINK_FAULTS = ("cut", "silence")
CRASHES = ("before-write", "in-write", "junk-written", "after-write", "all-crash")
# Each fault strikes as the entry's author stores it, or as one of its receivers does.
FAULTS = tuple(itertools.product(LINK_FAULTS + CRASHES, ("author", "receiver")))

SMALL = {
    "toprench": {"feedback": "positions"},
    "basic": {"colours": 3},
    "solitaire": {"colours": 3},
    "penta": {"colours": 5, "board": 2},
    "tabu": {"colours": 4, "board": 2},
    "guerra": {"colours": 3},
    "limbo": {"colours": 5, "games": 2},
}
TABLE_GAMES = ("basic", "penta", "tabu", "guerra", "limbo")


class Crash(Exception):
    pass


class Storm:
    """`choose` gives the fault for each entry in turn."""

    def __init__(self, folder, network, game, seats, seed, choose):
        self.network, self.game, self.choose = network, game, choose
        self.sides = [Side(folder, name, seed) for name in NAMES[:seats]]
        self.planned, self.struck, self.scopes = {}, Counter(), {}

    def append(self, match, item, write):
        """Stands in for the write of one item, on either side."""
        if item.type is not ItemType.ENTRY:
            return write(match, item)
        number, seat = int.from_bytes(item.data[:4]), match.notes.seat
        fault, where = self.planned.setdefault(number, self.choose())
        if not fault or seat != self.victim(item, number, where):
            return write(match, item)
        self.planned[number] = None, None
        self.struck[fault] += 1
        if fault in ("in-write", "junk-written"):
            data = item.encode()
            torn = data[: 1 + number * 37 % (len(data) - 1)]
            with match.saved.record.open("ab") as file:
                file.write(torn if fault == "in-write" else torn.ljust(len(data) + 1, b"\0")[::-1])
        elif fault != "before-write":
            write(match, item)
        # A fault at a guest leaves the other guests' links alone.
        origin = None if seat == 0 or fault == "all-crash" else self.sides[seat].name
        (self.network.silence if fault == "silence" else self.network.cut)(origin)
        if fault == "all-crash":
            for other in self.scopes.keys() - {seat}:
                self.scopes[other].cancel()
        if fault in CRASHES:
            raise Crash

    def victim(self, item, number, where):
        """The entry's author, or each of its receivers in turn."""
        author, seats = item.data[36], len(self.sides)
        return (
            author
            if where == "author" or seats == 1
            else (author + 1 + number % (seats - 1)) % seats
        )

    async def live(self, seat, begin):
        """Play, and resume after each crash."""
        side = self.sides[seat]
        ORIGIN.set(side.name)
        while True:
            with trio.CancelScope() as self.scopes[seat]:
                try:
                    return await begin(side.new_peer())
                except Crash:
                    pass
            await trio.sleep(side.rng.uniform(0, 3))
            name = side.record.name

            async def begin(peer, name=name):
                return await peer.resume(name)

    async def run(self):
        rules = GAMES[self.game]
        seats = len(self.sides)
        small = dict(SMALL[self.game])
        while rules.tiles_needed(seats) > small.get("colours", 0) ** 2:
            small["colours"] += 1
        options = rules.configure(small, seats)
        if len(self.sides) == 1:
            await self.live(0, lambda peer: peer.practise(rules, options, "easy"))
            return
        async with trio.open_nursery() as nursery:
            nursery.start_soon(
                self.live,
                0,
                lambda peer: peer.host(rules, options, bind=HERE, discovery=False, players=seats),
            )
            table = await self.sides[0].next(updates.Listening)
            address = Address(HERE, table.port)
            for seat in range(1, seats):
                nursery.start_soon(self.live, seat, lambda peer: peer.join(table.code, address))
                await trio.testing.wait_all_tasks_blocked()


def weather(folder, game, seed, fault=None, seats=None):
    """Play one match with `fault`, or a random one, at every entry. Gives the faults counted."""
    rng, write = random.Random(seed), OpenMatch._append
    seats = seats or GAMES[game].seat_counts[0]
    with simulated(seed) as network:
        storm = Storm(folder, network, game, seats, seed, lambda: fault or rng.choice(FAULTS))
        with patch.object(OpenMatch, "_append", lambda *args, **_: storm.append(*args, write)):
            trio.run(storm.run, clock=trio.testing.MockClock(autojump_threshold=0))
    verdicts = [side.verdict() for side in storm.sides]
    where = f"{game} for {seats}, seed {seed}, {fault}"
    assert all(v.outcome is Outcome.VALID and not v.referee.due for v in verdicts), where
    assert len({verdict.head for verdict in verdicts}) == 1, where
    assert storm.struck.total() == verdicts[0].referee.count, where
    return storm.struck


def main(first_seed):
    """Every fault in every game at its smallest; at tables, where proofs cost more, a mixture."""
    plans = [(game, fault, None) for game, fault in itertools.product(SMALL, (*FAULTS, None, None))]
    plans += [("guerra", fault, 3) for fault in FAULTS]
    plans += [(game, None, seats) for game in TABLE_GAMES for seats in (3, 6)]
    struck = Counter()
    for seed, (game, fault, seats) in enumerate(plans, start=first_seed):
        with tempfile.TemporaryDirectory() as folder, scratch_cache():
            struck += weather(Path(folder), game, seed, fault, seats)
    print(
        f"{struck.total()} faults in {len(plans)} matches, each valid with one head: {dict(struck)}"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 0)
