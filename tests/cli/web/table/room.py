"""Seats with pages on one server, and tables on loopback."""

from contextlib import suppress

from toprench.cli.client.controller import open_peer
from toprench.cli.client.start.plans import Join, OpenTable, Practise
from toprench.cli.client.start.profile import Profile
from toprench.cli.client.start.routes import HostingRoute
from toprench.cli.locale import Words
from toprench.cli.settings import Settings
from toprench.cli.web.table import Rights, SeatPage, WatcherPage
from toprench.cli.web.table.seat import WebSeat
from toprench.peer import Address, PeerError
from toprench.protocol.games.registry import GAMES

LOOPBACK = HostingRoute(0, "127.0.0.1", False)


def practice(game, players=None, clock=None, **options):
    rules = GAMES[game]
    seats = players or rules.match_seats()[0]
    return Practise(rules, rules.configure(options, seats), "easy", players, clock)


def table(game, players=2, terms=(), **options):
    rules = GAMES[game]
    configured = rules.configure(options, players)
    return OpenTable(rules, configured, *LOOPBACK, players=players, **dict(terms))


def joining(host):
    status = host.table.status
    return Join(status.code, Address("127.0.0.1", status.addresses[0].port))


class Room:
    """Use it on the server's own thread."""

    def __init__(self, server, nursery, folder):
        self.server = server
        self._nursery = nursery
        self._folder = folder
        self._homes = 0

    def seat(self, name, plan, open_peer=open_peer, **manner):
        self._homes += 1
        profile = Profile(self._folder / f"home-{self._homes}", name, Words("en"), **manner)
        seat = WebSeat(profile, plan, open_peer)
        self._nursery.start_soon(_stay, seat)
        return seat

    def url(self, seat, rights=Rights.OWNER, **settings):
        return self.url_of(SeatPage(seat, rights, Settings(**settings), route=LOOPBACK))

    def watcher_url(self, seat):
        return self.url_of(WatcherPage(seat, Settings()))

    def url_of(self, page):
        return self.server.url(self.server.admission.offer_secret(lambda tab: page))


async def _stay(seat):
    with suppress(PeerError):
        await seat.run()
