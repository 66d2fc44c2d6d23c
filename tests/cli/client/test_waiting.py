"""A wait, counted on from the peer's last word, and the evening's score."""

from dataclasses import replace

from tests.support import Match, verdict_of
from toprench.cli.client.play.waiting import SeatWait
from toprench.cli.client.table.scoreboard import Scoreboard
from toprench.peer import updates as u
from toprench.protocol import Outcome


def wait_after(seconds, clock=30, **told):
    """Seat 1's wait for seats 1 and 2, which was told when 4 of its 10 seconds had counted."""
    time = [100]
    waiting = replace(u.Waiting((1, 2), waited=10, used=4, running=True), **told)
    wait = SeatWait(waiting, clock, 1, lambda: time[0])
    time[0] += seconds
    return wait


def test_only_an_awaited_seat_that_keeps_a_clock_has_time_left():
    wait = wait_after(6, clockless=(2,))
    assert [wait.clock_left(seat) for seat in range(3)] == [None, 20, None]
    assert wait_after(6, clock=None).clock_left(1) is None
    assert wait_after(99).clock_left(1) == 0


def test_a_stopped_clock_stands_while_the_wait_grows():
    wait = wait_after(500, running=False)
    assert (wait.waited, wait.clock_left(1)) == (510, 26)


def test_the_end_is_near_at_ten_seconds_or_at_half_a_short_clock():
    assert [wait_after(seconds).is_near_end(1) for seconds in (15, 16)] == [False, True]
    assert [wait_after(seconds, 10).is_near_end(1) for seconds in (0, 1)] == [False, True]


def test_of_a_wait_that_began_before_we_came_only_our_own_clock_is_known():
    wait = wait_after(6, known=False)
    assert (wait.waited, wait.clock_left(1), wait.clock_left(2)) == (None, 20, None)


def test_a_cheat_after_the_last_move_takes_away_the_cheaters_win_alone():
    verdict = verdict_of(Match("guerra", colours=3).until().record())
    (winner,) = verdict.referee.winners
    evening = Scoreboard()
    evening.end(verdict)
    evening.end(replace(verdict, outcome=Outcome.CHEATED, seat=1 - winner))
    assert [row.won for row in evening.rows] == [["guerra"], []]
    evening.end(replace(verdict, outcome=Outcome.CHEATED, seat=winner))
    assert [row.won for row in evening.rows] == [[], []] and evening.matches == 1
