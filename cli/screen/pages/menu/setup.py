"""The menu's forms, which open a table or start a practice match."""

from toprench.cli.client.start import plans
from toprench.cli.screen.pages.choose.routes import listening_options
from toprench.cli.screen.pages.choose.terms_form import Chosen, TermsForm, number_in
from toprench.cli.screen.pages.menu.launch import launch
from toprench.cli.screen.ui.shell import Shell
from toprench.protocol.games.game import Game


class HostForm(TermsForm):
    """The form that opens a table."""

    def __init__(self, shell: Shell, game: type[Game]) -> None:
        super().__init__(shell, game, "host")

    def take(self, chosen: Chosen) -> None:
        port, bind, discovery = listening_options(self.shell.env)
        plan = plans.OpenTable(
            chosen.game,
            chosen.options,
            port,
            bind,
            discovery,
            players=chosen.players,
            bots=number_in(self._bots),
            level=str(self._level.value),
            clock=chosen.clock,
            spectators=bool(self._spectators.value),
        )
        launch(self.shell, plan)


class PracticeForm(TermsForm):
    """The form that starts a match against bots, or a solitaire."""

    def __init__(self, shell: Shell, game: type[Game]) -> None:
        super().__init__(shell, game, "play")

    def take(self, chosen: Chosen) -> None:
        game, options, players, clock = chosen
        level = str(self._level.value)
        launch(self.shell, plans.Practise(game, options, level, players=players, clock=clock))
