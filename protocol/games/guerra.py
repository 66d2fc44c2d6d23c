"""Guerra: a tile that shares a colour with the one before takes the pile (spec/guerra.md)."""

from collections.abc import Collection

from toprench.protocol.games.events import Took
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, TileGame, Verb


class Guerra(TileGame):
    name = "guerra"
    option_names = ("games", "colours")
    verbs = {"draw": Verb()}

    def start(self) -> None:
        self.pile: list[Tile] = []
        self.taken: list[list[Tile]] = [[] for _ in range(self.seats)]

    def moves(self, hand: Collection[Tile]) -> list[Move]:
        return [Move("draw")]

    def claim(self, move: Move) -> Claim:
        return Claim()

    def apply(self, move: Move) -> None:
        self.turn_up(self.turn)

    def turned_up(self, seat: int | None, tile: Tile) -> None:
        if self.pile and set(tile) & set(self.pile[-1]):
            self.taken[self.turn] += self.pile
            self.emit(Took(self.turn, len(self.pile)))
            self.pile = []
        self.pile.append(tile)
        self.turn = self.after(self.turn)
        if not self.bag_left:
            self.finish([len(tiles) for tiles in self.taken])

    def laid_out(self) -> list[Tile]:
        return self.pile + [tile for tiles in self.taken for tile in tiles]
