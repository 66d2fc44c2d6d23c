"""The `BoardView` of the tile games."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.position import has_pile, position_of
from toprench.cli.screen.board.board import BoardView
from toprench.cli.screen.board.dealing_view import draw_dealing, is_dealing
from toprench.cli.screen.board.talk_view import draw_talk
from toprench.cli.screen.board.tiles import views
from toprench.cli.screen.board.tiles.keys import camera_keys, picker_keys
from toprench.cli.screen.board.tiles.picker import Picker
from toprench.cli.screen.board.tiles.prompt import prompt_for
from toprench.cli.screen.board.tiles.recent_draw import RecentDraw
from toprench.cli.screen.board.tiles.table_view import TableView
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Paint
from toprench.protocol.games.tonomi import Move, TileGame
from toprench.protocol.games.view import Choice

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller

_DEALING_STEPS = ("coin", "key", "shuffle", "deal")
# At a table, the panel is wide enough for a word beside each name.
_PANEL = 26
_TABLE_PANEL = 34
# With this many rows, the hand takes one more.
_TALL = 29
# Tiles that are any smaller cannot be made out across a room.
_LEAST_WATCHED_SIZE = 2
# The rows of the help that apply only to games with this verb, and those that apply to a pile.
_VERB_ROWS = {"k": "keep", "t": "taboo", "d, g": "give"}
_PILE_ROWS = ("Enter", "Intro", "a")


class TileBoardView(BoardView):
    """The table, the limbos or the pile, with the hand beneath."""

    def __init__(self, shell: Shell, state: MatchState, controller: "Controller | None") -> None:
        super().__init__(shell, state, controller)
        self.picker = Picker()
        self._recent_draw = RecentDraw()
        self._has_table = not has_pile(state.header.game)
        # The game in view, and the last one whose end has been shown whole.
        self._game_number = 0
        self._shown_whole: int | None = None
        self._frame_for_spectator()

    @property
    def _dealt_game(self) -> TileGame | None:
        game = self.state.view.game
        return game if isinstance(game, TileGame) and not is_dealing(self.state, game) else None

    def _play(self, move: Move) -> None:
        if self._controller:
            self._controller.pick(move)

    # Following the match.

    def follow(self) -> None:
        view = self.state.view
        if view.number != self._game_number:
            self._begin_game(view.number)
        near = self.state.last[-1].cell if self.state.last else None
        self.picker.follow(view, self._draft, near)
        if self._recent_draw.follow(self.state):
            self._shell.after_drawing(partial(self._recent_draw.start, self._shell.call_later))
        if view.game and view.game.result and self._shown_whole != view.number:
            self._shown_whole = view.number
            self.picker.camera.show_all()

    def _begin_game(self, number: int) -> None:
        size = self.picker.camera.size
        self._game_number = number
        self.picker = Picker()
        self.picker.camera.size = size
        self._frame_for_spectator()

    def _frame_for_spectator(self) -> None:
        if self.state.is_spectator and self.picker.camera.size is None:
            self.picker.camera.show_all(_LEAST_WATCHED_SIZE)

    def show_moment(self, state: MatchState) -> None:
        super().show_moment(state)
        self.picker.follow(state.view, None)
        self.picker.pointed = False

    def suggest(self, choice: Choice, draft: Draft) -> None:
        assert isinstance(choice, Move)
        draft.lead_to(choice)
        self.picker.follow(draft.view, draft)
        self.picker.try_move(choice)

    @property
    def is_trying_a_move(self) -> bool:
        return bool(self.picker.options)

    # Keys and words.

    def playing_keys(self) -> list[Key]:
        controller = self._controller
        if controller is None or self.state.view.game is None:
            return []
        draft = controller.draft
        keys = picker_keys(self.picker, self._shell.env.words, self._play) if self.in_play else []
        undoes = draft is not None and (draft.built is not None or self.state.is_solo)
        if controller.auto:
            auto = self._label("stop", self.in_play)
        else:
            auto = self._label("auto", draft is not None and draft.automatic is not None)
        return [
            *keys,
            Key("u backspace", controller.undo, self._label("undo", undoes)),
            *self.viewing_keys(),
            Key("a", controller.toggle_auto, auto),
        ]

    def viewing_keys(self) -> list[Key]:
        return camera_keys(self.picker.camera, self._shell.env.words) if self._has_table else []

    def playing_help(self) -> list[str]:
        title, *rows = self._shell.env.words("screen_help.tiles").split("\n")
        return [title, *(row for row in rows if self._has_use_for(row.split(" | ")[0]))]

    def _has_use_for(self, key: str) -> bool:
        game = self.state.header.game
        assert issubclass(game, TileGame)
        if key in _VERB_ROWS:
            return _VERB_ROWS[key] in game.verbs
        if key == "u":
            return self.state.is_solo or any(verb.built for verb in game.verbs.values())
        return self._has_table or key in _PILE_ROWS

    def viewing_help(self) -> list[str]:
        return self._shell.env.words("screen_help.table").split("\n") if self._has_table else []

    def drawing_help(self) -> str:
        return self._shell.env.words("screen_help.joins") if self._has_table else ""

    def prompt(self, s: Surface) -> str:
        return prompt_for(s, self.state, self.picker)

    def which_game(self) -> str:
        number = self.state.view.number + 1
        count = self.state.header.options.games
        if count == 1:
            return ""
        return self._shell.env.words("screen_play.game-of", number=number, count=count)

    # Drawing.

    def least_panel_width(self) -> int:
        return _TABLE_PANEL if self.state.header.table and not self.state.is_spectator else _PANEL

    def paints(self, s: Surface) -> tuple[Paint, ...]:
        return s.theme.paints(self._shell.palette(self.state.header.options.colours))

    def draw_hand(self, s: Surface) -> int:
        has_hand = self._has_table and (self.picker.tiles or self.state.seat is not None)
        if not has_hand or self._dealt_game is None or self.picker.camera.overview:
            return 0
        rows = 6 if s.height >= _TALL else 5
        foot = s.part(0, s.height - rows, s.width, rows)
        views.draw_hand(foot, self.state, self.picker, self.paints(s))
        return rows

    def draw(self, s: Surface, covered_rows: int, digits: str | None) -> None:
        # Tiles make way, since a move can be made while a notice is up.
        s = s.part(0, covered_rows, s.width, s.height)
        game = self._dealt_game
        if game is None:
            draw_dealing(s, self.state, _DEALING_STEPS, digits)
        elif pile := position_of(game).pile:
            views.draw_pile(s, self.state, pile, self.paints(s))
        else:
            TableView(s, self.state, self.picker, self.paints(s), self._play).draw()

    def draw_facts(self, s: Surface) -> int:
        if self.state.view.game is None:
            return 0
        return views.draw_facts(s, self.state, self._recent_draw.tiles(self.state), self.paints(s))

    def draw_panel(self, s: Surface) -> None:
        draw_talk(s, self.state)
