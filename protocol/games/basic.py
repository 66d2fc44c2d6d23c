"""The basic game and solitaire: place each tile as it comes (spec/basic.md)."""

from collections.abc import Collection

from toprench.protocol.errors import Reason, rule
from toprench.protocol.games.events import SetAside
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, TileGame, Verb


class Basic(TileGame):
    name = "basic"
    option_names = ("games", "colours", "board")
    aim = 0
    verbs = {"place": Verb(put=True)}

    def start(self) -> None:
        self.turn_up(self.turn)

    def turned_up(self, seat: int | None, tile: Tile) -> None:
        if self.table.placements([tile]):
            self.face_up = tile
        else:
            self.aside.append(tile)
            self.emit(SetAside(self.turn, tile))
            self._end_turn()

    def moves(self, hand: Collection[Tile]) -> list[Move]:
        assert self.face_up is not None
        return [Move("place", put=(p,)) for p in self.table.placements([self.face_up])]

    def claim(self, move: Move) -> Claim:
        self.table.check(move.put[0])
        rule(move.put[0].tile == self.face_up, Reason.TILE_NOT_HELD)
        return Claim()

    def apply(self, move: Move) -> None:
        self.face_up = None
        self.place(self.turn, move.put[0])
        self._end_turn()

    def _end_turn(self) -> None:
        self.turn = self.after(self.turn)
        if self.bag_left:
            self.turn_up(self.turn)
        else:
            self.finish([0] * self.seats)


class Solitaire(Basic):
    name = "solitaire"
    seat_counts = range(1, 2)
