"""Trail: each tile must touch the one placed before it."""

from collections.abc import Collection

from toprench.protocol import (
    Cell,
    Claim,
    Move,
    Placement,
    Reason,
    Tile,
    TileGame,
    Verb,
    register,
    rule,
)

HAND = 4


@register
class Trail(TileGame):
    name = "trail"
    option_names = ("games", "colours", "board")
    aim = -1
    verbs = {"place": Verb(put=True), "draw": Verb()}

    @classmethod
    def tiles_needed(cls, seats: int) -> int:
        return HAND * seats + 1

    def start(self) -> None:
        # Where the last tile went, or None once the trail has been lost.
        self.tip: Cell | None = None
        self.deal_hands(HAND)
        self.turn_up(None)

    def turned_up(self, seat: int | None, tile: Tile) -> None:
        self.tip = Cell(0, 0)
        self.place(None, Placement(tile, self.tip, 0))

    def follows(self, cell: Cell) -> bool:
        return self.tip is None or any(cell == beyond for beyond, _ in self.tip.neighbours())

    def steps(self, tiles: Collection[Tile]) -> list[Placement]:
        return [p for p in self.table.placements(tiles) if self.follows(p.cell)]

    def moves(self, hand: Collection[Tile]) -> list[Move]:
        return [Move("place", put=(step,)) for step in self.steps(hand)] or [Move("draw")]

    def claim(self, move: Move) -> Claim:
        if move.verb == "draw":
            return Claim(lacks=frozenset(step.tile for step in self.steps(self.tiles)))
        self.table.check(move.put[0])
        rule(self.follows(move.put[0].cell), Reason.BAD_CELL)
        return Claim(shows=(move.put[0].tile,))

    def apply(self, move: Move) -> None:
        stranded = move.verb == "draw" and not self.bag_left
        if move.verb == "place":
            self.release(move.put[0].tile)
            self.place(self.turn, move.put[0])
            self.tip = move.put[0].cell
        elif not stranded:
            self.deal(self.turn)
            self.tip = None
        if stranded or not self.hands[self.turn]:
            self.finish([len(hand) for hand in self.hands])
        else:
            self.turn = self.after(self.turn)
