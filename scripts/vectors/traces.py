"""The public state after each entry of some records, in the terms of the spec."""

import io
from collections.abc import Iterator

from toprench.peer.conformance.records.catalogue import RECORD_CASES
from toprench.protocol.crypto.hashing import hash32
from toprench.protocol.games.basic import Basic
from toprench.protocol.games.guerra import Guerra
from toprench.protocol.games.limbo import Limbo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tabu import Tabu
from toprench.protocol.games.tiles import Table
from toprench.protocol.games.tonomi import Draw, TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.match.bag import Bag
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.verify import verify

from .case import Case, case

_RECORDS = (
    # Each of these uses every verb of its game.
    "toprench",
    "basic-last-tile-set-aside",
    "solitaire-last-tile-set-aside",
    "penta-passes-not-in-a-row",
    "tabu-every-verb",
    "guerra-totals-of-two-games",
    "limbo-limbos-full",
    "limbo-of-3-limbos-full",
    # spec/examples.md follows these two.
    "penta-of-3-draws",
    "penta-of-3-continued-carried-totals-decide",
)


def _placements(table: Table) -> list[list[int]]:
    return [[*tile, *cell, turn] for tile, cell, turn in table.placed.values()]


def _toprench(game: Toprench) -> Case:
    return {
        "hits": [[guess.hits for guess in guesses] for guesses in game.guesses],
        "gold": sorted(game.gold),
        "solved": sorted(game.solved),
    }


def _pending(game: TileGame, draw: Draw) -> list[object]:
    how = "turn-up" if not draw.into_hand else "open" if draw.public else "deal"
    return [draw.slot, game.first if draw.seat is None else draw.seat, how]


def _bag(bag: Bag) -> Case:
    """The rules ask for their first tiles at once, but the spec does so after the last shuffle."""
    game = bag.game
    is_shuffled = not (bag.due and bag.due.kind in ("key", "shuffle"))
    hidden = sorted(slot for hand in game.hands for slot in hand if slot not in game.shown)
    return {
        "slots": hash32("trace", *(point for slot in bag.slots for point in slot)),
        "left": game.bag_left if is_shuffled else len(game.tiles),
        "pending": [_pending(game, draw) for draw in game.draws if is_shuffled],
        "owed": [bag.owed(seat) if is_shuffled else [] for seat in range(game.seats)],
        "hands": [sorted(hand) for hand in game.hands],
        "shown": [[slot, *tile] for slot, tile in sorted(game.shown.items())],
        "ruled_out": [[s, sorted(game.ruled_out[s])] for s in hidden if game.ruled_out.get(s)],
    }


def _rules(game: TileGame) -> Case:
    state: Case = {}
    if isinstance(game, Basic | Penta):
        state |= {"table": _placements(game.table), "fitting": sorted(game.table.fitting())}
    if isinstance(game, Basic):
        state |= {"aside": list(game.aside)}
    if isinstance(game, Penta):
        state |= {"drawn": game.has_drawn}
    if isinstance(game, Tabu):
        state |= {"idle": game.idle}
        state |= {"taboos": sorted(game.taboos.items()), "changed": sorted(game.changed)}
        state |= {"acted": game.has_acted}
    if isinstance(game, Guerra):
        state |= {"pile": list(game.pile), "taken": [len(tiles) for tiles in game.taken]}
    if isinstance(game, Limbo):
        state |= {"limbos": [[owner, _placements(table)] for owner, table in game.limbos]}
        state |= {"laid": game.has_laid}
    return state


def _state(referee: Referee) -> Case:
    state: Case = {
        "entry": referee.count - 1,
        "head": referee.head,
        "due": referee.due,
        "totals": referee.totals,
        "winners": referee.winners,
    }
    if game := referee.game:
        state |= {"number": referee.number, "starter": game.first}
        state |= {"turn": None if game.result else game.turn}
    if isinstance(game, Toprench):
        state |= _toprench(game)
    if isinstance(referee.stage, Bag):
        state |= _bag(referee.stage) | _rules(referee.stage.game)
    return state


def states_of(record: bytes) -> list[Case]:
    states: list[Case] = []
    verify(io.BytesIO(record), lambda referee, _: states.append(_state(referee)))
    return states


def cases() -> Iterator[Case]:
    by_name = {record_case.name: record_case for record_case in RECORD_CASES}
    for record_case in (by_name[name] for name in _RECORDS):
        game = record_case.games[0]
        fields: Case = {"game": game}
        if record_case.requires:
            fields["requires"] = record_case.requires
        fields["states"] = states_of(record_case.make(game).files[0])
        yield case(record_case.requirement, record_case.name, **fields)
