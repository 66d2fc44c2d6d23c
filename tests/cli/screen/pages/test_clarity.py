"""What a match and its replay must say, and must not."""

import random
import re
from dataclasses import replace

import pytest
import trio

from tests.cli.screen.bench import Bench, settle
from tests.support import verdict_of
from toprench.cli.export.palette import PALETTES
from toprench.cli.line.reviews import load_study
from toprench.cli.locale import Words
from toprench.cli.screen.pages.review.replay_page import ReplayPage
from toprench.cli.text.notation import write_tile
from toprench.peer.addresses import Address
from toprench.peer.bots import make_bot
from toprench.peer.status import SeatStatus
from toprench.peer.updates import Changed, Ended, Notice
from toprench.protocol.errors import IllegalMove, Outcome, Reason
from toprench.protocol.games.events import Drew, MatchOver, Resigned
from toprench.protocol.games.tiles import all_tiles


def replay(bench, tmp_path, record):
    path, shell = tmp_path / "match.toprench", bench.shell
    path.write_bytes(record)
    shell.remove(bench.page, ReplayPage(shell, load_study(shell.env, path)))


def finish(bench):
    while not bench.state.over:
        bench.press("enter")
    return bench.text()


def test_a_glimpse_has_its_time_on_the_screen_however_soon_the_next_move(tmp_path):
    bench = Bench(tmp_path, "limbo", colours=5, open_draws=True)
    seen = []
    while not seen or bench.state.held:
        bench.press("enter")
        seen = [e for e in bench.match.events[0] if isinstance(e, Drew) and e.seat and e.tile]
    assert not any(drew.seat == 1 for drew in bench.state.view.game.glimpsed)
    chips = "Glimpsed.* {}  {} ".format(*write_tile(seen[-1].tile))
    assert re.search(chips, bench.text()) and not bench.timers
    settle(bench.shell)
    assert re.search(chips, bench.text())
    assert set(bench.let_time_pass()) == {2}
    assert not re.search(chips, bench.text())


def test_the_table_makes_way_for_the_lost_link_box(tmp_path):
    bench = Bench(tmp_path, "basic", colours=4)
    bench.peer.set_status(
        phase="stalled", seat={1: SeatStatus("lost")}, addresses=[Address("h", 1)]
    )
    lines = bench.text().split("\n")
    foot = next(y for y, line in enumerate(lines) if "╰" in line)
    table = "".join(line[:54] for line in lines[foot:16])
    # Both the tile that was laid and the one being tried lie beneath the box.
    assert sorted(re.findall("[A-D]", table)) == sorted(
        "AB" + write_tile(bench.page.board.picker.tile)
    )


@pytest.mark.parametrize(
    ("outcome", "reason", "badge", "what"),
    [
        (Outcome.CHEATED, Reason.TILE_FITS, "CHEAT CAUGHT", "Ben broke the rules"),
        (Outcome.FORKED, Reason.FORK, "TWO VERSIONS", "Ben signed two different versions"),
    ],
)
def test_a_stopped_match_claims_no_proof_and_keeps_its_evidence_a_key_away(
    tmp_path, outcome, reason, badge, what
):
    bench = Bench(tmp_path, "penta", colours=4)
    assert "verified" in bench.text()
    verdict = verdict_of(bench.match.record())
    verdict = replace(verdict, outcome=outcome, reason=reason, seat=1, entry=9)
    bench.peer.notify(Ended(verdict=verdict, record=tmp_path))
    bench.controller.peer_stopped()
    bench.press("b")
    assert badge in bench.text() and not re.search("verified|▶", bench.text())
    bench.press("e")
    assert what in bench.text()


def test_a_replay_that_stops_short_says_why_and_can_be_played_again(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4)
    replay(bench, tmp_path, bench.match.record())
    assert "Replay 1/" in bench.text() and "The bag is locked" not in bench.text()
    bench.press("end")
    assert "The record stops here" in bench.text() and "╭" in bench.text()
    bench.press("left")
    assert "╭" not in bench.text()
    bench.shell.env.args.delay = 1
    bench.press("end", "space")
    assert "Replay 1/" in bench.text()
    assert bench.let_time_pass() == [1]
    assert "Replay 2/" in bench.text()
    bench.press("space")
    bench.let_time_pass()
    assert "Replay 2/" in bench.text()
    bench.press("v")
    assert "Enter/Esc  close" in bench.text()


def test_a_result_is_said_once_and_explains_a_low_winning_score(tmp_path):
    text = finish(Bench(tmp_path, "penta", colours=4))
    assert "Fewest tiles win." in text and "the game" not in text
    assert "The picture is finished. The match" in finish(Bench(tmp_path, "basic", colours=3))


def test_the_prompt_offers_what_else_the_tile_can_do(tmp_path):
    said = set()
    for seed in range(4):
        bench = Bench(tmp_path, "tabu", seed, colours=4)
        picker = bench.page.board.picker
        while not bench.state.over and len(bench.sent) < 12:
            for tile in picker.tiles:
                picker.select(tile)
                if verb := picker.verb_for(tile):
                    colour = write_tile(tile)[0]
                    offer = f"t makes {colour} taboo" if verb == "taboo" else f"taboo on {colour}"
                    assert offer in bench.text(120, 40)
                    said.add((verb, picker.primary is None))
                    bench.press(*"t" * (verb == "taboo"))
                    break
            while not picker.primary:
                bench.press("right")
            bench.press("enter")
    assert said == {(verb, alone) for verb in ("taboo", "lift") for alone in (True, False)}


@pytest.mark.parametrize(
    ("game", "rows"),
    [("guerra", ""), ("penta", "zk"), ("tabu", "zkt"), ("limbo", "zdu"), ("solitaire", "zu")],
)
def test_help_lists_only_the_keys_of_this_game(tmp_path, game, rows):
    bench = Bench(tmp_path, game, colours=4)
    bench.press("?")
    assert set(re.findall(r"(?m)^ +([zktdu])\b", bench.text(80, 70))) == set(rows)


def test_no_hint_is_on_offer_for_a_move_with_no_choice(tmp_path):
    for game, offered in (("guerra", False), ("toprench", True)):
        bench = Bench(tmp_path, game, **{"colours": 3} if game == "guerra" else {})
        bench.peer.is_practice = True
        assert ("h hint" in bench.text(120, 40)) == offered


def test_a_secret_can_still_be_seen_after_a_resignation(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press(*"9876543210", "enter")
    view = replace(bench.state.view, wants=None, winners=(0,))
    bench.peer.notify(Changed([Resigned(1), MatchOver((0,), (0, 0))], view))
    bench.press("space")
    assert "v shows it" in bench.text()
    bench.press("v")
    assert "gld wht blk vio ind blu grn yel ora red" in bench.text()


def test_no_row_is_left_blank_while_a_guess_is_out_of_sight(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press("enter")
    while len(bench.state.view.game.guesses[1]) < 8:
        bench.press("r", "enter")
    bench.state.latest = replace(bench.state.view, wants=None, winners=(0,))
    assert "↑" not in bench.text()


def test_both_ends_of_a_long_hand_are_a_key_away_and_fill_the_page(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4)
    bench.shell.palette = lambda _: PALETTES["autumn"]
    bench.page.board.picker.tiles = [*all_tiles(9)[-29:], *bench.page.board.picker.tiles]
    for key, shown in (("end", "3-34"), ("home", "1-32")):
        bench.press(key)
        assert f"◀ {shown} ▶" in bench.text()


def test_the_move_list_has_whole_sentences_and_the_chat(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press("enter", "9", "enter", "c")
    bench.shell.pages[-1].paste("well?")
    assert "Say: well?" in bench.text()
    bench.press("enter")
    bench.press("m")
    assert re.search(r"(?s)Ana guessed gld.*Chat.*Ana: well\?", bench.text())


def test_a_hint_shows_its_whole_limbo_in_place_of_what_was_built(tmp_path):
    benches = (Bench(tmp_path, "limbo", seed, colours=4) for seed in range(9))
    bench = next(bench for bench in benches if "starts a new limbo" in bench.text())
    bench.press("h")
    assert Words("en")("errors.notice.no-hint") in bench.text()
    move = make_bot("strong", random.Random(0))(bench.state.view)
    bench.peer.is_practice = True
    bench.peer.hinted = move
    bench.shell.spawn = trio.run
    while bench.page.board.picker.tile == move.put[0].tile:
        bench.press("right")
    bench.press("enter", "enter")
    bench.press("h")
    assert "Hint: this limbo" in bench.text() and bench.page.board.picker.way == move
    bench.press("enter", "d")
    assert bench.sent == [move]


def test_a_warning_waits_to_be_read_and_a_lesser_notice_does_not(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.peer.notify(Notice("chat-not-sent"))
    assert "Not sent" in bench.text() and "╭" not in bench.text()
    bench.peer.notify(Notice("protocol-error", {"reason": Reason.NOT_NOW, "name": "Ben"}))
    assert "╭" in bench.text()


def test_a_move_that_the_peer_refuses_costs_nothing(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4)

    def refuse(choice):
        raise IllegalMove(Reason.NOT_NOW)

    bench.peer.choose = refuse
    bench.press("enter")
    assert Words("en")("reasons.not-now") in bench.text() and "YOUR TURN" in bench.text()
