"""Tonomi moves made without thought."""

from collections.abc import Collection, Sequence
from random import Random

from toprench.protocol.errors import IllegalMove
from toprench.protocol.games.tiles import Tile
from toprench.protocol.games.tonomi import Move, TileGame


def at_random(game: TileGame, hand: Collection[Tile], rng: Random) -> Move:
    """Any legal move of any game."""
    return _one_of(game.moves(hand), game, hand, rng)


def willing(game: TileGame, hand: Collection[Tile], rng: Random) -> Move:
    """At random, but it puts tiles down when it can and keeps no taboo."""
    moves = [move for move in game.moves(hand) if move.verb != "taboo"]
    lifts = [move for move in moves if move.verb == "lift"]
    return _one_of(lifts or [move for move in moves if move.put] or moves, game, hand, rng)


def _one_of(moves: Sequence[Move], game: TileGame, hand: Collection[Tile], rng: Random) -> Move:
    move = rng.choice(moves)
    while game.verbs[move.verb].built and (longer := game.extensions(hand, move)):
        if _is_legal(move, game, hand) and rng.random() < 0.5:
            break
        move = rng.choice(longer)
    return move


def _is_legal(move: Move, game: TileGame, hand: Collection[Tile]) -> bool:
    try:
        game.check_with(hand, move)
    except IllegalMove:
        return False
    return True
