"""Plays any Tonomi game at random, and checks what must hold in all of them."""

import dataclasses
import random

from tests.support import random_choice
from toprench.protocol import Cell, IllegalMove, Move, Placement, Secret, Simulation, Tile, events

MOST_MOVES = 2000


def check_tile_game(rules, given, seats, seed):
    rng = random.Random(seed)
    options = rules.configure(given, seats)
    simulation = Simulation(rules(options, seats, seed % seats), rng.shuffle)
    game, made = simulation.game, []
    while (seat := simulation.due) is not None:
        assert len(made) < MOST_MOVES, "the game does not end"
        check_conserved(simulation)
        view = simulation.view(seat)
        if len(made) < 4 or rng.random() < 0.15:
            check_listed(view, rng)
            check_hidden(simulation, made, rng.randrange(seats))
        if len(made) in (2, 15):
            check_indifferent(simulation, made, rng)
        before = vars(view.game.copy())
        made.append(random_choice(view, rng))
        simulation.choose(made[-1])
        assert vars(view.game) == before, "play changed an earlier view"
    check_conserved(simulation)
    check_hidden(simulation, made, 0)
    assert len(game.result.scores) == seats
    assert simulation.events[-1] == game.result
    assert not any(simulation.view(seat).allows(made[-1]) for seat in range(seats))


def check_conserved(simulation):
    game = simulation.game
    held = [tile for seat in range(game.seats) for tile in simulation.hand(seat)]
    in_bag = simulation.bag[len(game.tiles) - game.bag_left :]
    assert sorted(held + in_bag + game.laid_out()) == list(game.tiles)
    for slot, tile in enumerate(simulation.bag):
        assert game.shown.get(slot, tile) == tile
        assert tile not in game.ruled_out.get(slot, ())


def check_listed(view, rng):
    game, listed = view.game, view.moves()
    assert listed and len(set(listed)) == len(listed)
    whole = {move for move in listed if not game.verbs[move.verb].built}
    assert set(filter(view.allows, conceivable(view, rng))) == whole
    for name, verb in game.verbs.items():
        if verb.built:
            for target in range(-1, len(game.limbos) + 1) if verb.target else [None]:
                firsts = [move for move in listed if (move.verb, move.target) == (name, target)]
                check_reachable(view, Move(name, target=target), firsts, rng)


def conceivable(view, rng):
    """Moves that are not built: with held tiles and others, on and around every free cell."""
    game = view.game
    tiles = {*view.hand, *rng.sample(game.tiles, 2), Tile(0, game.options.colours)}
    tiles.update([game.face_up] if game.face_up else [])
    placed = list(game.table.placed)
    cells = {beyond for cell in placed for beyond, _ in cell.neighbours()}.difference(placed)
    cells.update([Cell(0, 0), Cell(0, 21), *placed[-1:]])
    yield Move("dance")
    for name, verb in game.verbs.items():
        yield Move(name)
        yield from (Move(name, tile) for tile in tiles)
        if verb.put and not verb.built:
            for tile in tiles:
                for cell in cells:
                    yield from (Move(name, put=(Placement(tile, cell, r),)) for r in range(4))


def check_reachable(view, draft, listed, rng):
    """Along one path, the next tiles listed are just those that lead to an accepted move."""
    assert set(listed) == {move for move in longer(view, draft) if leads_somewhere(view, move)}
    if listed:
        move = rng.choice(listed)
        check_reachable(view, move, view.game.extensions(view.hand, move), rng)


def longer(view, draft):
    try:
        table = view.game.built(draft)
    except IllegalMove:
        return []
    spare = set(view.hand).difference(table.tiles())
    return [dataclasses.replace(draft, put=(*draft.put, p)) for p in table.placements(spare)]


def leads_somewhere(view, draft):
    return view.allows(draft) or any(leads_somewhere(view, move) for move in longer(view, draft))


def mentions(value):
    """Every tile and secret to be found in a value, however deep."""
    if isinstance(value, Tile | Secret):
        return {value}
    if isinstance(value, dict):
        value = [*value, *value.values()]
    elif dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif hasattr(value, "__dict__"):
        # These two list tiles without saying that anyone has them: see `check_indifferent`.
        value = [item for name, item in vars(value).items() if name not in ("tiles", "ruled_out")]
    if isinstance(value, list | tuple | set | frozenset):
        return set().union(*map(mentions, value))
    return set()


def check_hidden(simulation, made, seat):
    game = simulation.game
    public = {event.tile for event in simulation.events if isinstance(event, events.TurnedUp)}
    public |= mentions([move for move in made if move.verb != "give" or game.seats == 2])
    if game.options.open_draws:
        public.update(simulation.bag[5 * game.seats : len(game.tiles) - game.bag_left])
    assert mentions(simulation.events) <= public
    assert mentions(simulation.view(seat)) <= public.union(simulation.hand(seat))


def check_indifferent(simulation, made, rng):
    """With the tiles that a seat has not seen in other slots, its view is the same."""
    game, bag = simulation.game, list(simulation.bag)
    seat = rng.randrange(game.seats)
    seen = mentions(made).union(game.shown.values(), simulation.hand(seat))
    slots = [slot for slot, tile in enumerate(bag) if tile not in seen]
    for slot in slots:
        other = rng.choice(slots)
        if bag[slot] in game.candidates(other) and bag[other] in game.candidates(slot):
            bag[slot], bag[other] = bag[other], bag[slot]
    fresh = type(game)(game.options, game.seats, game.first)
    twin = Simulation(fresh, lambda tiles: tiles.sort(key=bag.index))
    for move in made:
        twin.choose(move)
    assert vars(twin.view(seat).game) == vars(simulation.view(seat).game)
    assert (twin.hand(seat), twin.events) == (simulation.hand(seat), simulation.events)
