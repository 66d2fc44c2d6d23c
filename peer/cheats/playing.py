"""Cheats with Tonomi moves."""

from collections.abc import Iterable, Mapping
from itertools import permutations

from toprench.peer.cheats.cheater import Cheater, Forged
from toprench.peer.cheats.dealing import any_scalar, bag_of, prove_anyway, secret_key
from toprench.protocol.crypto import elgamal
from toprench.protocol.crypto.group import G, add, mul
from toprench.protocol.crypto.sigma import Witness
from toprench.protocol.games.limbo import SMALLEST, Limbo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tabu import Tabu
from toprench.protocol.games.tiles import ORIGIN, Placement, Table, Tile
from toprench.protocol.games.tonomi import HAND_SIZE, Claim, Move
from toprench.protocol.match.bag import tile_point
from toprench.protocol.match.bag_prover import BagProver
from toprench.protocol.match.moves import encode_move
from toprench.protocol.wire.encoding import encode_proof


def _bag_prover(cheater: Cheater) -> BagProver:
    return BagProver(bag_of(cheater), cheater.seat, cheater.seed)


def _hand(cheater: Cheater) -> dict[Tile, int]:
    return _bag_prover(cheater).hand()


def _to_act(cheater: Cheater) -> Penta | None:
    """The game of Penta or Tabú, if the cheater has now to place, draw or pass."""
    game = cheater.referee.game
    if not cheater.owes("move") or not isinstance(game, Penta) or game.has_drawn:
        return None
    return None if isinstance(game, Tabu) and game.has_acted else game


def _show(cheater: Cheater, move: Move, slots: Mapping[Tile, int] | None = None) -> Forged:
    """A move with the proof that its tiles are in `slots`; by default, where they truly are."""
    tiles = [move.tile] if move.tile else [placement.tile for placement in move.put]
    slots = slots or _hand(cheater)
    held = {tile: slots[tile] for tile in tiles}
    statement = bag_of(cheater).showing(held)
    body = {
        "move": encode_move(move),
        "slots": list(held.values()),
        "shows": prove_anyway(cheater, statement, secret_key(cheater)) if statement else b"",
        "masks": [],
        "lacks": b"",
    }
    return [cheater.sign("move", body)]


def _place(
    cheater: Cheater, placements: Iterable[Placement], slots: Mapping[Tile, int] | None = None
) -> Forged:
    """Make the first of `placements`, if there is one."""
    first = next(iter(placements), None)
    return _show(cheater, Move("place", put=(first,)), slots) if first else None


def _mismatches(table: Table, tiles: Iterable[Tile]) -> list[Placement]:
    cells = sorted(table.free)
    return [Placement(t, cell, 0) for t in tiles for cell in cells if t not in table.takes(cell)]


def tile_not_held(cheater: Cheater) -> Forged:
    if not (game := _to_act(cheater)):
        return None
    wanted = game.placeable().difference(_hand(cheater))
    slots = dict.fromkeys(wanted, game.hands[cheater.seat][0])
    return _place(cheater, game.table.placements(wanted), slots)


def tile_played_twice(cheater: Cheater) -> Forged:
    """The tile did come from that slot, and everybody has seen the proof."""
    if not (game := _to_act(cheater)):
        return None
    dealt = range(game.order().index(cheater.seat), HAND_SIZE * game.seats, game.seats)
    played = {tile: slot for slot, tile in game.shown.items() if slot in dealt}
    return _place(cheater, game.table.placements(played), played)


def no_match(cheater: Cheater) -> Forged:
    game = _to_act(cheater)
    return _place(cheater, _mismatches(game.table, _hand(cheater))) if game else None


def tile_on_tile(cheater: Cheater) -> Forged:
    if not _to_act(cheater):
        return None
    return _place(cheater, [Placement(tile, ORIGIN, 0) for tile in _hand(cheater)])


def two_tiles(cheater: Cheater) -> Forged:
    if not (game := _to_act(cheater)):
        return None
    hand = _hand(cheater).keys()
    for first in game.table.placements(hand):
        if seconds := game.table.place(first).placements(hand - {first.tile}):
            return _show(cheater, Move("place", put=(first, seconds[0])))
    return None


def _deny(cheater: Cheater, game: Penta, verb: str) -> Forged:
    """Claim that no tile fits, if one does that nobody has seen.

    Each such tile is masked as one that does not fit. So every OR of the proof is true, and only
    the equation that ties that mask to its slot is false.
    """
    bag = bag_of(cheater)
    bag_prover = _bag_prover(cheater)
    lacks = game.placeable()
    fitting = [slot for tile, slot in bag_prover.hand().items() if tile in lacks]
    doubts = bag.doubts(Claim(lacks=lacks), {})
    if not fitting or not all(slot in doubts for slot in fitting) or not all(doubts.values()):
        return None
    masks = []
    witnesses = []
    for slot, candidates in doubts.items():
        branch = 0 if slot in fitting else candidates.index(bag_prover.tile(slot))
        blind = any_scalar(cheater)
        masks.append(add(tile_point(candidates[branch]), mul(blind, G)))
        witnesses.append(Witness(branch, [blind]))
    statement = bag.lacking(doubts, masks)
    secret = secret_key(cheater)
    assert statement is not None
    proof = elgamal.prove_membership(cheater.context, statement, secret, witnesses, cheater.seed)
    body = {
        "move": encode_move(Move(verb)),
        "slots": [],
        "shows": b"",
        "masks": masks,
        "lacks": encode_proof(proof),
    }
    return [cheater.sign("move", body)]


def draw_while_fits(cheater: Cheater) -> Forged:
    game = _to_act(cheater)
    return _deny(cheater, game, "draw") if game and game.bag_left else None


def _lay_taboos(cheater: Cheater) -> None:
    """Forbid what can be forbidden, lift nothing and keep what is drawn, to empty the bag."""
    if cheater.owes("move"):
        wishes = ("taboo", "keep", "draw", "end", "place", "pass", "lift")
        moves = cheater.player.view().moves()
        cheater.player.choose(min(moves, key=lambda move: wishes.index(move.verb)))


def pass_while_fits(cheater: Cheater) -> Forged:
    game = _to_act(cheater)
    if not isinstance(game, Tabu) or game.bag_left:
        _lay_taboos(cheater)
        return None
    if forged := _deny(cheater, game, "pass"):
        return forged
    if lifts := [move for move in cheater.player.view().moves() if move.verb == "lift"]:
        cheater.player.choose(lifts[0])
    return None


def early_pass(cheater: Cheater) -> Forged:
    game = _to_act(cheater)
    return _show(cheater, Move("pass")) if game and game.bag_left else None


def taboo_colour(cheater: Cheater) -> Forged:
    game = _to_act(cheater)
    if isinstance(game, Tabu):
        forbidden = (game.table.fitting() - game.placeable()).intersection(_hand(cheater))
        if placements := game.table.placements(forbidden - set(game.shown.values())):
            return _place(cheater, placements)
    _lay_taboos(cheater)
    return None


def false_taboo(cheater: Cheater) -> Forged:
    if not _to_act(cheater):
        return None
    mixed = [tile for tile in _hand(cheater) if tile.a != tile.b]
    return _show(cheater, Move("taboo", mixed[0])) if mixed else None


def _nearly_limbos(cheater: Cheater) -> Iterable[Table]:
    """Tables of the cheater's tiles that are one short of a limbo, if it may lay one now."""
    game = cheater.referee.game
    if not cheater.owes("move") or not isinstance(game, Limbo) or game.has_laid:
        return
    for tiles in permutations(_hand(cheater), SMALLEST - 1):
        table = Table(game.options.colours, None)
        for tile in tiles:
            if placements := table.placements([tile]):
                table = table.place(placements[0])
        if len(table.placed) == len(tiles):
            yield table


def small_limbo(cheater: Cheater) -> Forged:
    for table in _nearly_limbos(cheater):
        return _show(cheater, Move("lay", put=tuple(table.placed.values())))
    return None


def broken_limbo(cheater: Cheater) -> Forged:
    for table in _nearly_limbos(cheater):
        if wrong := _mismatches(table, sorted(_hand(cheater).keys() - table.tiles())):
            return _show(cheater, Move("lay", put=(*table.placed.values(), wrong[0])))
    return None
