"""Why a choice is good: plain facts about it, for a hint or a review."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from toprench.peer.analysis.guesses import ALL_ORDERS, forecast
from toprench.peer.bots.odds import OtherHand, mask, openings, union, with_colour
from toprench.peer.bots.toprench_fits import Fits
from toprench.protocol.games.basic import Basic
from toprench.protocol.games.limbo import LARGEST, Limbo
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.tabu import Tabu
from toprench.protocol.games.tiles import Table, Tile
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import GOLD, Guess, Toprench
from toprench.protocol.games.view import Choice, View

MeritKind = Literal[
    "random-secret", "opening", "only-order", "narrows", "may-solve", "cannot-solve", "gold-chance",
    "forced", "last-tile", "one-fewer", "sheds-plain", "blocks", "keeps-fitting", "frees",
    "taboo", "no-taboo", "keeps-open", "scores", "scores-other", "completes", "lonely-gift",
    "safest-gift",
]  # fmt: skip

# A smaller chance that the next seat cannot place is not worth a word.
_LEAST_BLOCK = 0.2


class Merit(NamedTuple):
    """One thing to be said for a choice, with its figures. A `seat` among them is a player."""

    kind: MeritKind
    figures: Mapping[str, float] = {}


def merits(view: View, choice: Choice) -> list[Merit]:
    """The merits of a legal choice by the seat on turn, the weightiest first.

    In a game that this module does not know, there may be none.
    """
    game = view.game
    if not isinstance(choice, Guess | Move):
        return [Merit("random-secret")]
    if isinstance(choice, Guess):
        assert isinstance(game, Toprench)
        return list(_of_guess(game, choice))
    if view.moves() == [choice]:
        return [Merit("forced")]
    if isinstance(game, Penta):
        return list(_of_penta_move(game, view.hand, choice))
    if isinstance(game, Limbo):
        return list(_of_limbo_move(game, view.hand, choice))
    if isinstance(game, Basic) and choice.put:
        return list(_of_placement(game, choice))
    return []


def _of_guess(game: Toprench, guess: Guess) -> Iterator[Merit]:
    fits = Fits(game.guesses[game.turn])
    count = len(fits)
    made = forecast(fits, guess, game)
    if count == 1 and made.chance:
        yield Merit("only-order")
        return
    yield Merit("narrows", {"before": count, "expected": made.expected})
    if count == ALL_ORDERS:
        yield Merit("opening")
        return
    gold_is_sought = not game.gold and GOLD in guess.places
    if gold_is_sought and (hitting := fits.having((guess.places.index(GOLD), GOLD))):
        yield Merit("gold-chance", {"share": hitting / count})
    yield Merit("may-solve" if made.chance else "cannot-solve")


def _of_penta_move(game: Penta, hand: Collection[Tile], move: Move) -> Iterator[Merit]:
    taboos = set(game.taboos) if isinstance(game, Tabu) else set()
    following = game.after(game.turn)
    other = OtherHand(game, hand, following)
    if move.verb == "lift":
        yield Merit("frees")
    elif move.verb == "end":
        yield Merit("no-taboo")
    elif move.tile:
        before = other.lacks(_placeable(game.table, taboos))
        after = other.lacks(_placeable(game.table, taboos | {move.tile.a}))
        yield Merit("taboo", {"seat": following, "was": before, "share": after})
    elif move.put and len(hand) == 1:
        yield Merit("last-tile")
    elif move.put:
        tile = move.put[0].tile
        placeable = _placeable(game.table.place(move.put[0]), taboos)
        if tile.a == tile.b:
            yield Merit("sheds-plain")
        if (stuck := other.lacks(placeable)) >= _LEAST_BLOCK:
            yield Merit("blocks", {"seat": following, "share": stuck})
        if fitting := (placeable & mask(set(hand) - {tile})).bit_count():
            yield Merit("keeps-fitting", {"count": fitting, "held": len(hand) - 1})
        elif tile.a != tile.b and stuck < _LEAST_BLOCK:
            yield Merit("one-fewer")


def _placeable(table: Table, taboos: set[int]) -> int:
    return union(openings(table)) & ~union(map(with_colour, taboos))


def _of_limbo_move(game: Limbo, hand: Collection[Tile], move: Move) -> Iterator[Merit]:
    if gift := move.tile:
        joining = sum(not set(gift).isdisjoint(tile) for tile in hand if tile != gift)
        if joining:
            yield Merit("safest-gift", {"seat": game.after(game.turn)})
        else:
            yield Merit("lonely-gift")
        return
    owner = game.turn if move.target is None else game.limbos[move.target].owner
    if len(move.put) == len(hand):
        yield Merit("last-tile")
    if owner == game.turn:
        yield Merit("scores", {"count": len(move.put), "points": 2 * len(move.put)})
    else:
        yield Merit("scores-other", {"count": len(move.put), "seat": owner})
    if len(game.built(move).placed) == LARGEST:
        yield Merit("completes")


def _of_placement(game: Basic, move: Move) -> Iterator[Merit]:
    coming = mask(game.tiles) & ~mask(game.laid_out())
    if coming:
        fitting = union(openings(game.table.place(move.put[0]))) & coming
        yield Merit("keeps-open", {"count": fitting.bit_count(), "coming": coming.bit_count()})
