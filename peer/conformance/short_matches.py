"""The short matches that cases use."""

from collections.abc import Mapping

from toprench.peer.staging.dice import Dice
from toprench.peer.staging.fields import Amend, Fields
from toprench.peer.staging.staged_match import NAMES, StagedMatch

# A case that can use any of several games takes the first that the client has.
TILE_GAMES = ("penta", "tabu", "limbo", "guerra", "basic")
ANY_GAME = ("toprench", *TILE_GAMES)
_FEWEST_COLOURS = {
    "penta": {4: 5, 5: 6, 6: 6},
    "tabu": {4: 5, 5: 6, 6: 6},
    "limbo": {3: 5, 4: 5, 5: 6, 6: 6},
}


def short_options(game: str) -> Fields:
    return {"games": 1} if game == "toprench" else {"games": 1, "colours": 4}


def table_options(game: str, seats: int) -> Fields:
    """One short game at a table, with the fewest colours that it may have (HEAD-8)."""
    if game == "toprench":
        return {"games": 1, "feedback": "positions"}
    colours = _FEWEST_COLOURS.get(game, {}).get(seats, 4)
    return {"games": 1, "colours": colours} | ({"limbo-shape": "fan"} if game == "limbo" else {})


def short_match(
    game: str,
    options: Mapping[str, object] | None = None,
    label: str | None = None,
    amend: Amend | None = None,
) -> StagedMatch:
    """A match not yet begun, all of whose bytes follow from `label`, or from the game's name."""
    options = short_options(game) | dict(options or {})
    return StagedMatch(game, options, Dice(label or game), amend=amend)


def short_table(
    game: str, seats: int, options: Mapping[str, object] | None = None, amend: Amend | None = None
) -> StagedMatch:
    """As `short_match`, at a table, with the fewest colours that leave Limbo a few turns."""
    terms = short_options(game)
    if game == "limbo" and seats > 2:
        terms["colours"] = 5 if seats == 3 else 6
    terms.update(options or {})
    dice = Dice(f"{game} for {seats}")
    return StagedMatch(game, terms, dice, names=NAMES[:seats], amend=amend, table=True)
