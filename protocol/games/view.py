"""What one seat may know. People and bots get the same."""

from dataclasses import dataclass
from typing import Literal

from toprench.protocol.errors import IllegalMove, Reason, rule
from toprench.protocol.games.game import Game
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.toprench import Guess, Secret

Choice = Move | Guess | Secret
Wants = Literal["secret", "move"]


@dataclass(frozen=True)
class View:
    """A snapshot: later play does not change it.

    `seat` is None for an onlooker, `game` until the coin has been flipped, and `winners` until
    the match has its result. `hand` is in the order drawn; `number` counts games from 0.
    `before` is the view as the previous game ended, since the same entry may begin the next.
    """

    seat: int | None
    game: Game | None
    wants: Wants | None = None
    hand: tuple[Tile, ...] = ()
    secret: Secret | None = None
    number: int = 0
    totals: tuple[int, ...] = ()
    winners: tuple[int, ...] | None = None
    before: "View | None" = None

    @property
    def last_ended(self) -> "View":
        """After a `GameOver`, the last position of that game."""
        return self if self.before is None or (self.game and self.game.result) else self.before

    def moves(self) -> list[Move]:
        """The Tonomi moves open to this seat now; for a built verb, their first tiles."""
        if self.wants == "move" and isinstance(self.game, TileGame):
            return self.game.moves(self.hand)
        return []

    def check(self, choice: Choice) -> None:
        """Raise `IllegalMove` unless this seat may make this choice now."""
        rule(self.wants == ("secret" if isinstance(choice, Secret) else "move"), Reason.NOT_NOW)
        rule(isinstance(choice, Move) == isinstance(self.game, TileGame), Reason.BAD_MOVE)
        if isinstance(choice, Move) and isinstance(self.game, TileGame):
            self.game.check_with(self.hand, choice)

    def allows(self, choice: Choice) -> bool:
        try:
            self.check(choice)
        except IllegalMove:
            return False
        return True
