"""The one status of a table."""

from itertools import groupby

from tests.peer.session.tables import settle
from toprench.peer import updates
from toprench.peer.session.table_status import ORDERS


def allowed(side):
    return {order for order in ORDERS if side.peer.status.allows(order)}


async def test_each_phase_allows_just_its_own_orders(autojump_clock, party):
    """An order that has no rule would be allowed everywhere, and shows up here."""
    people = party(3)
    ana, ben, cris = people
    await people.open(spectators=True)
    await people.join(ben)
    spectator = await people.watch()
    in_the_lobby = {"start", "add-bot", "remove", "renew-code", "share-code"}
    assert allowed(ben) == {"chat", "rename", "away"}
    assert allowed(ana) == allowed(ben) | in_the_lobby | {"spectators"}

    await people.join(cris)
    assert allowed(ben) == {"chat", "away", "pause", "resign"}
    assert allowed(ana) == allowed(ben) | {"spectators"}
    assert allowed(spectator) == set()

    await people.leave(cris)
    assert allowed(ana) - allowed(ben) == {"spectators", "next", "other-game", "play-on"}
    assert [side.peer.status.advice for side in (ana, ben)] == ["wait-or-play-on", "wait-for-offer"]
    assert allowed(cris) == set()

    people.run(cris, "resume")
    await settle(2)
    await people.play()
    assert allowed(ben) == {"chat", "away", "rematch"}
    statuses = [update.status for side in people for update in side.all(updates.StatusChanged)]
    never = {order for order in ORDERS if not any(status.allows(order) for status in statuses)}
    assert never == {"hint", "confirm-keys", "withdraw"}
    phases = [update.status.phase for update in ana.all(updates.StatusChanged)]
    in_turn = [phase for phase, _ in groupby(phases)]
    assert in_turn[-4:] == ["playing", "stalled", "playing", "over"]
