"""The menu's forms, which open a table or start a practice match."""

from toprench.cli.client.start.hosting import hosting_complaint, last_hosted, remember
from toprench.cli.client.start.routes import practice
from toprench.cli.client.start.terms import TermsForm
from toprench.cli.menu_options import route_of
from toprench.cli.screen.pages.choose.games_page import GamesPage
from toprench.cli.screen.pages.choose.terms_page import TermsPage
from toprench.cli.screen.pages.menu.launch import launch
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.widgets import Dialog
from toprench.protocol.games.game import Game


def offer_hosting(shell: Shell) -> None:
    env = shell.env
    last = last_hosted(env.home)

    def take(form: TermsForm) -> None:
        remember(env.home, form)
        launch(shell, route_of(env).open_table(form.terms()))

    def fill_in(game: type[Game]) -> None:
        shell.push(TermsPage(shell, game, "host", take, picked=last.picked(game)))

    shell.push(GamesPage(shell, env.words("play.menu.host"), fill_in, seats=2, first=last.game))
    if complaint := hosting_complaint(env.home, env.words):
        shell.push(Dialog(shell, complaint))


def offer_practice(shell: Shell, game: type[Game]) -> None:
    shell.push(TermsPage(shell, game, "play", lambda form: launch(shell, practice(form.terms()))))
