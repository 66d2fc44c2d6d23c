"""What stands in for the board while a game is set up: the steps, and the check digits."""

from collections.abc import Sequence

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.ui.large import MEDIUM_ROWS, draw_medium
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.games.tonomi import TileGame

# The steps that every seat takes.
_EACH_SEAT = ("key", "shuffle")


def spaced(digits: str) -> str:
    """Check digits in two threes, as they are said."""
    return f"{digits[:3]} {digits[3:]}"


def is_dealing(state: MatchState, game: TileGame) -> bool:
    """Until the bag is shuffled, the rules' first draws wait, and no tile is anywhere."""
    if game.laid_out() or any(game.hands) or state.over:
        return False
    return bool(game.draws) or _seats_done(state, "shuffle") < game.seats


def draw_dealing(s: Surface, state: MatchState, steps: Sequence[str], digits: str | None) -> None:
    if state.over:
        return
    top = (s.height - len(steps)) // 2 - 1
    if digits:
        top += MEDIUM_ROWS // 2 + 1
        draw_medium(s, top - MEDIUM_ROWS - 1, spaced(digits))
    s.centre(top, s.words("screen_play.setting-up"), "strong")
    # A replay does not stop at each proof, and so has none to tick off.
    if state.is_replay:
        return
    seats = len(state.names)
    for y, step in enumerate(steps, top + 2):
        text = s.words(f"screen_play.step.{step}")
        if step in _EACH_SEAT and seats > 2 and 0 < (done := _seats_done(state, step)) < seats:
            text += f" {done}/{seats}"
        sign, style = ("✓", "good") if _is_done(state, step) else ("·", "quiet")
        s.put(s.width // 2 - 14, y, f"{sign} {text}", style)


def _seats_done(state: MatchState, step: str) -> int:
    """How many seats have taken this step in the game in view."""
    carried = state.header.carried
    earlier_games = state.view.number - (carried.played if carried else 0)
    count = sum(proof.what == step for proof in state.proved)
    return count - len(state.names) * max(earlier_games, 0)


def _is_done(state: MatchState, step: str) -> bool:
    """The deal is never ticked off: the table takes the list's place."""
    if step == "coin":
        return state.view.game is not None
    return step in _EACH_SEAT and _seats_done(state, step) >= len(state.names)
