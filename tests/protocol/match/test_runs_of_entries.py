"""Entries that arrive together, and how many of them a Replica takes in one answer."""

from dataclasses import replace

import pytest

from tests.support import Match
from toprench.protocol import ItemType, Reason
from toprench.protocol.games.events import GameStarted, Proved
from toprench.protocol.match.referee import Referee
from toprench.protocol.match.replica import Replica
from toprench.protocol.wire.entries import Entry
from toprench.protocol.wire.messages import Append, Sync


@pytest.fixture(scope="module")
def match():
    return Match("guerra", seats=3, colours=3).until()


def linked(match, seat=None):
    player = None if seat is None else match.new_player(seat)
    replica = Replica(player.referee, [player]) if player else Replica(Referee(match.header))
    replica.linked("host", 0, replica.remote_seats)
    replica.heard("host", Sync(0, match.header.match_id))
    return replica


def hear_all(replica, entries):
    """Every answer, when all the entries are there from the start."""
    waiting = iter(entries)
    return [replica.heard("host", Append(entry), waiting) for entry in waiting]


def test_a_run_gives_the_same_record_and_events_and_ends_at_each_piece_of_news(match):
    answers = hear_all(linked(match), match.entries)
    alone = Referee(match.header)
    news = [alone.accept(entry) for entry in match.entries]

    assert [item.data for answer in answers for item in answer.store] == match.entries
    assert len(answers[0].store) == 6 and isinstance(answers[0].events[-1], GameStarted)
    for answer in answers:
        *earlier, last = (news.pop(0) for _ in answer.store)
        routine = [event for events in earlier for event in events]
        assert all(isinstance(event, Proved) for event in routine)
        assert answer.events == routine + last


def test_a_run_ends_where_our_own_entry_is_due(match):
    waiting = iter(match.entries[1:])
    answer = linked(match, seat=2).heard("host", Append(match.entries[0]), waiting)
    assert len(answer.store) == 2 and next(waiting) == match.entries[2]


def test_junk_in_a_run_costs_the_connection_but_not_the_entries_before_it(match):
    first, second, third, fourth = match.entries[:4]
    forged = replace(Entry.decode(third), signature=bytes(64)).encode()
    answer = linked(match).heard("host", Append(first), [second, forged, third, fourth])
    assert [item.data for item in answer.store] == [first, second]
    assert [(name, fault.reason) for name, fault in answer.drop] == [("host", Reason.BAD_SIGNATURE)]


def test_nothing_in_a_run_is_stored_after_evidence(match):
    first, second = match.entries[:2]
    after = Entry.decode(second).previous
    wrong = Entry.sign(match.header, match.identities[1], 1, after, 1, b"\xc1").encode()
    answer = linked(match).heard("host", Append(first), [wrong, second])
    assert [item.type for item in answer.store] == [ItemType.ENTRY, ItemType.EVIDENCE]
