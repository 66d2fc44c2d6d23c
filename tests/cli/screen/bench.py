"""A match page with no terminal and no network: seat 0 takes keys, and seat 1 plays at random."""

from wcwidth import wcswidth

from tests.cli.client.staged_peer import StagedPeer, environment
from toprench.cli.client.start.plans import Resume
from toprench.cli.screen.pages.play.peer_driver import PeerDriver
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.cli.screen.ui.shell import Shell
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.screen.ui.widgets import Dialog


def new_shell(home, theme=None, language="en", **options):
    return Shell(environment(home, language, **options), Dialog, theme or Theme())


def drawn(shell, width=80, height=24):
    """The screen's text, once every row is seen to fill the window exactly."""
    lines = shell.draw(width, height).lines()
    assert [wcswidth(line) for line in lines] == [width] * height
    return "\n".join(lines)


def settle(shell):
    """Do what waits for a drawing, as the running program would."""
    actions, shell._after_drawing = shell._after_drawing, []
    for action in actions:
        action()


class Bench:
    """The real controller and pages, on a staged peer. Timers wait until `let_time_pass`."""

    def __init__(self, home, game, seed=0, theme=None, language="en", delay=0, **options):
        self.peer = StagedPeer(game, seed, **options)
        self.sent = self.peer.sent
        self.said = self.peer.said
        self.timers = []
        self.shell = new_shell(home, theme, language, delay=delay)
        self.shell.call_later = lambda seconds, action: self.timers.append((seconds, action))
        lobby = LobbyPage(self.shell, Resume())
        self.shell.push(lobby)
        self.controller = PeerDriver(self.shell, Resume(), lobby, self.peer.open).controller
        self.peer.begin()
        self.page = self.shell.pages[-1]
        self.state = self.page.state

    @property
    def match(self):
        return self.peer.match

    def press(self, *names):
        for name in names:
            self.shell.press(name)
            self.peer.run()

    def type(self, line):
        self.press(*line, "enter")

    def click(self, x, y):
        self.shell.draw(80, 24)
        self.shell.click(x, y)
        self.peer.run()

    def text(self, *size):
        return drawn(self.shell, *size)

    def let_time_pass(self):
        """Fire the timers that are set, and give their lengths."""
        timers = self.timers
        self.timers = []
        for _, action in timers:
            action()
        return [seconds for seconds, _ in timers]
