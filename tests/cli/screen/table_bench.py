"""The real controller and pages at a table whose peer is a `DealtPeer`."""

import re
from types import SimpleNamespace

from tests.cli.screen.bench import drawn, new_shell, settle
from tests.cli.screen.dealt_peer import DealtPeer, header_of, seat_named
from toprench.cli.client.start.plans import Resume
from toprench.cli.screen.pages.play.peer_driver import PeerDriver, PreviousTable
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.peer import updates as u
from toprench.peer.addresses import Address
from toprench.peer.status import LobbyStatus
from toprench.protocol.errors import Outcome
from toprench.protocol.match.verify import Verdict
from toprench.protocol.wire.code import JoinCode
from toprench.protocol.wire.messages import Sitter

SIX = ("Ana", "Benjamín", "Cristina", "Dani", "Eva María", "Francisco Javier")
CODE = JoinCode.from_number(48291305)
WATCH_CODE = JoinCode.from_number(31415926)
ADDRESSES = (Address("192.168.100.200", 7381), Address("2001:db8::1", 7381))


def lobby_of(names, wanted, seat=0, game="limbo", **terms):
    """The fields of a status that has this lobby."""
    sitters = [Sitter(each.name, each.key, each.bot) for each in map(seat_named, names)]
    offer = header_of(game, names[:1], wanted=wanted, table=True, **terms)
    return {"lobby": LobbyStatus(wanted, sitters, seat), "offer": None if seat is None else offer}


class TableBench:
    """With a `plan`, it stays in the lobby. Timers wait until `let_time_pass`."""

    def __init__(self, home, game="limbo", names=SIX, plan=None, language="en", theme=None, **more):
        self.peer = DealtPeer(game, names, **more)
        self.orders = self.peer.orders
        self.set_status = self.peer.set_status
        self.timers = []
        self.rings = 0
        self.shell = new_shell(home, theme, language, delay=0)
        self.shell.call_later = lambda seconds, action: self.timers.append((seconds, action))
        self.shell.ring = self._ring
        self.lobby = LobbyPage(self.shell, plan or Resume())
        self.shell.push(self.lobby)
        # The plans that were to take this table's place.
        self.launched = []
        previous_table = PreviousTable(None, lambda plan, table: self.launched.append(plan))
        self.driver = PeerDriver(
            self.shell, plan or Resume(), self.lobby, self.peer.open, previous_table
        )
        self.controller = self.driver.controller
        if plan is None:
            if self.peer.seat == 0:
                self.set_status(addresses=ADDRESSES)
            self.begin()

    def begin(self):
        self.peer.begin()
        self.page = self.driver._match_page
        self.state = self.page.state

    def _ring(self):
        self.rings += 1

    def tell(self, *updates):
        for update in updates:
            self.peer.notify(update)

    def hold_up(self, seat, how, advice, *allows):
        """A seat stands in the way of the match, in this way."""
        phase = "over" if how.out else "playing" if how.late else "stalled"
        self.set_status(
            phase=phase, seat={seat: how}, holding_up=[seat], advice=advice, allows=allows
        )

    def press(self, *names):
        for name in names:
            self.shell.press(name)
        return self.text()

    def text(self, *size):
        return drawn(self.shell, *size)

    def said(self):
        """The left of the screen as one line, so that a boxed sentence can be looked for."""
        boxed = re.findall(r"(?m)^│(.*?)│", self.text())
        return " ".join(" ".join(boxed).split())

    def row(self, name):
        """The panel's row for a seat."""
        rows = [line[-34:] for line in self.text().split("\n")[1:10]]
        return next(row for row in rows if row[3:].startswith(name))

    def play_until(self, holds):
        while not holds():
            self.peer.step()

    def finish(self):
        self.play_until(lambda: self.state.over)
        self.end(Outcome.VALID)
        self.set_status(advice="play-again")

    def end(self, outcome, seals=range(6), **more):
        view = self.state.view
        referee = SimpleNamespace(
            due=None,
            header=self.peer.header,
            winners=view.winners,
            seals=seals,
            totals=view.totals,
            resigned=None,
        )
        verdict = Verdict(outcome, referee=referee, **more)
        self.set_status(phase="over")
        self.tell(u.Ended(verdict, self.state.record))

    def let_time_pass(self):
        """Fire the timers that are set, and give their lengths."""
        settle(self.shell)
        timers = self.timers
        self.timers = []
        for _, action in timers:
            action()
        return [seconds for seconds, _ in timers]
