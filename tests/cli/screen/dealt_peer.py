"""A stand-in for the Peer at a table, with a dealer in place of proofs, so six seats are quick."""

import random
from dataclasses import replace
from pathlib import Path

from tests.cli.client.staged_status import StagedStatus
from tests.support import random_choice
from toprench.peer import updates as u
from toprench.peer.staging.staged_match import NAMES
from toprench.protocol.crypto.signing import Identity
from toprench.protocol.games.events import CheckDigits, GameStarted, MatchOver, Proved
from toprench.protocol.games.registry import GAMES
from toprench.protocol.games.simulation import Simulation
from toprench.protocol.games.view import View
from toprench.protocol.wire.header import Header, Seat

DIGITS = "482913"


def seat_named(name):
    """The same name has the same key. A name that begins with "Bot" is a bot's."""
    secret = name.encode().ljust(32, b".")[:32]
    return Seat(name, Identity(secret).key, secret, bot=name.startswith("Bot"))


def header_of(game, names, options=None, **terms):
    """With one name and `wanted`, it is an offer."""
    rules = GAMES[game]
    configured = rules.configure(options, terms.get("wanted") or len(names))
    return Header.create(rules, configured, [seat_named(name) for name in names], **terms)


class DealtPeer(StagedStatus):
    """One seat of one game, or a spectator if `seat` is None. The others play at random."""

    def __init__(self, game, names=NAMES, seat=0, seed=0, options=None, **terms):
        super().__init__(seat)
        self.header = header_of(game, names, options, **terms)
        self.seat = seat
        self.sent = []
        self.said = []
        # The other orders that have been given: each a name and its arguments.
        self.orders = []
        self._rng = random.Random(seed)
        rules = self.header.game(self.header.options, len(names), 0)
        self.dealer = Simulation(rules, self._rng.shuffle)
        self._told = 0
        self._asked = False

    def begin(self):
        self.open_match(u.Opened(self.seat, self.header, Path("match.toprench")))
        self.notify(u.Linked(again=False))
        opening = [CheckDigits(DIGITS)] if self.header.table else []
        opening.append(GameStarted(self.header.game.name, 0, 0))
        opening += [Proved(seat, "shuffle") for seat in range(len(self.header.seats))]
        self._tell(opening)

    @property
    def view(self):
        game = self.dealer.game
        if self.seat is None:
            view = View(None, game.copy(), totals=(0,) * game.seats)
        else:
            view = self.dealer.view(self.seat)
        if game.result:
            return replace(view, totals=game.result.scores, winners=game.result.winners)
        return view

    def step(self, choice=None):
        """Make the choice that is due, whoever's it is."""
        dealer = self.dealer
        dealer.choose(choice or random_choice(dealer.view(dealer.due), self._rng))
        self._tell()

    def run(self):
        """Play until our seat has a choice to make, or to the end."""
        while self.seat is not None and self.dealer.due not in (None, self.seat):
            self.step()

    def _tell(self, first=()):
        dealer = self.dealer
        events = [*first, *dealer.events[self._told :]]
        self._told = len(dealer.events)
        if result := dealer.game.result:
            events.append(MatchOver(result.winners, result.scores))
        self.notify(u.Changed(events, self.view))
        awaited = () if result else (dealer.due,)
        self.notify(u.Waiting(awaited, 0, 0, running=True))
        if self.view.wants:
            self.notify(u.Asked(self.view))

    # Orders.

    def choose(self, choice):
        self.sent.append(choice)
        self.step(choice)

    def set_away(self, away, bot=False):
        self.away = away
        self.orders.append(("set_away", away, bot))

    def next_seats(self, game):
        return min(len(self.header.seats), game.match_seats()[-1])

    def __getattr__(self, order):
        return lambda *arguments, **named: self.orders.append((order, *arguments, *named.values()))
