from pathlib import Path

from tests.support import Match
from toprench.cli.client.play.match_state import MatchState
from toprench.cli.client.table.table_state import TableState
from toprench.cli.locale import Words
from toprench.peer import updates as u

EN = Words("en")


def opened(seat, match):
    return u.Opened(seat, match.header, Path("match.toprench"))


def test_the_others_are_listed_in_the_order_of_play():
    state = MatchState(Match().header, 2, EN)
    state.names = ["Ana", "Ben", "Cris", "Dani"]
    assert state.others == [3, 0, 1]


def test_the_chat_outlives_a_match():
    table = TableState(EN)
    for update in (opened(0, Match()), u.Chatted(1, "again?")):
        table.apply(update)
    table.apply(opened(0, Match()))
    assert table.match.chat == [(1, "again?")]


def test_chat_follows_its_author_to_another_seat_and_goes_when_they_do():
    first = Match(seats=4)
    table = TableState(EN)
    for update in (opened(0, first), u.Chatted(1, "bye"), u.Chatted(3, "on we go")):
        table.apply(update)
    table.apply(opened(0, first.continued([0, 2, 3])))
    assert table.match.chat == [(2, "on we go")]


def test_events_that_are_replayed_take_the_place_of_the_move_list():
    match = Match("guerra", colours=3).until()
    view = match.players[0].view()
    state = MatchState(match.header, 0, EN)
    state.change(match.events[0], view)
    told = state.moves.texts
    state.change(match.events[0], view, replayed=True)
    assert told and state.moves.texts == told
