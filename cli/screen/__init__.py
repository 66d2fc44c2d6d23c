"""The full-screen client.

A `Shell` owns the terminal and a stack of pages. A page offers keys and draws itself on a
`Surface`. At a table, `PeerDriver` is the controller's front end, a `Board` holds the choice in
the making, and the views only draw.
"""

from functools import partial
from typing import TYPE_CHECKING

from toprench.cli.client.start.plans import Join, Plan, Watch
from toprench.cli.environment import Environment
from toprench.cli.screen.ui.shell import Shell, Stacked
from toprench.cli.screen.ui.widgets import Dialog

if TYPE_CHECKING:
    from toprench.peer.analysis import Study


def run(env: Environment, plan: Plan | None) -> int:
    """Open the menu, or go straight to the plan. Gives the exit status."""
    shell = Shell(env, Dialog)
    shell.home = partial(_menu, shell)
    if plan is None:
        shell.push(shell.home())
    elif isinstance(plan, Join | Watch) and plan.code is None:
        from toprench.cli.screen.pages.menu.joining import JoinPage

        shell.push(JoinPage(shell, plan.address, watching=isinstance(plan, Watch)))
    else:
        from toprench.cli.screen.pages.menu.launch import launch

        launch(shell, plan)
    return shell.run()


def _menu(shell: Shell) -> Stacked:
    from toprench.cli.screen.pages.menu.main_menu import MenuPage

    return MenuPage(shell)


def replay(env: Environment, study: "Study") -> None:
    from toprench.cli.screen.pages.review.replay_page import ReplayPage

    shell = Shell(env, Dialog)
    shell.push(ReplayPage(shell, study))
    if shell.run():
        raise KeyboardInterrupt
