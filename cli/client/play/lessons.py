"""The rules of a game, taught a few lines at a time as they come up in its first practice."""

from collections.abc import Iterator

from toprench.cli.client.play.match_state import MatchState
from toprench.cli.locale import Words
from toprench.cli.position import position_of
from toprench.protocol.games.tonomi import TileGame
from toprench.protocol.games.toprench import Toprench
from toprench.protocol.games.view import View


class Tutor:
    """Gives at most one lesson for each of the player's choices, and each lesson once."""

    def __init__(self, match: MatchState, words: Words, *, teaches: bool) -> None:
        self._match = match
        self._words = words
        self._teaches = teaches
        self._resumed = False
        self._taught: set[str] = set()
        self._current: str | None = None

    @property
    def lesson(self) -> str:
        """The lesson for the latest choice. It stays until the next, or the end of the game."""
        view = self._match.view
        ended = view.number > 0 or self._match.over or (view.game and view.game.result)
        return self._words(f"lessons.{self._current}") if self._current and not ended else ""

    def pick_up(self) -> None:
        """Note that the match was resumed. What is due at once then goes without saying."""
        self._resumed = True

    def follow(self, asked: View) -> None:
        """Take the view in which a new choice is wanted."""
        due = list(_due(asked)) if self._teaches else []
        if self._resumed:
            self._resumed = False
            self._taught.update(due)
        self._current = next((name for name in due if name not in self._taught), None)
        if self._current:
            self._taught.add(self._current)


def _due(view: View) -> Iterator[str]:
    """The lessons that bear on this choice, the most pressing first."""
    if isinstance(view.game, Toprench):
        yield from _guessing(view, view.game)
    elif isinstance(view.game, TileGame):
        yield from _tiling(view, view.game)


def _guessing(view: View, game: Toprench) -> Iterator[str]:
    answers = game.guesses[view.seat or 0]
    if view.wants == "secret":
        yield "toprench.secret"
        return
    if not answers:
        yield "toprench.guess"
    if len(answers) == 1:
        yield "toprench.positions" if answers[0].positions else "toprench.answer"
    if view.seat in game.gold:
        yield "toprench.gold-ours"
    if not game.gold:
        yield "toprench.gold"
    if answers and answers[-1].hits == 0:
        yield "toprench.zero"
    if len(answers) <= 5:
        yield "toprench.notebook"
        yield "toprench.agree"


def _tiling(view: View, game: TileGame) -> Iterator[str]:
    verbs = {move.verb for move in view.moves()}
    position = position_of(game)
    if position.pile:
        yield "guerra.draw"
        if any(position.pile.taken):
            yield "guerra.take"
    elif position.limbos:
        yield "limbo.aim"
        yield from (f"limbo.{verb}" for verb in ("lay", "add") if verb in verbs)
        yield "limbo.give"
        if position.limbos.laid:
            yield "limbo.end"
    elif game.name in ("penta", "tabu"):
        yield from _shedding(verbs, has_taboo=bool(position.taboos and position.taboos.seats))
    elif game.name in ("basic", "solitaire"):
        yield "basic.aim"
        if game.aside:
            yield "basic.aside"
        if game.table.placed:
            yield "tonomi.join"


def _shedding(verbs: set[str], *, has_taboo: bool) -> Iterator[str]:
    yield "penta.aim"
    yield from (f"penta.{verb}" for verb in ("draw", "keep", "pass") if verb in verbs)
    if "place" in verbs:
        yield "tonomi.join"
    yield from (f"tabu.{verb}" for verb in ("taboo", "lift", "end") if verb in verbs)
    if has_taboo:
        yield "tabu.forbidden"
