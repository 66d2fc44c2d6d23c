"""Tonomi moves that break one rule late in a game, with every proof that they carry true."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from toprench.peer.conformance.records.record_case import EVIDENCE, RecordCase, Sample, item
from toprench.peer.conformance.short_matches import short_match
from toprench.peer.staging.fields import Fields
from toprench.peer.staging.staged_match import StagedMatch
from toprench.protocol.crypto.hashing import Context
from toprench.protocol.games.limbo import LARGEST, SMALLEST, Limbo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Claim, Move, TileGame
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.bag_prover import BagProver

# Gives the wrong move, if the mover with this hand has the chance of it.
Chance = Callable[[TileGame, set[Tile]], Move | None]


def _body(match: StagedMatch, move: Move) -> Fields:
    """The honest prover, let loose on a copy of the game that allows anything."""
    seat = match.mover.seat
    bag = match.referee.stage
    assert isinstance(bag, Bag)
    game = bag.game
    lacks = game.placeable() if isinstance(game, Penta) else frozenset()
    claim = Claim(shows=tuple(placement.tile for placement in move.put), lacks=lacks)
    bag.game = game.copy()
    bag.game.check_with = lambda hand, move: claim  # type: ignore[method-assign]
    context = Context(match.header.match_id, match.head(), seat)
    body = BagProver(bag, seat, match.seeds[seat]).move_body(context, move)
    bag.game = game
    return {**body, "kind": "move", "ext": {}}


def _staged(title: str, game: str, options: Fields, chance: Chance) -> RecordCase:
    requirement, name, reason = title.split()

    def make(_: str) -> Sample:
        for attempt in count():
            match = short_match(game, options, f"{name} {attempt}")
            while match.until("move").referee.due:
                view = match.mover.view()
                number = len(match.entries)
                assert isinstance(view.game, TileGame)
                if move := chance(view.game, set(view.hand)):
                    seat = match.mover.seat
                    entry = match.sign(_body(match, move), seat, number=number)
                    files = [match.record() + item(EVIDENCE, entry)]
                    return Sample(files, "cheated", match.head(), reason, seat, number)
                match.step()
        raise AssertionError

    return RecordCase(requirement, name, make, [game])


def _shown_tile_fits(game: TileGame, hand: set[Tile]) -> Move | None:
    assert isinstance(game, Penta)
    fitting = game.placeable() & hand
    may_draw = game.bag_left and not game.has_drawn
    return Move("draw") if may_draw and fitting and fitting <= {*game.shown.values()} else None


def _built(game: Limbo, hand: set[Tile], draft: Move, size: int) -> Move | None:
    """`draft` with `size` tiles put down by the rules of the table alone."""
    table = game.built(draft)
    for _ in range(size):
        if not (placements := table.placements(hand.difference(table.tiles()))):
            return None
        table = table.place(placements[-1])
        draft = replace(draft, put=(*draft.put, placements[-1]))
    return draft


def _not_a_fan(game: TileGame, hand: set[Tile]) -> Move | None:
    assert isinstance(game, Limbo)
    if game.has_laid or not (move := _built(game, hand, Move("lay"), SMALLEST)):
        return None
    shared_corners = set.intersection(*(set(put.cell.corners()) for put in move.put))
    return None if shared_corners else move


def _seven(game: TileGame, hand: set[Tile]) -> Move | None:
    assert isinstance(game, Limbo)
    return None if game.has_laid else _built(game, hand, Move("lay"), LARGEST + 1)


def _added_after_laying(game: TileGame, hand: set[Tile]) -> Move | None:
    assert isinstance(game, Limbo)
    if not game.has_laid or len(game.limbos[0].table.placed) == LARGEST:
        return None
    return _built(game, hand, Move("add", target=0), 1)


def record_cases() -> Iterator[RecordCase]:
    open_draws = {"open-draws": True, "colours": 6, "board": 2}
    yield _staged("BAG-5 shown-tile-fits tile-fits", "penta", open_draws, _shown_tile_fits)
    yield _staged("LIMBO-1 not-a-fan bad-limbo", "limbo", {"limbo-shape": "fan"}, _not_a_fan)
    yield _staged("LIMBO-1 limbo-of-7 bad-limbo", "limbo", {}, _seven)
    yield _staged("MOVE-2 add-after-laying not-now", "limbo", {}, _added_after_laying)
