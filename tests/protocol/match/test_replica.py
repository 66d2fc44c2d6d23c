"""The Replica under every order of delivery, and proof that the search can fail."""

import pytest

from tests.protocol.match.search import Broken, Search
from toprench.protocol import ItemType
from toprench.protocol.match.replica import Replica


def test_with_two_faults_no_seat_signs_twice_and_all_reach_one_head():
    _, endings = Search().run(faults=2)
    assert endings > 1


def test_so_it_is_with_a_fault_and_a_resignation_at_any_moment():
    _, endings = Search().run(faults=1, resigning=True)
    assert endings > 10


def test_three_seats_and_a_spectator_all_get_one_head_and_every_seal():
    _, endings = Search(seats=3, spectators=1).run(faults=0)
    assert endings >= 6


def test_so_do_three_seats_with_a_fault_at_one_guest():
    _, endings = Search(seats=3).run(faults=1, victims=[2])
    assert endings > 20


class RelaysOnlyItsOwnEntries(Replica):
    def _hear_entry(self, neighbour, entry, answer):
        super()._hear_entry(neighbour, entry, answer)
        for other in self.neighbours.values():
            other.count = max(other.count, self.referee.count)


def test_the_search_finds_a_host_that_does_not_relay():
    with pytest.raises(Broken):
        Search(seats=3, replica_type=RelaysOnlyItsOwnEntries).run(faults=0)


class SignsBeforeCatchingUp(Replica):
    in_step = property(lambda self: bool(self.neighbours))


class ForgetsWhatItSigned(Replica):
    def recall(self, item):
        pass


class TakesTheNeighbourForUpToDate(Replica):
    def _hear_sync(self, neighbour, count, head):
        super()._hear_sync(neighbour, count, head)
        neighbour.count = max(count, self.referee.count)


@pytest.mark.parametrize(
    ("bug", "finding"),
    [
        (SignsBeforeCatchingUp, "signed twice"),
        (ForgetsWhatItSigned, "signed twice"),
        (TakesTheNeighbourForUpToDate, "stuck"),
    ],
)
def test_the_search_finds_a_planted_bug(bug, finding):
    with pytest.raises(Broken, match=finding):
        Search(replica_type=bug).run(faults=1)


def stops_against_each_liar(**terms):
    searches = [Search(liar=liar, **terms) for liar in (0, 1)]
    for search in searches:
        search.run(faults=0)
    return sorted(bool(search.stops) for search in searches)


def test_a_seat_whose_opponent_signs_anew_stops_and_says_so():
    # Nothing is signed after the last move, but for the seals of a table.
    assert stops_against_each_liar() == [False, True]
    assert stops_against_each_liar(table=True) == [True, True]


class ReplaysOnlyAfterTheSameEntry(Replica):
    """It takes any other history for one on which it has signed nothing."""

    has_lost_signatures = False


class ForgetsItsSeal(Replica):
    def recall(self, item):
        if item.type is not ItemType.SEAL:
            super().recall(item)


def test_the_search_finds_a_seat_that_signs_on_another_history():
    with pytest.raises(Broken, match="signed twice"):
        stops_against_each_liar(replica_type=ReplaysOnlyAfterTheSameEntry)


def test_the_search_finds_a_seat_that_seals_a_second_head():
    with pytest.raises(Broken, match="signed twice"):
        stops_against_each_liar(table=True, replica_type=ForgetsItsSeal)
