"""Matches at a table: every game with every number of seats, seals, and playing on."""

import random
from dataclasses import replace

import pytest

from tests.protocol.helpers import fault, match_at, small_match
from tests.support import random_choice
from toprench.protocol import (
    Header,
    IllegalMove,
    Player,
    Reason,
    Referee,
    Rejected,
    Simulation,
    events,
)
from toprench.protocol.match.continuing import (
    barred_seats,
    can_continue,
    carried_from,
    check_continuation,
)

FEWEST_COLOURS = {3: 5, 4: 5, 5: 6, 6: 6}


def guerra(kind, seats=3):
    """Two games of Guerra, in which this kind is due in the first."""
    return match_at(kind, "guerra", seats=seats, games=2)


def second_game():
    return guerra("move").until("key")


@pytest.mark.parametrize("seats", [3, 4, 5, 6])
@pytest.mark.parametrize("game", ["basic", "penta", "tabu", "guerra", "limbo"])
def test_seats_that_share_a_referee_play_what_a_dealer_would(game, seats):
    colours = 3 if game in ("basic", "guerra") else FEWEST_COLOURS[seats]
    match = small_match(game, seats, seats=seats, colours=colours, games=1)
    referee = Referee(match.header)
    players = [
        Player(match.header, seat, match.identities[seat], match.seeds[seat], referee)
        for seat in range(seats)
    ]
    rng = random.Random(seats)
    made = []
    while referee.due:
        mover = players[referee.due.seat]
        if mover.wants:
            made.append(random_choice(mover.view(), rng))
            mover.choose(made[-1])
        told = referee.accept(mover.sign())
        for player in players:
            player.follow(told)

    played = referee.game
    known = {slot: tile for p in players for tile, slot in p._bag_prover.hand().items()}
    known |= played.shown
    rest = [tile for tile in played.tiles if tile not in known.values()]
    bag = [known.get(slot) or rest.pop() for slot in range(len(played.tiles))]
    fresh = type(played)(played.options, seats, played.first)
    dealer = Simulation(fresh, lambda tiles: tiles.sort(key=bag.index))
    for move in made:
        dealer.choose(move)
    assert dealer.game.result == played.result
    assert referee.totals == played.result.scores
    assert [p.view().hand for p in players] == list(map(dealer.hand, range(seats)))


def test_every_seat_gets_the_same_check_digits_once_and_two_seats_get_none():
    match = second_game()
    digits = [
        [e.digits for e in told if isinstance(e, events.CheckDigits)] for told in match.events
    ]
    assert digits == [digits[0]] * 3
    assert len(digits[0]) == 1 and len(digits[0][0]) == 6
    assert not any(isinstance(e, events.CheckDigits) for e in match_at("key").events[0])


def test_a_resignation_waits_until_every_seat_has_signed():
    match = guerra("coin-commit")
    resignation = match.players[2].resign()
    for player in match.players:
        player.referee.note(resignation)
    match.until()
    assert (match.referee.count, match.referee.resigned, match.referee.winners) == (4, 2, ())


def test_only_the_complete_chain_of_a_table_is_sealed():
    match = guerra("key")
    for early in match, match_at("key").resign(0):
        with fault(Reason.NOT_NOW, IllegalMove):
            early.players[0].seal()
    seal = match.resign(0).players[1].seal()
    assert [match.referee.note_seal(seal) for _ in range(2)] == [True, False]
    assert list(match.referee.seals) == [1]


@pytest.mark.parametrize(("by", "said"), [("clock", events.TimedOut), ("away", events.StoodIn)])
def test_a_choice_says_what_made_it_and_the_next_does_not(by, said):
    match = guerra("move")
    mover = match.mover
    mover.choose(mover.view().moves()[0], by)
    match.until()
    assert [event for event in match.events[0] if isinstance(event, said)] == [said(mover.seat)]


def test_a_continuation_plays_the_games_that_are_left_from_the_carried_totals():
    old = second_game().resign(1)
    new = old.continued([2, 0])
    check_continuation(new.header, old.referee, None)
    carried = [old.referee.totals[seat] for seat in (2, 0)]
    assert any(carried) and list(new.referee.totals) == carried
    (result,) = new.until().referee.results
    assert new.referee.totals == tuple(a + b for a, b in zip(carried, result.scores, strict=True))
    (started,) = (event for event in new.events[0] if isinstance(event, events.GameStarted))
    assert (started.number, started.first) == (1, (new.referee.coin.first + 1) % 2)


def test_a_continuation_can_be_continued():
    old = guerra("move", seats=4).until("key")
    middle = old.continued([3, 1, 0]).until("shuffle")
    last = middle.continued([2, 0])
    check_continuation(last.header, middle.referee, None)
    assert last.referee.totals == (old.referee.totals[0], old.referee.totals[3])
    assert last.referee.number == 1


def test_only_the_void_game_may_differ():
    old = second_game()
    true = carried_from(old.referee)
    check_continuation(old.continued([0, 1], replace(true, count=0)).header, old.referee, None)
    lies = [
        replace(true, totals=(true.totals[0] + 1, *true.totals[1:])),
        replace(true, played=0),
        replace(true, match_id=bytes(32)),
        replace(true, keys=true.keys[::-1]),
    ]
    for lie in lies:
        with fault(Reason.BAD_CARRY):
            check_continuation(old.continued([0, 1], lie).header, old.referee, None)


def test_the_terms_and_the_bots_stay():
    old = second_game()
    new = old.continued([0, 1]).header
    changes = [
        {"options": replace(new.options, games=3)},
        {"seats": [new.seats[0], replace(new.seats[1], bot=True)]},
        {"carried": None},
    ]
    for change in changes:
        parts = {"options": new.options, "seats": new.seats, "carried": new.carried} | change
        with fault(Reason.BAD_CARRY):
            check_continuation(Header.create(new.game, **parts), old.referee, None)


def test_a_resigner_and_a_cheat_may_not_sit_again():
    old = guerra("key", seats=4)
    old.referee.note(old.resignation(1))
    evidence = Rejected(Reason.BAD_BAG_KEY, old.referee.count, 2)
    assert barred_seats(old.referee, evidence) == {1, 2}
    check_continuation(old.continued([3, 0]).header, old.referee, evidence)
    for barred in 1, 2:
        with fault(Reason.BAD_CARRY):
            check_continuation(old.continued([0, barred]).header, old.referee, evidence)
    old.referee.note(old.resignation(3))
    assert not can_continue(old.referee, evidence)


def test_neither_a_match_for_two_nor_one_played_out_is_continued():
    assert can_continue(guerra("key").referee, None)
    assert not can_continue(match_at("key").referee, None)
    assert not can_continue(guerra(None).referee, None)


def test_after_a_fork_the_score_is_still_that_of_the_whole_chain():
    old = second_game()
    referee = old.referee
    deciding = referee.count - 1
    fork = Rejected(Reason.FORK, deciding, referee.author(deciding))
    carried = carried_from(referee)
    assert (carried.played, carried.totals, carried.head) == (1, referee.totals, referee.head)
    others = [seat for seat in range(3) if seat != fork.seat]
    check_continuation(old.continued(others).header, referee, fork)
    wiped = replace(carried, played=0, totals=(0, 0, 0))
    with fault(Reason.BAD_CARRY):
        check_continuation(old.continued(others, wiped).header, referee, fork)
