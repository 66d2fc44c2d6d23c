"""A stand-in for the Peer, with no network, disk or thread, for the real controller to drive."""

from argparse import Namespace
from pathlib import Path

import trio

from tests.cli.client.staged_status import StagedStatus
from tests.support import Match, verdict_of
from toprench.cli.environment import Environment
from toprench.peer import updates as u
from toprench.protocol.games.toprench import Guess


def environment(home, language="en", **options):
    args = Namespace(home=home, lang=language, name="Ana", no_discovery=True, **options)
    return Environment(args)


class StagedPeer(StagedStatus):
    """Seat 0 of a match in memory. The other seats play at random, whenever `run` is called."""

    def __init__(self, game, seed=0, **options):
        super().__init__(0)
        self._new_match = lambda: Match(game, seed, **options)
        self.match = self._new_match()
        self.arranged = None
        self.hinted = None
        self.sent = []
        self.said = []
        # The other orders that have been given, by name.
        self.orders = []
        self._told = 0
        self._asked = False

    def begin(self):
        self.open_match(u.Opened(0, self.match.header, Path("match.toprench")))
        if len(self.match.players) > 1:
            self.notify(u.Linked(again=False))
        self.run()

    async def practise(self, *_, **__):
        self.begin()
        await trio.sleep_forever()

    def run(self):
        """Play until seat 0 has a choice to make, or to the end."""
        match = self.match
        player = match.players[0]
        while match.referee.due and not player.wants:
            # The opponent never solves a Toprench secret, so that a test has time.
            guesses = match.referee.due == (1, "guess")
            match.step(Guess((0, *[None] * 9)) if guesses else None)
            self._tell()
        if player.wants and not self._asked:
            self._asked = True
            self.notify(u.Asked(player.view()))

    def end(self):
        self.set_status(phase="over", advice="play-again")
        self.notify(u.Ended(verdict_of(self.match.record()), Path("match.toprench")))

    def _tell(self, replayed=False):
        events = self.match.events[0][self._told :]
        self._told += len(events)
        self.notify(u.Changed(events, self.match.players[0].view(), replayed))

    # Orders.

    def choose(self, choice):
        self.match.players[0].choose(choice)
        self.sent.append(choice)
        self._asked = False

    def undo(self):
        """Play a solitaire again from its start, as far as the last choice."""
        self.orders.append("undo")
        del self.sent[-1:]
        self.match = match = self._new_match()
        choices = list(self.sent)
        while choices or not match.players[0].wants:
            match.step(choices.pop(0) if match.players[0].wants else None)
        self._told = 0
        self._asked = False
        self._tell(replayed=True)

    def chat(self, text):
        self.said.append(text)
        self.notify(u.Chatted(0, text))

    async def hint(self):
        return self.hinted

    def arrange(self, guess):
        self.arranged = guess

    def set_away(self, away, bot=False):
        self.away = away
        self.orders.append("back" if not away else "away bot" if bot else "away")

    def resign(self):
        self.orders.append("resign")

    def confirm_keys(self):
        self.orders.append("confirm-keys")

    def offer_rematch(self):
        self.orders.append("rematch")

    def leave(self):
        self.orders.append("leave")
