"""The menu's pages for joining a table and for watching one."""

from toprench.cli.screen.pages.choose.code_form import CodeForm
from toprench.cli.screen.pages.menu.launch import launch
from toprench.cli.screen.ui.shell import Shell
from toprench.peer.addresses import Address


class JoinPage(CodeForm):
    """The form for a code, whose plan is launched."""

    def __init__(
        self,
        shell: Shell,
        address: Address | None,
        earlier: CodeForm | None = None,
        *,
        watching: bool = False,
    ) -> None:
        title = shell.env.words("screen_lobby.menu.watch" if watching else "play.menu.join")
        super().__init__(
            shell, title, lambda plan: launch(shell, plan), address, earlier, watching=watching
        )
