"""The first page. What lies behind each item is imported when it is chosen."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.menu import ITEMS, item_title
from toprench.cli.export.palette import TOPRENCH_COLOURS
from toprench.cli.naming import is_unnamed
from toprench.cli.screen.board.emblems import draw_frieze
from toprench.cli.screen.ui.page import Key, Page, key_bar
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.widgets import Cursor
from toprench.protocol.games.game import Game

if TYPE_CHECKING:
    from toprench.cli.screen.pages.menu.joining import JoinPage

# The key of each item. The items stand in two columns.
_KEYS = "12345678etpo"
_ROWS = len(ITEMS) // 2
_COLOURS = 9


class MenuPage(Page):
    """The main menu."""

    is_home = True

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        newcomer = not (shell.env.home / "matches").exists()
        self._cursor = Cursor(len(ITEMS), ITEMS.index("play") if newcomer else 0)
        # Kept, so that a code need not be typed again after a failure.
        self._joining: dict[str, JoinPage] = {}

    def _open(self) -> None:
        shell = self.shell
        item = ITEMS[self._cursor.at]
        title = item_title(item, self.words)
        if item == "host":
            from toprench.cli.screen.pages.menu.setup import offer_hosting

            offer_hosting(shell)
        elif item in ("play", "rules"):
            from toprench.cli.screen.pages.choose.games_page import GamesPage

            shell.push(GamesPage(shell, title, partial(self._open_game, item)))
        elif item in ("join", "watch"):
            from toprench.cli.screen.pages.menu.joining import JoinPage

            page = JoinPage(shell, None, self._joining.get(item), watching=item == "watch")
            self._joining[item] = page
            shell.push(page)
        elif item == "settings":
            from toprench.cli.screen.pages.menu.settings_page import SettingsPage

            shell.push(SettingsPage(shell))
        elif item == "standings":
            from toprench.cli.screen.pages.menu.standings_page import show_standings

            show_standings(shell)
        elif item == "print":
            from toprench.cli.screen.pages.menu.files import offer_printing

            offer_printing(shell)
        elif item == "oracle":
            from toprench.cli.screen.pages.menu.oracle_page import OraclePage

            shell.push(OraclePage(shell))
        else:
            from toprench.cli.screen.pages.menu.matches_page import MatchesPage

            shell.push(MatchesPage(shell, item))

    def _open_game(self, item: str, game: type[Game]) -> None:
        from toprench.cli.screen.pages.choose.rules_page import show_rules
        from toprench.cli.screen.pages.menu.setup import offer_practice

        if item == "rules":
            show_rules(self.shell, game.name)
        else:
            offer_practice(self.shell, game)

    def keys(self) -> list[Key]:
        words = self.words
        cursor = self._cursor
        rules = partial(cursor.go, ITEMS.index("rules"), self._open)
        return [
            Key("enter space", self._open, words("screen.key.open")),
            *cursor.keys(words("screen.key.choose")),
            Key("left right", partial(cursor.step, _ROWS)),
            *(Key(key, partial(cursor.go, at, self._open)) for at, key in enumerate(_KEYS)),
            Key("?", rules, words("screen.key.rules")),
            Key("q", self.close, words("screen.key.quit")),
        ]

    def draw(self, s: Surface) -> None:
        words = self.words
        cursor = self._cursor
        key_bar(s, self.keys())
        gap = 2 if s.height >= 28 else 1
        height = 13 + gap * _ROWS
        body = s.part((s.width - 76) // 2, (s.height - 1 - height) // 2, 76, height)
        draw_frieze(body, self.shell.palette(_COLOURS))
        paints = s.theme.paints(TOPRENCH_COLOURS)
        for at, (char, colour) in enumerate(zip("TOPRENCH", (0, 1, 2, 3, 4, 5, 6, 9), strict=True)):
            body.put(19 + 5 * at, 5, f" {char} ", f"{paints[colour].label} bold")
        body.centre(7, words("screen.motto"), "quiet")
        for at, item in enumerate(ITEMS):
            here = at == cursor.at
            column, y = divmod(at, _ROWS)
            row = body.part(5 + 34 * column, 9 + gap * y, 32, 1, "chosen" if here else "")
            row.put(2, 0, _KEYS[at], "" if here else "quiet")
            row.put(5, 0, item_title(item, self.words))
            row.clickable(partial(cursor.go, at, self._open))
        body.prose(height - 3, words(f"screen.menu.{ITEMS[cursor.at]}"), centred=True)
        if not is_unnamed(self.shell.env):
            you = words("screen.you-are", name=self.shell.env.name)
            s.right(s.height - 2, s.fit(you, 60) + " ", "quiet")
