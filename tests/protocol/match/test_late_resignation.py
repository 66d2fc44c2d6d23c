"""What a Replica stores and relays beside the chain, and from whom."""

import pytest

from tests.support import Match
from toprench.protocol import Item, ItemType
from toprench.protocol.match.replica import Replica
from toprench.protocol.wire.messages import Append, Resign, Sealed, Sync


def host_of(match):
    """Seat 0, in step with each guest, which is named by its seat, and with a spectator."""
    player = match.new_player(0, match.entries)
    replica = Replica(player.referee, [player])
    for seat in replica.remote_seats:
        replica.linked(seat, seat, frozenset([seat]))
    replica.linked("watcher", None, frozenset(), watches=True)
    for name in list(replica.neighbours):
        replica.heard(name, Sync(match.referee.count, match.referee.head))
    return replica


def told(answer, message):
    return {name for name, sent in answer.send if sent == message}


@pytest.mark.parametrize("after", ["resignation", "evidence"])
def test_a_table_stores_and_relays_late_resignations(after):
    match = Match("guerra", seats=4, colours=3).until("key")
    host = host_of(match.resign(3) if after == "resignation" else match)
    if after == "evidence":
        host.heard(3, Append(match.sign(b"\xc1", 3)))
        host.unlinked(3)
    others = set(host.neighbours)

    late = match.resignation(1)
    answer = host.heard(1, Resign(late))
    assert answer.store == [Item(ItemType.RESIGNATION, late)]
    assert told(answer, Resign(late)) == others - {1}
    assert host.heard(2, Resign(late)).store == []

    assert host.may_resign(0) and not host.may_resign(2)
    assert told(host.resign(0), Resign(match.resignation(0))) == others
    assert not host.may_resign(0)

    host.linked(2, 2, frozenset([2]))
    assert told(host.heard(2, Sync(0, match.header.match_id)), Resign(late)) == {2}


def test_a_resignation_that_is_on_the_chain_is_not_stored_again():
    match = Match("guerra", seats=3, colours=3).until("key").resign(2)
    assert host_of(match).heard(1, Resign(match.resignation(2))).store == []


def test_without_a_table_a_resignation_after_the_result_is_ignored():
    match = Match("guerra", colours=3).until("key").resign(0)
    host = host_of(match)
    assert host.heard(1, Resign(match.resignation(1))).store == []


@pytest.mark.parametrize("game", ["guerra", "basic"])
def test_only_a_loser_may_resign_a_table_that_was_played_out(game):
    match = Match(game, seats=3, colours=3).until()
    may = [Replica(each.referee, [each]).may_resign(each.seat) for each in match.players]
    winners = match.referee.winners
    assert may == [bool(winners) and seat not in winners for seat in range(3)]
    assert any(may) == (game == "guerra")


def test_nothing_is_taken_from_a_spectator():
    match = Match("guerra", seats=3, colours=3).until("key")
    host = host_of(match)
    messages = [Append(match.sign(b"\xc1", 1)), Resign(match.resignation(1))]
    messages.append(Append(match.resign(2).entries[-1]))
    for message in messages:
        answer = host.heard("watcher", message)
        assert (answer.store, answer.send, answer.drop) == ([], [], [])
    assert host.heard(1, messages[-1]).store
    assert not host.heard("watcher", Sealed(match.seal(1))).store
    assert host.heard(1, Sealed(match.seal(1))).store


def test_a_spectator_cannot_hand_a_solitaire_its_undone_move():
    match = Match("solitaire", colours=3).until("move")
    host = host_of(match)
    assert host.heard("watcher", Append(match.step())).store == []
    assert host.referee.count == match.referee.count - 1
