"""Starting a plan. The peer is imported only once there is something on the screen."""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.start.plans import Plan, takes_a_name
from toprench.cli.naming import is_unnamed
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.cli.screen.pages.table.naming import NamePage
from toprench.cli.screen.ui.shell import Shell

if TYPE_CHECKING:
    from toprench.cli.client.table.table_state import TableState


def launch(shell: Shell, plan: Plan, earlier: "TableState | None" = None) -> None:
    """From the menu, if that is open, and back to it; otherwise the program ends with the plan.

    A plan that takes the place of an `earlier` table always has the menu beneath it, so that a
    wrong code or address does not end the program.
    """
    if takes_a_name(plan) and is_unnamed(shell.env):
        shell.push(NamePage(shell, partial(launch, shell, plan, earlier)))
        return
    shell.pages[:] = [page for page in shell.pages if page.is_home]
    if earlier and shell.home and not shell.pages:
        shell.pages.append(shell.home())
    direct = not shell.pages
    lobby = LobbyPage(shell, plan)
    shell.push(lobby)

    def sit_down() -> None:
        from toprench.cli.screen.pages.play.peer_driver import PreviousTable, drive

        previous_table = PreviousTable(earlier, partial(launch, shell))
        shell.spawn(partial(drive, shell, plan, lobby, previous_table, direct=direct))

    shell.after_drawing(sit_down)
