"""Choosing a game, with a picture and a few words on each."""

from collections.abc import Callable
from functools import partial

from toprench.cli.client.start.terms import games_on_offer, players_text
from toprench.cli.locale import game_title
from toprench.cli.screen.board.emblems import draw_emblem
from toprench.cli.screen.pages.choose.rules_page import show_rules
from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Cursor
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options


class GamesPage(Page):
    """The list of the games for at least this many `seats`. `take` is given the one chosen.

    The cursor starts on the game that is named `first`.
    """

    def __init__(
        self,
        shell: Shell,
        title: str,
        take: Callable[[type[Game]], object],
        *,
        seats: int = 1,
        first: str | None = None,
    ) -> None:
        super().__init__(shell)
        self._title = title
        self._take = take
        self._games = games_on_offer(seats)
        names = [game.name for game in self._games]
        self._cursor = Cursor(len(names), names.index(first) if first in names else 0)

    def _open(self) -> None:
        self._take(self._games[self._cursor.at])

    def keys(self) -> list[Key]:
        words = self.words
        cursor = self._cursor
        rules = partial(show_rules, self.shell, self._games[cursor.at].name)
        return [
            Key("enter space right", self._open, words("screen.key.open")),
            *cursor.keys(words("screen.key.choose")),
            *(Key(str(at + 1), partial(cursor.go, at, self._open)) for at in range(cursor.count)),
            Key("? r", rules, words("screen.key.rules")),
            self.back_key(),
        ]

    def draw(self, s: Surface) -> None:
        words = self.words
        cursor = self._cursor
        body = self.frame(s, self._title)
        body = body.part(0, (body.height - 21) // 3, body.width, 20)
        body.put(0, 0, words("screen.which-game"), "strong")
        for y, at in enumerate(cursor.window(9)):
            row = body.part(0, 2 + 2 * y, 22, 1, "chosen" if at == cursor.at else "")
            row.put(1, 0, f"{at + 1}  {game_title(self._games[at].name, words)}")
            row.clickable(partial(cursor.go, at, self._open if at == cursor.at else None))
        name = self._games[cursor.at].name
        card = body.part(25, 0, body.width, 20, "felt")
        draw_emblem(card.part(0, 1, card.width, 9), name, self.shell.palette(Options().colours))
        text = card.part(2, 11, card.width - 4, 9)
        text.put(0, 0, game_title(name, words), "accent")
        text.right(0, players_text(self._games[cursor.at], words), "quiet")
        text.prose(2, words.get(f"screen.about.{name}", ""))
