"""Clocks, and being away, on the mock clock."""

import datetime

import pytest

from tests.peer.session.tables import all_confirm_one_result, header_of, settle
from toprench.peer import updates
from toprench.peer.session.match.seats import LocalSeat
from toprench.protocol import Guess, Secret, events, verify


def seen(side, kind):
    return [e for change in side.all(updates.Changed) for e in change.events if type(e) is kind]


async def test_at_zero_the_players_own_program_moves_and_the_record_says_so(autojump_clock, party):
    people = await party(3).begin(clock=20)
    mover = people.mover()
    await settle(19)
    assert not seen(mover, events.TimedOut)
    await settle(2)
    expected = [events.TimedOut(mover.peer.view.seat)]
    assert [seen(side, events.TimedOut) for side in people] == [expected] * 3
    recorded = []
    with mover.record.open("rb") as file:
        verify(file, lambda referee, happened: recorded.extend(happened))
    assert expected[0] in recorded
    assert header_of(mover).date == datetime.date.today().isoformat()


async def test_the_clock_stops_while_the_match_cannot_move(autojump_clock, party):
    people = await party(3).begin(clock=20)
    mover = people.mover()
    other = next(side for side in people.sides[1:] if side is not mover)
    await settle(15)
    await people.leave(other)
    await settle(600)
    waiting = mover.all(updates.Waiting)[-1]
    assert (waiting.seats, waiting.used, waiting.running) == ((mover.peer.view.seat,), 15, False)
    people.run(other, "resume")
    await settle(4)
    assert not seen(mover, events.TimedOut)
    await settle(2)
    assert seen(mover, events.TimedOut)


async def test_in_toprench_running_out_never_plays_better_than_thinking(autojump_clock, party):
    people = await party(2).begin("toprench", clock=5)
    people.host.peer.choose(Secret(tuple(range(10))))
    await settle(6)
    assert seen(people.host, events.TimedOut) == [events.TimedOut(1)]
    first = people.mover()
    arranged = (3, *[None] * 9)
    first.peer.arrange(Guess(arranged))
    await settle(20)
    guesses = [[made.guess for made in seat] for seat in first.peer.view.game.guesses]
    seat = first.peer.view.seat
    assert guesses[seat] == [arranged] * 2
    assert guesses[1 - seat][0] == guesses[1 - seat][1]
    assert sorted(guesses[1 - seat][0]) == list(range(10))


async def test_the_others_are_told_at_twice_the_limit(autojump_clock, party, monkeypatch):
    async def ignore_the_clock(self, by):
        pass

    monkeypatch.setattr(LocalSeat, "stand_in", ignore_the_clock)
    people = await party(2).begin(clock=20)
    other = next(side for side in people if side is not people.mover())
    await settle(39)
    assert "over-time" not in other.notices()
    await settle(100)
    assert [side.notices().count("over-time") for side in (other, people.mover())] == [1, 0]


@pytest.mark.parametrize("count", [2, 3])
async def test_an_absent_players_seat_is_played_until_they_are_back(autojump_clock, party, count):
    people = await party(count).begin(options={"games": 2}, spectators=True)
    ben = people.sides[1]
    ben.peer.set_away(True)
    spectator = await people.watch()
    while not seen(spectator, events.StoodIn):
        if (mover := people.mover()) is not ben:
            mover.peer.choose(mover.peer.view.moves()[0])
        await settle(1)
    ben.peer.set_away(False)
    await people.play()
    told = [updates.Away(1, True), updates.Away(1, False)]
    assert [side.all(updates.Away) for side in (*people, spectator)] == [told] * (count + 1)
    assert seen(spectator, events.StoodIn) == [events.StoodIn(1)]
    assert count == 2 or all_confirm_one_result(*people)


async def test_a_clock_does_not_count_the_time_that_the_program_slept(autojump_clock, party):
    people = await party(2).begin(clock=20)
    mover = people.mover()
    await settle(5)
    autojump_clock.jump(25)
    await settle(10)
    assert not seen(mover, events.TimedOut)
    await settle(10)
    assert seen(mover, events.TimedOut)


async def test_a_latecomer_is_given_no_time_for_a_wait_that_had_begun(autojump_clock, party):
    people = await party(2).begin(clock=60, spectators=True)
    await settle(20)
    spectator = await people.watch()
    assert not spectator.all(updates.Waiting)[-1].known
    assert all(side.all(updates.Waiting)[-1].known for side in people)
    await settle(41)
    assert spectator.all(updates.Waiting)[-1].known


@pytest.mark.parametrize("game", ["guerra", "basic", "penta", "tabu", "limbo"])
async def test_the_turn_after_a_timeout_has_its_own_clock(autojump_clock, party, game):
    people = await party(2).begin(game, {"colours": 6}, clock=20)
    mover = people.mover()
    await settle(25)
    await people.play(lambda: people.mover() is mover)
    before = len(seen(mover, events.TimedOut))
    await settle(10)
    assert (people.mover(), len(seen(mover, events.TimedOut))) == (mover, before)


async def test_one_clock_runs_out_for_a_whole_turn(autojump_clock, party):
    people = await party(2).begin("tabu", {"colours": 4}, clock=20)
    mover = people.mover()
    await settle(25)
    assert len(seen(mover, events.TimedOut)) > 1
    assert people.mover() is not mover
    before = len(seen(mover, events.TimedOut))
    await settle(10)
    assert len(seen(mover, events.TimedOut)) == before


@pytest.mark.parametrize("count", [2, 3])
async def test_being_away_ends_with_the_match(autojump_clock, party, count):
    people = await party(count).begin()
    for side in people:
        side.peer.set_away(True)
    await settle(20)
    for side in people:
        side.peer.offer_rematch()
    await settle(20)
    assert len(people.host.all(updates.Opened)) == 2
    assert not any(side.peer.away for side in people)
    assert people.host.peer.status.phase == "playing"
