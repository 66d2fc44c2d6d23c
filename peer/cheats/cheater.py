"""A seat that plays honestly until its cheat has a chance. It does no I/O."""

import random
from collections.abc import Callable
from importlib import import_module

from toprench.peer.cheats import Cheat
from toprench.peer.staging.choices import simple_choice
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.view import Choice, View
from toprench.protocol.match.player import Player
from toprench.protocol.match.stage import Body, Kind
from toprench.protocol.wire.encoding import as_map, decode, encode
from toprench.protocol.wire.entries import Entry

# What a trick gives: None for "not yet", or the last entries that its seat will ever send.
Forged = list[bytes] | None


class Cheater:
    """A seat that is played by one cheat of the gallery.

    Give it the other seats' entries with `accept`, and send what `act` returns.

    `player` is new, and made from `identity` and `seed`. `bot` makes the honest choices, which
    are otherwise random. Once `struck`, the last entry from `act` was the cheat, unless the cheat
    is to walk away.
    """

    def __init__(
        self,
        cheat: Cheat,
        player: Player,
        identity: Identity,
        seed: bytes,
        rng: random.Random,
        bot: Callable[[View], Choice] | None = None,
    ) -> None:
        self.player = player
        self.referee = player.referee
        self.seat = player.seat
        # At a table, a trick that needs a victim takes the next seat.
        self.opponent = (player.seat + 1) % len(player.referee.header.seats)
        self.identity = identity
        self.seed = seed
        self.rng = rng
        self.struck = False
        self._bot = bot or (lambda view: simple_choice(view, rng))
        self._chain: list[bytes] = []
        tricks = import_module(f"toprench.peer.cheats.{cheat.area}")
        self._trick: Callable[[Cheater], Forged] = getattr(tricks, cheat.name.replace("-", "_"))

    def accept(self, entry: bytes) -> None:
        if not self.struck:
            self.player.accept(entry)
            self._chain.append(entry)

    def act(self) -> list[bytes]:
        """All that this seat sends before it next has to wait."""
        player = self.player
        start = len(self._chain)
        while not self.struck:
            count = self.referee.count
            forged = self._trick(self)
            if forged is not None:
                self.struck = True
                return self._chain[start:] + forged
            if self.referee.count > count:
                # The trick has made an entry of its own.
                continue
            if not (self.referee.due and self.referee.due.seat == self.seat):
                break
            if player.wants:
                player.choose(self._bot(player.view()))
            self._chain.append(player.step().entry)
        return self._chain[start:]

    # For tricks. One may also steer the match, with `player.choose` or by accepting an entry of
    # its own making, and then say "not yet".

    @property
    def context(self) -> Context:
        return Context(self.referee.header.match_id, self.referee.head, self.seat)

    def owes(self, kind: Kind) -> bool:
        return self.referee.due == (self.seat, kind)

    def last_body(self, seat: int, kind: Kind) -> Body | None:
        """The latest body of this kind that `seat` put on the chain."""
        for entry in map(Entry.decode, reversed(self._chain)):
            body = as_map(decode(entry.body))
            if entry.seat == seat and body["kind"] == kind:
                return body
        return None

    def sign_bytes(self, body: bytes) -> bytes:
        referee = self.referee
        entry = Entry.sign(
            referee.header, self.identity, referee.count, referee.head, self.seat, body
        )
        return entry.encode()

    def sign(self, kind: str, body: Body) -> bytes:
        return self.sign_bytes(encode({**body, "kind": kind, "ext": {}}))
