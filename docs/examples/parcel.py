"""Parcel: each player gives one tile to the next, in secret at a table."""

from toprench.protocol import Claim, Move, TileGame, Verb, register


@register
class Parcel(TileGame):
    name = "parcel"
    option_names = ("games", "colours")
    aim = 0
    verbs = {"give": Verb(tile=True)}

    @classmethod
    def tiles_needed(cls, seats):
        return 2 * seats

    def start(self):
        self.deal_hands(2)

    def moves(self, hand):
        return [Move("give", tile) for tile in sorted(hand)]

    def claim(self, move):
        return Claim(gives=move.tile)

    def apply(self, move):
        self.give(move.tile, self.after(self.turn))
        self.turn = self.after(self.turn)
        if self.turn == self.first:
            self.finish([0] * self.seats)
