"""The `BoardView` of Toprench."""

from typing import TYPE_CHECKING

from toprench.cli.client.play.draft import Draft
from toprench.cli.client.play.figures import on_turn
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.screen.board.board import BoardView
from toprench.cli.screen.board.dealing_view import draw_dealing
from toprench.cli.screen.board.talk_view import draw_chat, draw_talk
from toprench.cli.screen.board.toprench.arranger import Arranger
from toprench.cli.screen.board.toprench.keys import arranger_keys, list_keys
from toprench.cli.screen.board.toprench.notebook_view import PANEL_WIDTH, draw_notebook
from toprench.cli.screen.board.toprench.view import ToprenchView
from toprench.cli.screen.ui.page import Key
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.text.colours import read_places
from toprench.protocol.games.toprench import Guess, Secret, Toprench
from toprench.protocol.games.view import Choice

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller


class ToprenchBoardView(BoardView):
    """Both players' guesses, the places being arranged, and the notebook."""

    def __init__(self, shell: Shell, state: MatchState, controller: "Controller | None") -> None:
        super().__init__(shell, state, controller)
        self._game_number = 0
        self.arranger = self._new_arranger()

    def _new_arranger(self) -> Arranger:
        controller = self._controller
        return Arranger(controller.aids, controller.mark) if controller else Arranger()

    # Following the match.

    def follow(self) -> None:
        view = self.state.view
        if view.number != self._game_number:
            self._game_number = view.number
            self.arranger = self._new_arranger()
        self.arranger.follow(view)
        self.edited()

    def suggest(self, choice: Choice, draft: Draft) -> None:
        assert isinstance(choice, Guess | Secret)
        self.arranger.take(choice.places if isinstance(choice, Guess) else choice.order)
        self.arranger.noting = False
        self.edited()

    def sent(self, choice: Choice) -> None:
        if isinstance(choice, Guess):
            self.arranger.take(choice.places)

    def edited(self) -> None:
        """A clock that runs out sends the guess as it stands."""
        arranger = self.arranger
        if self._controller and self.in_play:
            arranged = not (arranger.hiding or arranger.is_empty)
            self._controller.arrange(Guess(tuple(arranger.places)) if arranged else None)

    def open_notebook(self) -> None:
        self.arranger.noting = self.in_play and not self.arranger.hiding

    def paste(self, text: str) -> None:
        if self.in_play and self.state.seat is not None and text.strip():
            self.arranger.take(read_places(text, self._shell.env.words))

    # Keys and words.

    def playing_keys(self) -> list[Key]:
        game = self.state.view.game
        if not isinstance(game, Toprench):
            return []
        keys = []
        if self.in_play:
            send = self._controller.choose if self._controller and self._draft else None
            keys = arranger_keys(self.arranger, self._shell.env.words, send)
        elif not game.revealed:
            keys = [Key("v", self.arranger.toggle_secret)]
        return keys + self.viewing_keys()

    def viewing_keys(self) -> list[Key]:
        return [*list_keys(self.arranger), Key("b", self._shell.toggle_shape)]

    def playing_help(self) -> list[str]:
        return self._shell.env.words("screen_help.toprench").split("\n")

    def viewing_help(self) -> list[str]:
        return self._shell.env.words("screen_help.lists").split("\n")

    def prompt(self, s: Surface) -> str:
        arranger = self.arranger
        if arranger.noting:
            return s.words("notebook.ask.mark")
        if arranger.lifted:
            return s.words("screen_play.ask.swap")
        what = "secret" if arranger.hiding else "guess"
        if arranger.is_empty:
            return s.words(f"screen_play.ask.{what}.empty")
        if None in arranger.places:
            return s.words(f"screen_play.ask.{what}.partial")
        return s.words(f"screen_play.ask.{what}.full")

    def which_game(self) -> str:
        number = self.state.view.number + 1
        count = self.state.header.options.games
        if number == count == 1:
            return ""
        return self._shell.env.words("screen_play.game-to", number=number, count=count)

    # Drawing.

    def least_panel_width(self) -> int:
        return PANEL_WIDTH + 1

    def draw(self, s: Surface, covered_rows: int, digits: str | None) -> None:
        if self.state.view.game is None:
            draw_dealing(s.part(0, covered_rows, s.width, s.height), self.state, ["coin"], digits)
        else:
            ToprenchView(s, self.state, self.arranger, self._shell.shape).draw()

    def draw_panel(self, s: Surface) -> None:
        state = self.state
        if state.seat is None or on_turn(state) is None or self.arranger.hiding:
            draw_talk(s, state)
        else:
            used = draw_notebook(s, self.arranger)
            draw_chat(s.part(0, used, s.width, s.height), state)
