"""The words that go with the strong bot's choice on the board, as a hint or in a review."""

from collections.abc import Sequence

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.screen.board.tiles.picker import tile_of
from toprench.cli.text.advice import reasons_for
from toprench.cli.text.notation import write_tile, write_tiles, write_verb
from toprench.peer.analysis import Played
from toprench.protocol.games.tonomi import Move
from toprench.protocol.games.toprench import Guess
from toprench.protocol.games.view import Choice

# What two rows of 78 columns are sure to hold, once they are broken at a space.
_MOST_CHARACTERS = 144


def hint_text(choice: Choice, draft: Draft, state: MatchState, words: Words) -> str:
    """What to look at on the board, and as many of the reasons as two rows hold."""
    reasons = reasons_for(draft.view, choice, state.names, words)
    return _with_reasons(_pointer(choice, words), reasons)


def second_opinion(played: Played, best: Move, names: Sequence[str], words: Words) -> str:
    """A marked move beside the strong bot's, which is on the board."""
    made = _in_short(played.move, words)
    bots = _in_short(best, words)
    if best.put:
        bots = words("review.move.elsewhere" if bots == made else "review.move.shown", move=bots)
    told = words("review.instead", name=names[played.view.seat or 0], move=made, best=bots)
    return _with_reasons(told, reasons_for(played.view, best, names, words))


def _with_reasons(text: str, reasons: Sequence[str]) -> str:
    """The first reason is always given."""
    for number, reason in enumerate(reasons):
        if number == 0 or len(text) + len(reason) < _MOST_CHARACTERS:
            text += f" {reason}"
    return text


def _in_short(move: Move, words: Words) -> str:
    """Its verb and its tiles, without cells or turns."""
    tiles = [move.tile] if move.tile else [placement.tile for placement in move.put]
    return f"{write_verb(move.verb, words)} {write_tiles(tiles)}".strip()


def _pointer(choice: Choice, words: Words) -> str:
    if not isinstance(choice, Move):
        return words("notebook.hint.guess" if isinstance(choice, Guess) else "notebook.hint.secret")
    tile = tile_of(choice)
    if tile is None:
        return words("notebook.hint.other", move=write_verb(choice.verb, words))
    fields = {"tile": write_tile(tile), "move": write_verb(choice.verb, words)}
    otherwise = words("notebook.hint.place" if choice.put else "notebook.hint.with", **fields)
    return words.get(f"notebook.hint.{choice.verb}", otherwise, **fields)
