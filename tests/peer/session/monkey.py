"""People at a table who give any order at any moment, on links that break.

No peer may fail, no honest seat may be blamed, and no honest peer may refuse another. Run as a
module for the long version: monkey.py FIRST-SEED EVENINGS
"""

import random
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import trio
import trio.testing

from tests.peer.network import HERE, Side, simulated
from tests.peer.session.tables import Party, settle
from tests.protocol.match.search import Nod
from tests.support import random_choice, verdict_of
from toprench.peer import Address, PeerError, updates
from toprench.peer.store.second_copy import scratch_cache
from toprench.protocol import GAMES, Outcome

_REFUSALS = {"protocol-error", "accused", "forged-word", "false-score"}


class Monkey:
    def __init__(self, party, network, seed):
        self.party = party
        self.network = network
        self.rng = random.Random(seed)
        self.spectator = Side(party.folder, "Tele")
        self.host = party.host

    def running(self, side):
        return side.peer is not None and not side.done.is_set()

    def options(self):
        return Nod.configure({"colours": 3, "games": self.rng.choice((1, 2))})

    def order(self, side):
        peer, rng = side.peer, self.rng
        lobbies = side.all(updates.LobbyChanged)
        orders = [
            (4, peer.offer_rematch),
            (1, peer.start),
            (1, peer.offer_continuation),
            (1, lambda: peer.offer_next(Nod, self.options(), players=rng.choice((None, 2, 3)))),
            (0.3, peer.withdraw_offer),
            (0.3, peer.add_bot),
            (0.2, peer.renew_code),
            (0.2, lambda: lobbies and peer.remove(rng.choice(lobbies[-1].seats).key)),
            (0.3, peer.resign),
            (0.3, peer.leave),
            (0.5, lambda: peer.chat("hi")),
            (0.3, lambda: peer.set_away(not peer.away)),
            (0.3, lambda: peer.set_paused(rng.random() < 0.5)),
            (0.3, lambda: peer.rename(rng.choice(("Sam", side.name)))),
            (0.5, lambda: self.pick_opponent(peer)),
            (0.3, self.network.cut),
        ]
        if peer.view and peer.view.wants:
            orders.append((10, lambda: peer.choose(random_choice(peer.view, rng))))
        weights, actions = zip(*orders, strict=True)
        rng.choices(actions, weights)[0]()

    def pick_opponent(self, peer):
        if guests := peer.status.guests:
            peer.offer_next(Nod, self.options(), against=self.rng.choice(guests).key)

    def come_back(self, side):
        """Begin again, in any way that may make sense."""
        tables = self.host.all(updates.Listening)
        table = tables[-1] if tables else None
        here = {"bind": HERE, "discovery": False, "spectators": True}
        luck = self.rng.random()
        if side is self.spectator:
            if table and table.watch_code:
                self.party.run(side, "watch", table.watch_code, Address(HERE, table.port))
        elif side.all(updates.Opened) and luck < 0.4:
            self.party.run(side, "resume", side.record.name)
        elif not self.running(self.host) and side.all(updates.Opened) and luck < 0.7:
            self.host = side
            self.party.run(side, "host_continuation", side.record.name, **here)
        elif not self.running(self.host):
            self.host = side
            players = self.rng.choice((2, 3, 3))
            self.party.run(side, "host", Nod, self.options(), players=players, clock=5, **here)
        elif table and table.code:
            self.party.run(side, "join", table.code, Address(HERE, table.port))

    async def run(self, steps):
        everyone = [*self.party, self.spectator]
        for _ in range(steps):
            side = self.rng.choice([*everyone, self.host])
            self.check(side)
            (self.order if self.running(side) else self.come_back)(side)
            # Often the next order comes while this one is still on its way.
            pause = self.rng.random()
            if pause < 0.6:
                for _ in range(self.rng.randrange(40)):
                    await trio.lowlevel.checkpoint()
            else:
                await settle(2 if pause > 0.9 else 0)
        await self.party.leave(*filter(self.running, everyone))
        for side in everyone:
            self.check(side)

    def check(self, side):
        if side.error and not isinstance(side.error, PeerError):
            raise side.error
        assert not side.error or side.error.problem != "faulty-host", side.error
        refusals = [notice for notice in side.all(updates.Notice) if notice.kind in _REFUSALS]
        assert not refusals, (side.name, refusals)


def evening(folder, seed, steps=150):
    """Gives the verdict of each record that was made."""

    async def main():
        async with trio.open_nursery() as nursery:
            await Monkey(Party(nursery, folder, 3), network, seed).run(steps)
            nursery.cancel_scope.cancel()

    with simulated(seed) as network, patch.dict(GAMES, nod=Nod):
        trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
        outcomes = [verdict_of(path.read_bytes()).outcome for path in folder.rglob("*.toprench")]
    assert set(outcomes) <= {Outcome.VALID, Outcome.UNFINISHED}
    return outcomes


def main(first_seed, evenings):
    records = 0
    for seed in range(first_seed, first_seed + evenings):
        print(f"\rseed {seed}", end="", flush=True)
        with tempfile.TemporaryDirectory() as folder, scratch_cache():
            records += len(evening(Path(folder), seed))
    print(f"\r{evenings} evenings and {records} records, with nobody blamed or refused")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
