"""Games with a stacked bag. Tiles are written as letters: AB is (0, 1)."""

import pytest

from toprench.protocol import GAMES, Cell, IllegalMove, Move, Placement, Simulation, Tile


def tile(name):
    return Tile(*(ord(letter) - ord("A") for letter in name))


def tiles(names):
    return [tile(name) for name in names.split()]


def at(name, x, y, turn):
    return Placement(tile(name), Cell(x, y), turn)


def place(name, x, y, turn):
    return Move("place", put=(at(name, x, y, turn),))


def new_game(name, seats=2, first=0, **options):
    rules = GAMES[name]
    given = {option.replace("_", "-"): value for option, value in options.items()}
    return rules(rules.configure(given, seats), seats, first)


def in_order(top):
    """A shuffle that brings these tiles to the top."""
    return lambda bag: bag.sort(key=lambda t: top.index(t) if t in top else len(top))


def stacked(name, hands, then, **options):
    """Seat 0 starts, each seat is dealt its hand, and the bag goes on with `then`."""
    dealt = [t for row in zip(*map(tiles, hands), strict=True) for t in row]
    assert len({*dealt, *tiles(then)}) == len(dealt + tiles(then))
    return Simulation(new_game(name, len(hands), **options), in_order(dealt + tiles(then)))


def play(simulation, *moves):
    """Make moves: whole ones, or "draw", "taboo AA", or "place AB" wherever it first fits."""
    for move in moves:
        if isinstance(move, str):
            verb, *named = move.split()
            move = Move(verb, *map(tile, named))
            if verb == "place":
                move = Move(verb, put=(simulation.game.table.placements([move.tile])[0],))
        simulation.choose(move)


def refusal(simulation, move):
    with pytest.raises(IllegalMove) as caught:
        play(simulation, move)
    return caught.value.reason


def verbs(simulation):
    return {move.verb for move in simulation.view(simulation.due).moves()}
