"""A gift at a table, which the rules must pass on without seeing it (spec/gift.md).

The rules get `UNSEEN` in place of the tile. They are tried with it on a copy of the game first:
where they need to know the tile, the gift cannot be secret, and is shown as between two seats.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.events import Event, Gave
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, TileGame
from toprench.protocol.games.unseen import UNSEEN, SecretTileError


class SecretGift(NamedTuple):
    """A move whose tile is `UNSEEN`, and what it claims apart from that tile."""

    move: Move
    claim: Claim

    def play(self, game: TileGame, held: Mapping[Tile, int], slot: int) -> list[Event]:
        """Make the move, with `slot` as the gift. `held` has the slots of the tiles shown."""
        game.gift_slot = slot
        return game.play(self.move, self.claim, held)

    def receiver(self, game: TileGame, held: Mapping[Tile, int], slot: int) -> int | None:
        """The seat that would get the gift. None if the rules give it to nobody, or look at it."""
        twin = game.copy()
        try:
            events = self.play(twin, held, slot)
        except (SecretTileError, IllegalMove):
            return None
        gifts = (event for event in events if isinstance(event, Gave))
        return next((gift.to for gift in gifts if slot in twin.hands[gift.to]), None)


def as_secret_gift(game: TileGame, move: Move) -> SecretGift | None:
    """The move as a secret gift, if it is one. What it has for a tile makes no difference."""
    verb = game.verbs.get(move.verb)
    if not (game.secret_gifts and verb and verb.tile):
        return None
    veiled = replace(move, tile=UNSEEN)
    try:
        claim = game.check(veiled)
    except (SecretTileError, IllegalMove):
        return None
    hand = game.hands[game.turn]
    is_shown = any(tile is UNSEEN for tile in claim.shows)
    if claim.gives is not UNSEEN or is_shown or len(hand) <= len(claim.shows):
        return None
    gift = SecretGift(veiled, replace(claim, gives=None))
    # Any slots will do to learn whether the rules look.
    held = dict(zip(claim.shows, hand, strict=False))
    return None if gift.receiver(game, held, hand[-1]) is None else gift
