"""The page for a match's terms, under a few words on its game."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.choice_form import Picked
from toprench.cli.client.start.terms import AtTable, Purpose, TermsForm
from toprench.cli.locale import game_title
from toprench.cli.screen.pages.choose.choice_page import ChoicePage
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.protocol.games.game import Game

_TITLES = {"host": "play.menu.host", "play": "play.menu.play", "next": "screen_lobby.next-game"}
_BUTTONS = {"host": "screen.key.host", "play": "screen.key.start", "next": "screen_lobby.key.offer"}
# The rows that the heading may not take: those of the note, the button and the words on a row.
_KEPT_ROWS = 11


class TermsPage(ChoicePage[TermsForm]):
    """`take` is given a form whose terms can be played."""

    def __init__(
        self,
        shell: Shell,
        game: type[Game],
        purpose: Purpose,
        take: Callable[[TermsForm], object],
        *,
        picked: Picked | None = None,
        table: AtTable | None = None,
    ) -> None:
        words = shell.env.words
        make = partial(TermsForm, game, purpose, words=words, table=table)
        super().__init__(
            shell, words(_TITLES[purpose]), words(_BUTTONS[purpose]), make, take, picked
        )

    def draw_heading(self, s: Surface) -> int:
        name = self.form.game.name
        s.centre(0, game_title(name, self.words), "accent")
        if len(self.rows) + _KEPT_ROWS > s.height:
            return 1
        return s.prose(1, self.words.get(f"screen.about.{name}", ""), centred=True)
