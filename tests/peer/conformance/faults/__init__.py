"""For each requirement that the kit cites, a client that breaks it and a case that must fail."""

from tests.peer.conformance.faults import connection, records, tables
from tests.peer.conformance.tampering import wraps
from toprench.protocol import GAMES

# The name of the case, and a function that puts the fault into our client. A key is the
# requirement, and then a few words if that has several faults.
FAULTS = records.FAULTS | connection.FAULTS | tables.FAULTS


def _resigns_for_its_coin(real, player):
    if player.referee.due.kind == "coin-open":
        player.resign()
    return real(player)


def alter(name):
    """Make our client have the fault with this name, or be odd in one of two ways."""
    if name == "guerra-alone":
        for game in GAMES.keys() - {"guerra"}:
            del GAMES[game]
    elif name == "resigner":
        wraps("protocol.match.player.Player.sign", _resigns_for_its_coin)()
    elif name != "none":
        _, change = FAULTS[name]
        change()
