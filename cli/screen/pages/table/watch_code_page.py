"""The code with which spectators follow a table, for its host to read out."""

from typing import TYPE_CHECKING

from toprench.cli.screen.pages.table.lobby_view import draw_commands
from toprench.cli.screen.ui.large import draw_large
from toprench.cli.screen.ui.page import Key, Page
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.surface import Surface

if TYPE_CHECKING:
    from toprench.cli.client.controller import Controller
    from toprench.cli.client.table.table_state import TableState

_ROWS = 21


class WatchCodePage(Page):
    """The page of the watch code. `refusal` is the peer's word on why there will be none."""

    def __init__(
        self, shell: Shell, table: "TableState", controller: "Controller", *, discovery: bool
    ) -> None:
        super().__init__(shell)
        self._table = table
        self._controller = controller
        self._discovery = discovery
        self.refusal = ""

    @classmethod
    def open(
        cls, shell: Shell, table: "TableState", controller: "Controller", *, discovery: bool
    ) -> None:
        """Let spectators in, unless that is done, and show their code. Raises `Refusal`."""
        if table.status.watch_code is None:
            controller.open_to_spectators()
        shell.push(cls(shell, table, controller, discovery=discovery))

    def takes_mouse(self) -> bool:
        return False

    def keys(self) -> list[Key]:
        keys = [self.back_key(), Key("enter w", self.close)]
        status = self._table.status
        if status.allows("share-code"):
            label = "screen_lobby.key.hide-code" if status.shares_code else "screen_lobby.key.share"
            keys.insert(0, Key("v", self._controller.toggle_sharing, self.words(label)))
        return keys

    def draw(self, s: Surface) -> None:
        words = self.words
        body = self.frame(s, words("screen_lobby.row.spectators"))
        body = body.part(0, (body.height - _ROWS) // 2, body.width, body.height)
        status = self._table.status
        if status.watch_code is None:
            body.prose(8, self.refusal or words("screen.opening"), "strong", centred=True)
            return
        code = str(status.watch_code)
        body.centre(0, words("screen_lobby.watch-code", code=code), "strong")
        draw_large(body, 2, code, "lit")
        y = body.prose(8, words("screen_table.tell-watch-code"), centred=True)
        y = draw_commands(body, y, f"toprench watch {code}", status, discovery=self._discovery)
        y = body.prose(y + 1, words("screen_table.watchers-see"), "quiet", centred=True)
        if status.allows("share-code"):
            key = "table.sharing" if status.shares_code else "table.not-sharing"
            body.prose(y + 1, words(key), "accent" if status.shares_code else "", centred=True)
        if self._table.match and (count := self._table.match.watchers):
            body.centre(y + 1, words("screen_table.watching", count=count), "good")
