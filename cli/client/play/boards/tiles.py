"""The tile games for a client: moves that are picked from a list."""

from collections.abc import Iterator, Sequence

from toprench.cli.client.play.boards.board import Board
from toprench.cli.client.play.boards.tile_draft import TileDraft, game_in
from toprench.cli.client.play.draft import Draft
from toprench.cli.position import position_of
from toprench.cli.text.narration import Narrator
from toprench.cli.text.notation import write_move, write_tiles
from toprench.cli.text.tile_lines import game_lines, limbo_notes, numbered
from toprench.protocol.games.events import Drew, Event
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.view import Choice, View


class TileBoard(Board):
    """The board of any Tonomi game."""

    def draft(self, view: View) -> Draft:
        return TileDraft(view, self._words)

    def typing_help(self) -> str:
        return self._words("play.help-tiles")

    def choice_text(self, choice: Choice) -> str:
        assert isinstance(choice, Move)
        return write_move(choice, self._words)

    def lessons(self, view: View) -> Iterator[str]:
        return _lessons(view, game_in(view))

    def _game_lines(self, view: View, narrator: Narrator, draft: Draft | None) -> list[str]:
        if view.game is None:
            return []
        if draft is None:
            return game_lines(game_in(view), view, narrator, self._words)
        return [
            *game_lines(game_in(view), view, narrator, self._words, draft.options(), draft.built),
            *numbered(draft.lines()),
            *limbo_notes(view, draft.options(), narrator, self._words),
        ]

    def glimpse_lines(self, events: Sequence[Event], view: View) -> list[str]:
        glimpsed = game_in(view).glimpsed if view.game else ()
        seen = [event for event in events if isinstance(event, Drew) and event in glimpsed]
        tiles = write_tiles(drew.tile for drew in seen if drew.tile)
        return [self._words("play.board.glimpse", tiles=tiles)] if seen else []


def _lessons(view: View, game: TileGame) -> Iterator[str]:
    verbs = {move.verb for move in view.moves()}
    position = position_of(game)
    if position.pile:
        yield "guerra.draw"
        if any(position.pile.taken):
            yield "guerra.take"
    elif position.limbos:
        yield f"limbo.aim.{game.options.limbo_shape}"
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
