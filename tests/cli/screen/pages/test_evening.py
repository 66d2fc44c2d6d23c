"""What follows a table's match: playing on without someone, the next game, and the score."""

import re
from dataclasses import replace

import pytest

from tests.cli.screen.dealt_peer import header_of, seat_named
from tests.cli.screen.table_bench import ADDRESSES, CODE, SIX, TableBench, lobby_of
from toprench.cli.client.start import plans
from toprench.cli.locale import LANGUAGES
from toprench.peer import updates as u
from toprench.peer.addresses import Address
from toprench.peer.status import SeatStatus
from toprench.protocol.errors import Outcome, Reason
from toprench.protocol.games.events import MatchOver, Resigned
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.carried import Carried

FOUR = SIX[:4]
SHORT = {"colours": 5}
LOST = SeatStatus("lost")
CHEAT = SeatStatus(out="cheated")
WISHES = SeatStatus(wishes=True)


def offer_to_play_on():
    keys = tuple(seat_named(name).key for name in FOUR)
    carried = Carried(bytes(32), 9, bytes(32), keys, (4, 5, 6, 7), 2)
    return header_of("limbo", FOUR[:1], {"games": 4}, wanted=3, carried=carried)


def test_the_host_plays_on_without_someone_at_one_key(tmp_path):
    bench = TableBench(tmp_path, names=FOUR)
    bench.hold_up(3, LOST, "wait-or-play-on", "play-on")
    assert "Press n to play on without Dani, with the score." in bench.said()
    assert f"toprench resume --address {ADDRESSES[0]}" in bench.press("i")
    bench.press("escape", "n")
    assert bench.orders == [("offer_continuation",)]


def test_a_guest_is_told_who_decides_and_accepts_at_one_key(tmp_path):
    bench = TableBench(tmp_path, names=FOUR, seat=1)
    bench.hold_up(3, LOST, "wait-for-offer")
    assert "Ana can offer to play on without Dani" in bench.said()
    bench.set_status(
        offer=offer_to_play_on(),
        advice=None,
        allows=["rematch"],
        waits_for=[seat_named("Dani").fingerprint],
    )
    assert "it counts once Dani has resigned" in bench.said()
    assert "Ana offers to play on The scores stand as they were after 2 games." in bench.said()
    assert "Yet to say: Benjamín, Cristina" in bench.said() and "Cristina, Dani" not in bench.said()
    bench.press("n")
    assert bench.orders == [("offer_rematch",)]
    bench.tell(u.OfferWithdrawn())
    bench.set_status(offer=None)
    assert "withdrawn" in bench.text() and "offers" not in bench.said()


def test_a_resigner_is_marked_and_the_rest_can_play_on(tmp_path):
    bench = TableBench(tmp_path, names=FOUR)
    view = bench.state.view
    over = replace(view, winners=(), wants=None)
    bench.tell(u.Changed([Resigned(2), MatchOver((), view.totals)], over))
    bench.end(Outcome.VALID)
    bench.hold_up(2, SeatStatus(out="resigned"), "play-on", "play-on")
    assert "resigned" in bench.row("Cris") and "play on without Cristina" in bench.said()


def test_the_page_of_a_cheat_has_the_key_that_plays_on(tmp_path):
    bench = TableBench(tmp_path, names=FOUR)
    bench.end(Outcome.CHEATED, reason=Reason.TILE_FITS, seat=1, entry=9)
    bench.hold_up(1, CHEAT, "play-on", "play-on")
    assert "Benjamín broke the rules" in bench.text() and "n play on" in bench.text()
    bench.press("n")
    assert bench.orders == [("offer_continuation",)] and "cheated" in bench.row("Benj")


def test_without_the_host_one_key_opens_the_new_table_once_the_old_is_left(tmp_path):
    bench = TableBench(tmp_path, names=FOUR, seat=1)
    bench.hold_up(0, LOST, "host-continuation", "host-continuation")
    assert "The rest of you can play on without Ana" in bench.said()
    bench.press("o")
    assert bench.orders == [("leave",)] and not bench.launched
    bench.controller.peer_stopped()
    bench.press("o")
    assert bench.launched == [plans.Continue("match.toprench", discovery=False)]


def test_without_the_host_one_key_asks_for_the_new_code(tmp_path):
    bench = TableBench(tmp_path, names=FOUR, seat=2)
    bench.end(Outcome.CHEATED, reason=Reason.TILE_FITS, seat=0, entry=9)
    bench.hold_up(0, CHEAT, "host-continuation", "host-continuation")
    assert "o open a new table" in bench.text() and "rematch" not in bench.text()
    bench.controller.peer_stopped()
    bench.press("j", *str(CODE), "down", *"127.0.0.1:9", "enter")
    assert bench.launched == [plans.Join(CODE, Address("127.0.0.1", 9))]


def test_a_spectator_follows_to_the_new_table_by_its_watch_code(tmp_path):
    bench = TableBench(tmp_path, names=FOUR, seat=None)
    bench.hold_up(0, LOST, "host-continuation", "host-continuation")
    bench.controller.peer_stopped()
    bench.press("j", *str(CODE), "down", *"127.0.0.1:9", "enter")
    assert bench.launched == [plans.Watch(CODE, Address("127.0.0.1", 9))]


def test_the_host_picks_any_game_and_its_options(tmp_path):
    bench = TableBench(tmp_path, "guerra", FOUR, options=SHORT, clock=20)
    bench.finish()
    assert "g to pick another game" in bench.text()
    assert "4 players" in bench.press("g", "2") and "20 seconds" in bench.text()
    bench.press("down", "right", "enter")
    penta = GAMES["penta"]
    assert bench.orders == [
        ("offer_next", penta, penta.configure({"games": 2}), None, 20, False, None)
    ]
    assert bench.shell.pages == [bench.page]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_offer_shows_who_has_accepted_the_free_seats_code_and_the_start(tmp_path, language):
    bench = TableBench(tmp_path, "guerra", FOUR, options=SHORT, language=language)
    bench.finish()
    lobby = lobby_of(FOUR[:2], 4, clock=30)
    seats = {1: WISHES, 3: SeatStatus("left")}
    bench.set_status(**lobby, code=CODE, seat=seats, allows=["add-bot", "start", "withdraw"])
    assert re.search(f"Limbo 4 .* 30 se.* ✓ Ana, Benjamín .*: Cristina .* {CODE}", bench.said())
    assert f"join {CODE} --address" in bench.press("i")
    bench.press("b", "escape", "s", "x")
    assert bench.orders == [("add_bot", "normal"), ("start",), ("withdraw_offer",)]


def test_with_a_program_that_cannot_change_games_only_the_rematch_is_on_offer(tmp_path):
    bench = TableBench(tmp_path, "guerra", SIX[:2], options=SHORT)
    bench.finish()
    bench.set_status(forbids={"other-game": "only-a-rematch"})
    text = bench.press("g")
    assert "n rematch" in text and "another game" not in text


def test_the_host_can_keep_a_free_seat_from_starting_empty(tmp_path):
    bench = TableBench(tmp_path, "guerra", FOUR, options=SHORT)
    bench.finish()
    lobby, offer = lobby_of(FOUR[:3], 4).values()
    bench.set_status(lobby=replace(lobby, starts_in=10), offer=offer)
    assert re.search(r"Play starts in \d+ s", bench.said())
    bench.press("h")
    assert bench.orders == [("offer_next", offer.game, offer.options, 4, None, False, None)]


def test_someone_who_was_left_out_is_not_invited_to_start_a_rival_table(tmp_path):
    bench = TableBench(tmp_path, names=FOUR, seat=1)
    bench.tell(u.Notice("left-out"))
    bench.set_status(phase="left-out", seat={0: SeatStatus("left")})
    bench.controller.peer_stopped()
    text = bench.press("enter", "o")
    assert "without you" in text and not bench.said() and not bench.launched
    bench.set_status(owes_resignation=True)
    assert "toprench resign" in bench.said()


@pytest.mark.parametrize("seat", [1, None])
def test_the_evenings_score_stands_between_matches(tmp_path, seat):
    bench = TableBench(tmp_path, "guerra", FOUR, seat=seat, options=SHORT)
    bench.finish()
    (winner,) = bench.state.view.winners
    assert "This evening: 1 match" in bench.text()
    assert re.search(rf"★ {FOUR[winner][:4]}\S* +3  Guerra 1st", bench.text())


def test_those_who_share_a_win_have_a_point_for_each_of_the_rest(tmp_path):
    bench = TableBench(tmp_path, "guerra", SIX, options=SHORT)
    bench.finish()
    assert bench.state.view.winners == (2, 3)
    assert re.search(r"(?s)★ Cristina +4  1st.*★ Dani +4  1st", bench.text())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("key", "orders"), [("!", ["resign", "wind_up"]), ("q", ["leave"]), ("escape", []), ("y", [])]
)
def test_whoever_quits_a_table_is_offered_to_resign(tmp_path, key, orders, language):
    bench = TableBench(tmp_path, names=FOUR, seat=1, language=language)
    bench.shell.spawn = lambda task: None
    bench.set_status(owes_resignation=True)
    assert re.search("resign, so that the others' game counts|para que cuente", bench.press("q"))
    bench.press(key)
    assert [order for (order,) in bench.orders] == orders


@pytest.mark.parametrize(("key", "order"), [("y", "confirm_keys"), ("n", "leave")])
def test_new_keys_are_confirmed_by_the_check_digits_and_by_no_stray_key(tmp_path, key, order):
    bench = TableBench(tmp_path, names=FOUR, seat=1)
    bench.set_status(unconfirmed_keys=[2, 3], allows=["confirm-keys"])
    text = bench.press("enter", "escape", "q")
    assert "Cristina and Dani" in text and "482 913" in text and not bench.orders
    bench.press(key)
    bench.set_status()
    assert bench.orders == [(order,)] and "first table" not in bench.text()


def test_a_question_does_not_outlive_its_match(tmp_path):
    bench = TableBench(tmp_path, "guerra", FOUR, options=SHORT)
    assert "Resign the match?" in bench.press("!")
    bench.finish()
    assert "Resign" not in bench.press("y") and not bench.orders


def test_an_offer_that_has_just_been_replaced_is_not_accepted_unseen(tmp_path):
    bench = TableBench(tmp_path, "guerra", FOUR, seat=1, options=SHORT)
    bench.finish()
    for game in "limbo", "penta":
        bench.set_status(offer=header_of(game, FOUR[:1], wanted=4, table=True))
    assert "The offer has just changed" in bench.press("n") and not bench.orders


def test_a_win_that_nobody_else_has_sealed_says_so(tmp_path):
    bench = TableBench(tmp_path, "guerra", FOUR, options=SHORT)
    bench.play_until(lambda: bench.state.over)
    bench.end(Outcome.VALID, seals=bench.state.view.winners)
    assert "Nobody else has confirmed this win" in bench.text()
