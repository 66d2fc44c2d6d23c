"""Names, a lobby's pastimes, pauses, the bench and the finale on the full screen."""

import re
from dataclasses import replace

import pytest

from tests.cli.screen.bench import Bench, drawn, new_shell
from tests.cli.screen.dealt_peer import seat_named
from tests.cli.screen.table_bench import CODE, SIX, TableBench, lobby_of
from toprench.cli.client.start import plans
from toprench.cli.client.table.finale import finale_of
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.screen.pages.menu.launch import launch
from toprench.cli.screen.pages.table.lobby import LobbyPage
from toprench.cli.settings import Settings
from toprench.cli.text.notation import write_tile
from toprench.peer import updates as u
from toprench.peer.status import SeatStatus
from toprench.peer.store import Home
from toprench.protocol.crypto.signing import fingerprint
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.messages import Sitter

SHORT = {"colours": 6}
JOIN = plans.Join(CODE)


def sitter(name):
    seat = seat_named(name)
    return Sitter(seat.name, seat.key, seat.bot)


def unnamed_shell(home):
    shell = new_shell(home)
    shell.env.args.name = None
    return shell


def test_a_name_is_asked_once_and_remembered(tmp_path):
    shell = unnamed_shell(tmp_path)
    launch(shell, JOIN)
    assert "What is your name?" in drawn(shell)
    shell.press("enter")
    assert "Type a name" in drawn(shell)
    for key in (*"Inés", "enter"):
        shell.press(key)
    assert [type(page) for page in shell.pages] == [LobbyPage]
    assert shell.env.name == Settings.load(tmp_path).name == "Inés"
    launch(again := unnamed_shell(tmp_path), JOIN)
    assert isinstance(again.pages[-1], LobbyPage)


@pytest.mark.parametrize("plan", [plans.Watch(CODE), plans.Resume()])
def test_whoever_takes_no_new_seat_is_not_asked(tmp_path, plan):
    launch(shell := unnamed_shell(tmp_path), plan)
    assert isinstance(shell.pages[-1], LobbyPage)


def test_settings_that_cannot_be_read_are_not_written_over_for_a_name(tmp_path):
    (tmp_path / "settings.json").write_text('{"name": "Ana",}')
    launch(shell := unnamed_shell(tmp_path), JOIN)
    assert isinstance(shell.pages[-1], LobbyPage)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_lobby_has_chat_rules_a_name_and_whose_computer_keeps_a_seat(tmp_path, language):
    bench = TableBench(tmp_path, plan=JOIN, seat=1, language=language)
    words = Words(language)
    lobby, offer = lobby_of(SIX[:5], 6, seat=1).values()
    lobby = replace(lobby, kept_by={2: seat_named("Ana").fingerprint}, absent=[3])
    bench.set_status(phase="lobby", lobby=lobby, offer=offer)
    bench.tell(u.LobbyChatted(0, sitter("Ana"), "ready?"))
    text = bench.text()
    assert "Ana: ready?" in text
    assert re.search(f"Cristina .*{words('table.mark.kept-by', name='Ana')}", text)
    assert re.search(f"Dani .*{words('table.mark.seat-kept')}", text)
    bench.press("c", *"yes", "enter", "e", *"Ben", "enter")
    assert bench.orders == [("chat", "yes"), ("rename", "Ben")]
    rules = bench.press("r")
    bench.begin()
    assert bench.text().split("\n")[2:8] == rules.split("\n")[2:8], "they stay open"
    assert bench.state.chat == [(0, "ready?")]


def test_an_offer_says_what_its_game_is_and_has_its_rules_on_one_key(tmp_path):
    bench = TableBench(tmp_path, "guerra", seat=1, options=SHORT)
    bench.finish()
    bench.set_status(**lobby_of(SIX[:1], 6, seat=0, clock=30, hints=True))
    assert re.search("hints allowed Join four to six", bench.said())
    assert all(re.search(rf"\d\w\w +{name[:4]}", bench.text()) for name in SIX)
    assert "Rules: Limbo" in bench.press("r")


@pytest.mark.parametrize(("shape", "said"), [("fan", "only a fan counts"), ("any", "any shape")])
def test_limbos_first_lesson_at_a_table_says_which_shapes_count(tmp_path, shape, said):
    bench = TableBench(tmp_path, options={"limbo-shape": shape})
    bench.peer.run()
    assert said in " ".join(bench.text().split())


def test_everyone_sees_who_has_paused(tmp_path):
    bench = TableBench(tmp_path, clock=30)
    assert "p pause" in bench.text()
    bench.press("p")
    bench.set_status(paused_by=3)
    assert "Dani has stopped the clocks" in bench.text()
    bench.press("p")
    assert bench.orders == [("set_paused", True), ("set_paused", False)]


def test_the_clock_is_held_for_as_long_as_the_result_is_in_view(tmp_path):
    bench = Bench(tmp_path, "guerra", colours=3, games=2)
    while not bench.state.held:
        assert not bench.peer.holds_clock
        bench.press("enter")
    assert bench.peer.holds_clock
    bench.press("enter")
    assert not bench.peer.holds_clock


@pytest.mark.parametrize("owes", [False, True])
def test_whoever_keeps_seats_is_told_so_before_leaving(tmp_path, owes):
    bench = TableBench(tmp_path)
    own = SeatStatus(kept_by=fingerprint(Home(tmp_path).identity().key))
    another = SeatStatus(kept_by=seat_named("Benjamín").fingerprint)
    bench.set_status(seat={2: own, 3: own, 4: another}, owes_resignation=owes)
    assert "Cristina and Dani play through this computer" in bench.press("q")
    assert ("resign" in bench.controller.confirmation.text) == owes and not bench.orders


def test_a_dark_screen_is_seen(tmp_path):
    bench = TableBench(tmp_path, seat=1)
    bench.set_status(seat={0: SeatStatus(screen_off=True)})
    assert "screen off" in bench.row("Ana") and "Their screen is off" in bench.text()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["penta", "limbo"])
def test_a_finale_for_six_has_every_place_in_order_and_the_whole_evening(tmp_path, game, language):
    bench = TableBench(tmp_path, game, seat=1, options=SHORT, language=language)
    bench.finish()
    finale = finale_of(bench.state, Words(language))
    totals = [row.total for row in finale.rows]
    assert totals == sorted(totals, reverse=game == "limbo")
    rows = bench.text().split("\n")
    assert finale.headline[:12] in rows[1]
    for at, row in enumerate(finale.rows):
        drawn_row = rows[4 + 3 * at][:50]
        assert re.search(f"{row.place} +{row.name[:5]}.*[█▀]", drawn_row)
        assert ("★" in drawn_row) == row.is_winner
    evening = bench.controller.table.scoreboard.rows
    for at, row in enumerate(evening):
        total = bench.state.view.totals[SIX.index(row.label.name)]
        assert row.points == sum((total - other) * GAMES[game].aim > 0 for other in totals)
        assert re.search(f"{row.label.name[:5]}.* {row.points} ", rows[2 + at][50:])
    text = bench.press("i")
    assert all(text.count(name[:5]) == 2 for name in SIX)


def test_the_host_picks_an_opponent_and_waits_for_that_one_alone(tmp_path):
    bench = TableBench(tmp_path, "guerra", SIX[:3], options=SHORT)
    bench.finish()
    bench.set_status(guests=[sitter(name) for name in SIX[1:3]])
    bench.press("g", "1", "right", "enter")
    assert bench.orders[0][-1] == seat_named("Cristina").key
    bench.set_status(**lobby_of(SIX[:1], 2, game="toprench"))
    assert bench.said().endswith("Yet to say: Cristina")


def test_a_guest_on_the_bench_is_told_why_and_can_accept_the_next_game(tmp_path):
    bench = TableBench(tmp_path, "guerra", SIX[:2], seat=None, options=SHORT)
    bench.set_status(role="guest", is_benched=True)
    assert "so you watch Ana and Benjamín" in bench.text()
    bench.finish()
    lobby, offer = lobby_of(SIX[:1], 3).values()
    bench.set_status(lobby=replace(lobby, seat=None), offer=offer)
    bench.press("n")
    assert bench.orders == [("offer_rematch",)]


def test_a_seat_on_a_phone_leaves_no_hand_on_the_screen(tmp_path):
    bench = TableBench(tmp_path)
    bench.peer.run()
    tiles = [write_tile(tile) for tile in bench.state.view.hand]

    def seen(text):
        return [tile for tile in tiles if tile in text]

    assert seen(bench.text())
    bench.press("m")
    bench.controller.set_on_phone(True)
    assert not seen(bench.text() + bench.press("m") + bench.press("escape", "enter"))
    assert not bench.peer.sent
    assert seen(bench.press("f"))


async def test_solitaire_ends_by_offering_its_picture(tmp_path, monkeypatch):
    bench = Bench(tmp_path, "solitaire", colours=3)
    while not bench.state.over:
        bench.press("enter")
    bench.peer.end()
    assert "Press s to save the picture" in " ".join(bench.text().split())
    jobs = []
    bench.shell.spawn = jobs.append
    bench.state.record = tmp_path / "solo.toprench"
    bench.state.record.write_bytes(bench.match.record())
    monkeypatch.setattr("platformdirs.user_downloads_path", lambda: tmp_path)
    bench.press("s")
    await jobs[0]()
    (picture,) = tmp_path.rglob("solitaire-*.png")
    assert picture.read_bytes().startswith(b"\x89PNG") and "Saved" in bench.text()
