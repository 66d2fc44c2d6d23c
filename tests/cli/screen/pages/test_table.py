"""A match of three to six on the full screen: its seats, its waits, and its spectators."""

import re

import pytest

from tests.cli.screen.bench import Bench, drawn, new_shell
from tests.cli.screen.dealt_peer import seat_named
from tests.cli.screen.table_bench import ADDRESSES, SIX, WATCH_CODE, TableBench
from tests.support import Match
from toprench.cli.client.past.opened_record import study_of
from toprench.cli.locale import LANGUAGES
from toprench.cli.screen.pages.play.reminders import DIGITS_SECONDS, HELD_SECONDS
from toprench.cli.screen.pages.review.replay_page import ReplayPage
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.text.notation import letter
from toprench.peer import updates as u
from toprench.peer.status import SeatStatus
from toprench.protocol.games.events import GameOver, TimedOut
from toprench.protocol.games.toprench import Guess
from toprench.protocol.wire.carried import Carried

TILE_GAMES = ("penta", "tabu", "limbo", "guerra", "basic")
FAN = {"colours": 9, "limbo-shape": "fan"}


def waiting(seat, waited=0, used=0, running=True, clockless=()):
    return u.Waiting((seat,), waited, used, running, clockless)


def title(bench):
    return bench.text().split("\n")[0]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", TILE_GAMES)
@pytest.mark.parametrize("seat", [1, None])
def test_six_names_and_their_figures_are_in_sight_to_the_end(tmp_path, game, seat, language):
    bench = TableBench(tmp_path, game, seat=seat, language=language, options={"colours": 6})
    for step in range(1000):
        if step % 25 == 0 or bench.state.over:
            text = bench.text()
            assert all(name[:5] in text for name in SIX)
        if bench.state.over:
            break
        bench.peer.step()
    scores = bench.state.view.totals
    bench.press("space")
    if game != "basic" and seat is not None:
        assert [int(bench.row(name[:4]).split()[-1]) for name in SIX] == list(scores)
    elif game != "basic":
        assert re.search(r"(score|total) +" + " +".join(map(str, scores)), bench.text())


def test_the_turn_the_next_seat_and_the_receiver_of_a_gift_are_named(tmp_path):
    bench = TableBench(tmp_path, seat=2)
    assert "▶" in bench.row("Ana") and "next" in bench.row("Benjamín")
    assert "Gift → Benjamín" in bench.text() and "Benjamín is next." in bench.text()
    bench.play_until(lambda: bench.state.view.game.turn == 1)
    assert "Benjamín's turn" in title(bench) and "You are next." in bench.text()
    assert re.search("Ana.* Benjamín", "".join(bench.text().split("\n")[-12:-8]))


def test_a_gift_is_said_to_be_secret(tmp_path):
    bench = TableBench(tmp_path, names=SIX[:3])
    while bench.state.view.game.turn != 0 or bench.page.board.picker.primary.verb != "give":
        bench.peer.step()
    assert re.search(
        r"gives \w\w to Benjamín and ends your turn. Nobody else sees it", bench.text()
    )


def test_every_limbo_of_a_full_table_is_in_sight_with_its_owner(tmp_path):
    benches = (TableBench(tmp_path, seed=seed, seat=5, options=FAN) for seed in range(40))
    for bench in benches:
        game = bench.peer.dealer.game
        bench.play_until(lambda game=game: len(game.limbos) == 9 or game.result)
        if not game.result:
            break
    bench.page.explains_digits = False
    text = bench.text()
    assert len(game.limbos) == 9 and not re.search("[▲▼◀]", "".join(text.split("\n")[:16]))
    for number, (owner, _) in enumerate(game.limbos, 1):
        assert re.search(rf"{number}\. {SIX[owner][:3]}", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_prompt_says_whom_an_added_tile_scores_for(tmp_path, language):
    said = set()
    for seed in range(6):
        bench = TableBench(tmp_path, names=SIX[:3], seed=seed, language=language, options=FAN)
        while not bench.state.over and len(said) < 3:
            for move in bench.page.board.picker.options:
                if move.verb == "add":
                    bench.page.board.picker.try_move(move)
                    owner = bench.state.view.game.limbos[move.target].owner
                    whom = SIX[owner] if owner else "(you|ti)"
                    assert re.search(rf"(scores for|puntúa para) {whom}\.", bench.text())
                    said.add(owner)
                    break
            bench.peer.step()
    assert said == {0, 1, 2}


def test_twelve_fans_fit_the_smallest_window(tmp_path):
    bench = TableBench(tmp_path, seat=5, options=FAN)
    game = bench.peer.dealer.game
    bench.play_until(lambda: game.limbos)
    bench.page.explains_digits = False
    bench.state.view.game.limbos *= 12
    board = "".join(bench.text().split("\n")[:16])
    assert "12. " in board and not re.search("[▲▼◀]", board)


def test_each_taboo_stands_beside_the_seat_that_laid_it(tmp_path):
    bench = TableBench(tmp_path, "tabu", options={"colours": 6})
    game = bench.peer.dealer.game
    bench.play_until(lambda: len(set(game.taboos.values())) > 1)
    for colour, seat in game.taboos.items():
        assert re.search(f" [A-F]*{letter(colour)}[A-F]* ", bench.row(SIX[seat][:4]))


def test_bots_and_those_away_or_gone_are_marked(tmp_path):
    bench = TableBench(tmp_path, "penta", (*SIX[:4], "Bot 1 (normal)"))
    bench.set_status(seat={2: SeatStatus(away=True), 3: SeatStatus("lost")})
    assert "away" in bench.row("Cristina") and "offline" in bench.row("Dani")
    assert "Bot 1" in bench.row("Bot") and "YOUR TURN" in title(bench)
    assert "knows their hands" in bench.press("i")
    bench.tell(u.Linked(True, 3))
    bench.set_status(seat={3: SeatStatus()})
    assert "Dani is back." in bench.press("escape") and "offline" not in bench.row("Dani")


def test_a_continuation_shows_the_carried_scores_and_whom_it_waits_for(tmp_path):
    keys = tuple(seat_named(name).key for name in SIX[:4])
    carried = Carried(bytes(32), 9, bytes(32), keys, (4, 5, 6, 7), 1)
    bench = TableBench(tmp_path, names=SIX[:3], options={"games": 4}, carried=carried)
    dani = seat_named(SIX[3]).fingerprint
    bench.set_status(waits_for=[dani])
    assert f"it counts once player #{dani[:4]} has resigned" in bench.text()
    assert "Friendly: awaits player" in bench.press("left")
    assert "after one game" in bench.press("i") and "only friendly" in bench.text()
    bench.set_status(waits_for=[])
    assert "This continuation counts" in bench.press("escape")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_check_digits_are_explained_for_a_while_and_then_stay_in_short(tmp_path, language):
    bench = TableBench(tmp_path, seat=3, language=language)
    sentence = "482 913: (say them aloud|decidlos en voz alta)"
    assert re.search(sentence, bench.text())
    assert DIGITS_SECONDS in bench.let_time_pass()
    assert not re.search(sentence, bench.text()) and "482 913" in bench.text()
    assert re.search(sentence, bench.press("i"))


def test_the_title_says_how_long_the_wait_has_been(tmp_path):
    bench = TableBench(tmp_path, seat=3)
    bench.tell(waiting(0, waited=487))
    assert re.search(r"8:0[789] +Ana's turn", title(bench))


@pytest.mark.parametrize("clock", [None, 60])
def test_a_wait_that_began_before_we_came_shows_no_time(tmp_path, clock):
    bench = TableBench(tmp_path, seat=None, clock=clock)
    assert re.search(r"\d:\d\d", title(bench))
    bench.tell(u.Waiting((0,), 0, 0, running=True, known=False))
    assert not re.search(r"\d:\d\d", title(bench))


def test_namesakes_keep_one_mark_however_little_room_there_is(tmp_path):
    names = ("Francisco Javier de la Cruz", "FRANCISCO JAVIER DE LA CRUZ", "Ana")
    marks = [f"#{seat_named(name).fingerprint[:4]}" for name in names[:2]]
    bench = TableBench(tmp_path, "guerra", names, seat=2, options={"colours": 4})
    assert marks[0] in bench.row("Fr") and marks[1] in bench.row("FR")
    bench.finish()
    # Once among the seats, and once in the evening's score.
    assert [bench.press("i").count(marks[0]), bench.text().count(marks[1])] == [2, 2]


def test_the_clock_counts_down_and_warns_near_its_end(tmp_path):
    bench = TableBench(tmp_path, "penta", clock=30)
    assert re.search(r"0:(30|29|28) left", title(bench)) and "at random" not in bench.text()
    rings = bench.rings
    bench.tell(waiting(0, used=21))
    assert "s left: then your program chooses at random." in bench.text()
    bench.let_time_pass()
    assert bench.rings == rings + 1
    bench.tell(u.Changed([TimedOut(0)], bench.state.view))
    bench.peer.step()
    assert "Your time ran out" in bench.text() and "Your time" not in bench.press("left")


@pytest.mark.parametrize(
    ("seat", "advice", "said"),
    [
        (0, "wait-or-play-on", "Press n to play on without Cristina, with the score."),
        (1, "wait-for-offer", "Ana can offer to play on without Cristina, with the score."),
        (1, "wait", "Press c to write to them. Press q to leave, and resume later."),
    ],
)
def test_a_long_wait_says_what_can_be_done_and_covers_no_board(tmp_path, seat, advice, said):
    bench = TableBench(tmp_path, "penta", SIX[:4], seat=seat)
    bench.play_until(lambda: bench.state.view.game.turn == 2)
    assert said not in bench.text()
    bench.hold_up(2, SeatStatus(late=True), advice)
    assert said in bench.text() and not bench.said()


def test_a_clock_that_is_stopped_or_not_kept_shows_no_countdown(tmp_path):
    bench = TableBench(tmp_path, "penta", SIX[:2], seat=1, clock=30)
    bench.tell(waiting(0, clockless=(0,)))
    assert "Their program has no clock." in bench.text() and "left" not in title(bench)
    bench.tell(waiting(0, running=False))
    assert "The clock is stopped." in bench.text() and "left" not in title(bench)


def test_a_seat_that_is_over_time_is_boxed_until_it_moves(tmp_path):
    bench = TableBench(tmp_path, "penta", seat=1, clock=30)
    bench.tell(u.Notice("over-time-at-table", {"name": "Ana", "seat": 0}))
    bench.press("left")
    assert "Ana has had twice the time" in bench.said()
    bench.peer.step()
    assert not bench.said()


def test_one_key_goes_away_and_comes_back(tmp_path):
    bench = TableBench(tmp_path, "penta")
    bench.press("f")
    bench.set_status(seat={0: SeatStatus(away=True, away_bot=True)})
    assert "AWAY" in title(bench) and "a bot plays for you. Press f when" in bench.text()
    assert "bot plays" in bench.row("Ana")
    bench.press("f")
    assert bench.orders == [("set_away", True, True), ("set_away", False, False)]


def test_the_peer_always_has_the_guess_as_it_is_arranged(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press("3")
    assert bench.peer.arranged is None
    bench.press("enter", "9", "4")
    assert bench.peer.arranged == Guess((9, 4, *[None] * 8))
    lines = bench.text().split("\n")
    y = max(y for y, line in enumerate(lines[:21]) if " red " in line)
    bench.click(lines[y].index("red"), y)
    assert bench.peer.arranged == Guess((9, 4, 0, *[None] * 7))
    bench.press("e")
    assert bench.peer.arranged is None


def test_the_host_opens_the_match_and_players_see_how_many_watch(tmp_path):
    bench = TableBench(tmp_path, "penta")
    bench.press("w")
    assert bench.orders == [("open_to_spectators",)]
    bench.set_status(watch_code=WATCH_CODE, watchers=2)
    assert f"watch {WATCH_CODE} --address {ADDRESSES[0]}" in bench.text()
    bench.press("escape")
    assert "2 watching" in title(bench)
    bench.press("w")
    assert len(bench.orders) == 1


def test_a_tables_replay_has_its_seats_and_keeps_a_gift_secret(tmp_path):
    match = Match("limbo", seats=3, colours=5, games=1).until()
    shell = new_shell(tmp_path)
    shell.spawn = lambda job: None
    path = tmp_path / "match.toprench"
    path.write_bytes(match.record())
    with path.open("rb") as file:
        shell.push(ReplayPage(shell, study_of(tmp_path, path, file, lambda *_: None)))
    shell.press("end")
    text = drawn(shell)
    assert re.search(r"(?s)Ana.* Ben.* Cris.* → \w+: gift", text) and "the match" in text


def test_a_spectator_has_no_key_that_plays(tmp_path):
    bench = TableBench(tmp_path, "penta", seat=None)
    text = bench.press(*"fwn!cghau:", "enter")
    assert not bench.orders and not bench.peer.sent and "Your hand" not in text
    assert "Watching" in bench.press("?")


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 56)])
@pytest.mark.parametrize("theme", [Theme(), Theme(1, False, False)])
@pytest.mark.parametrize("game", ["toprench", "limbo"])
def test_a_spectators_view_fits_any_screen(tmp_path, game, size, theme):
    bench = TableBench(tmp_path, game, SIX[:2], seat=None, theme=theme)
    for _ in range(3):
        bench.peer.step()
    text = bench.text(*size)
    assert "Ana" in text.split("\n")[1] and (theme.utf8 or text.isascii())


def test_a_finished_game_gives_way_by_itself_for_a_spectator(tmp_path):
    bench = TableBench(tmp_path, "penta", seat=None)
    bench.tell(u.Changed([GameOver((0,), (0,) * 6)], bench.state.view))
    assert "follows in a moment" in bench.text()
    assert HELD_SECONDS in bench.let_time_pass() and bench.state.held is None
