"""The last position of a Tonomi game that is not the match's last.

The entry that ends such a game also begins the next, so no view shows how it ended.
"""

from collections.abc import Sequence
from dataclasses import replace

from toprench.protocol.games import events as e
from toprench.protocol.games.guerra import Guerra
from toprench.protocol.games.limbo import LaidLimbo, Limbo
from toprench.protocol.games.tiles import Placement, Table
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.view import View

# Only the number of slots in a hand is drawn.
_ANY_SLOT = -1


def last_position(before: View, events: Sequence[e.Event], after: View) -> View:
    """From the views on either side of the entry that has these events. Fit only to be drawn."""
    if not isinstance(before.game, TileGame) or (after.game and after.game.result):
        return after
    game, hand = before.game.copy(), list(before.hand)
    game.glimpsed = []
    # A replay has no view of the move that asked for these tiles.
    turned_up = sum(isinstance(event, e.TurnedUp) for event in events)
    game.bag_left -= max(0, turned_up - len(game.draws))
    for event in events:
        if isinstance(event, e.GameOver):
            game.result = event
            break
        if isinstance(event, e.Placed | e.Gave) and event.seat is not None:
            del game.hands[event.seat][-1:]
            hand = [tile for tile in hand if tile != event.tile]
        if isinstance(event, e.Gave):
            game.hands[event.to].append(_ANY_SLOT)
            hand += [event.tile] if event.tile and event.to == before.seat else []
        _lay_out(game, event)
    return replace(before, game=game, wants=None, hand=tuple(hand), totals=after.totals)


def _lay_out(game: TileGame, event: e.Event) -> None:
    match event, game:
        case e.Placed(seat, tile, cell, turn, int(number)), Limbo(limbos=limbos):
            if number == len(limbos):
                limbos.append(LaidLimbo(seat or 0, Table(game.options.colours, None)))
            owner, table = limbos[number]
            limbos[number] = LaidLimbo(owner, table.place(Placement(tile, cell, turn)))
        case e.Placed(_, tile, cell, turn, None), _ if cell in game.table.free:
            game.table, game.face_up = game.table.place(Placement(tile, cell, turn)), None
        case e.SetAside(_, tile), _:
            game.aside.append(tile)
        case e.TurnedUp(_, tile), Guerra():
            game.pile.append(tile)
            game.turn = game.after(game.turn)
        case e.Took(seat, count), Guerra():
            game.taken[seat] += game.pile[:count]
            del game.pile[:count]
