"""Penta: place if you can, draw if you cannot, and be first to run out (spec/penta.md)."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from toprench.protocol.errors import Reason, rule
from toprench.protocol.games.events import Kept, Passed
from toprench.protocol.games.tiles import ORIGIN, Placement, Tile
from toprench.protocol.games.tonomi import HAND_SIZE, Claim, Move, TileGame, Verb


class Penta(TileGame):
    name = "penta"
    option_names = ("games", "colours", "board", "open-draws")
    aim = -1
    verbs: ClassVar[Mapping[str, Verb]] = {
        "place": Verb(put=True),
        "draw": Verb(),
        "keep": Verb(),
        "pass": Verb(),
    }

    @classmethod
    def tiles_needed(cls, seats: int) -> int:
        return HAND_SIZE * seats + 1

    def start(self) -> None:
        # The mover has drawn, and now places that tile or keeps it.
        self.has_drawn = False
        # Turns in a row that were passes.
        self.idle = 0
        self.deal_hands()
        self.turn_up(None)

    def turned_up(self, seat: int | None, tile: Tile) -> None:
        self.place(None, Placement(tile, ORIGIN, 0))

    def placeable(self) -> frozenset[Tile]:
        """The tiles that the mover could place now, if they held them."""
        return self.table.fitting()

    def moves(self, hand: Collection[Tile]) -> list[Move]:
        placements = self.table.placements(self.placeable().intersection(hand))
        moves = [Move("place", put=(placement,)) for placement in placements]
        if self.has_drawn:
            return [*moves, Move("keep")]
        return moves or [Move("draw" if self.bag_left else "pass")]

    def claim(self, move: Move) -> Claim:
        if move.verb == "place":
            # After a draw only the drawn tile can fit: the draw proved that no other does.
            self.table.check(move.put[0])
            return Claim(shows=(move.put[0].tile,))
        if self.has_drawn:
            rule(move.verb == "keep", Reason.NOT_NOW)
            return Claim()
        rule(move.verb == ("draw" if self.bag_left else "pass"), Reason.NOT_NOW)
        return Claim(lacks=self.placeable())

    def apply(self, move: Move) -> None:
        self.has_drawn = move.verb == "draw"
        if self.has_drawn:
            self.deal(self.turn, public=self.options.open_draws)
            return
        self.idle = self.idle + 1 if move.verb == "pass" else 0
        if move.verb == "place":
            self.release(move.put[0].tile)
            self.place(self.turn, move.put[0])
            if not self.hands[self.turn] or not self.table.fitting():
                self.score()
                return
        else:
            self.emit(Kept(self.turn) if move.verb == "keep" else Passed(self.turn))
        self.acted()

    def acted(self) -> None:
        """The mover has placed, kept or passed, and the game goes on."""
        self.end_turn(most_idle=self.seats)

    def end_turn(self, most_idle: int) -> None:
        self.turn = self.after(self.turn)
        if self.idle == most_idle:
            self.score()

    def score(self) -> None:
        self.finish([len(hand) for hand in self.hands])
