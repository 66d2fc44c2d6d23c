"""Where each of the peer's notices is shown: in the lobby, under the board, or in a dialog."""

from toprench.cli.client.table.notice_kinds import NEWS, OVER_TIME, WARNINGS
from toprench.cli.client.table.table_state import TableState
from toprench.cli.screen.pages.play.match_page import MatchPage
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.cli.screen.pages.table.watch_code_page import WatchCodePage
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.cli.text.explain import notice_text
from toprench.peer.updates import Notice


class Notices:
    """The notices of one stay at a table."""

    def __init__(self, shell: Shell, lobby: LobbyPage, table: TableState) -> None:
        self._shell = shell
        self._lobby = lobby
        self._table = table

    def show(self, notice: Notice, page: MatchPage | None) -> None:
        """`page` is None until a match has opened."""
        shell = self._shell
        kind = notice.kind
        text = notice_text(notice, shell.env.words)
        style = "accent" if kind in NEWS else "bad"
        top = shell.pages[-1] if shell.pages else None
        if kind == "no-discovery":
            self._lobby.discovery = False
        if isinstance(top, WatchCodePage) and kind in ("nobody-can-watch", "watch-code-retired"):
            top.refusal = text
        elif page is None and kind in WARNINGS:
            self._lobby.warnings.append(text)
            self._lobby.notices = []
        elif page is None:
            self._lobby.notices.append((text, style))
        elif kind == "new-key" and self._table.offer:
            # The match on offer could open, and take a dialog away, before it had been read.
            self._lobby.warnings.append(text)
            page.flash(text)
        elif kind in WARNINGS:
            shell.push(Dialog(shell, text, grave=True))
        elif kind in OVER_TIME:
            page.overdue = text
        else:
            page.flash(text, style)

    def show_warnings(self) -> None:
        """A match has opened, perhaps the moment after a warning came in its lobby."""
        if warnings := self._lobby.warnings:
            self._shell.push(Dialog(self._shell, "\n\n".join(warnings), grave=True))
            self._lobby.warnings = []
