"""Tabú: Penta, where a one-colour tile laid face up forbids its colour (spec/tabu.md)."""

from collections.abc import Collection

from toprench.protocol.errors import Reason, rule
from toprench.protocol.games.events import Taboo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, Verb


class Tabu(Penta):
    """A pass is the one way to begin with an empty bag and place nothing, so `idle` counts it."""

    name = "tabu"
    verbs = {**Penta.verbs, "taboo": Verb(tile=True), "lift": Verb(tile=True), "end": Verb()}

    def start(self) -> None:
        # Each forbidden colour, with the seat whose tile forbids it.
        self.taboos: dict[int, int] = {}
        self.changed: set[Tile] = set()
        self.has_acted = False
        super().start()

    def placeable(self) -> frozenset[Tile]:
        return frozenset(tile for tile in super().placeable() if self._allowed(tile))

    def _allowed(self, tile: Tile) -> bool:
        return tile.a not in self.taboos and tile.b not in self.taboos

    def moves(self, hand: Collection[Tile]) -> list[Move]:
        if self.has_drawn:
            return super().moves(hand)
        changes = [
            Move("lift" if tile.a in self.taboos else "taboo", tile)
            for tile in sorted(hand)
            if tile.a == tile.b and tile not in self.changed
        ]
        return ([Move("end")] if self.has_acted else super().moves(hand)) + changes

    def claim(self, move: Move) -> Claim:
        if tile := move.tile:
            rule(not self.has_drawn, Reason.NOT_NOW)
            rule(tile.a == tile.b and tile not in self.changed, Reason.BAD_TABOO)
            owner = self.turn if move.verb == "lift" else None
            rule(self.taboos.get(tile.a) == owner, Reason.BAD_TABOO)
            return Claim(shows=(tile,))
        rule(self.has_acted == (move.verb == "end"), Reason.NOT_NOW)
        if self.has_acted:
            return Claim()
        claim = super().claim(move)
        rule(all(map(self._allowed, claim.shows)), Reason.TABOO_COLOUR)
        return claim

    def apply(self, move: Move) -> None:
        if tile := move.tile:
            self.changed.add(tile)
            if move.verb == "taboo":
                self.taboos[tile.a] = self.turn
            else:
                del self.taboos[tile.a]
            self.emit(Taboo(self.turn, tile, laid=move.verb == "taboo"))
        elif move.verb == "end":
            self.changed = set()
            self.has_acted = False
            self.end_turn(most_idle=2 * self.seats)
        else:
            super().apply(move)

    def acted(self) -> None:
        self.has_acted = True
