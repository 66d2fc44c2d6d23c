import random
import re
from dataclasses import replace
from time import monotonic

import pytest

from tests.cli.screen.bench import Bench, drawn
from tests.messages import messages_in
from tests.support import Match
from toprench.cli.export.palette import PALETTES
from toprench.cli.line.reviews import load_study
from toprench.cli.locale import Words
from toprench.cli.screen.pages.review.replay_page import ReplayPage
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.text.notation import write_tile
from toprench.peer.updates import Asked, Changed
from toprench.protocol.games.events import Passed
from toprench.protocol.games.penta import Penta
from toprench.protocol.games.registry import GAMES
from toprench.protocol.games.tiles import all_tiles
from toprench.protocol.games.tonomi import Claim, Move, Verb
from toprench.protocol.games.toprench import Guess, Secret

THEMES = [Theme(), Theme(8), Theme(4), Theme(1), Theme(8, False, False), Theme(1, False, False)]
SIZES = [(80, 24), (81, 25), (100, 32), (120, 40), (200, 60)]
KEYS = (
    "enter enter enter enter left right up down space tab z + - A S u backspace t g k d e s x r v "
    "b 0 3 9 delete pageup wheel-down"
)


@pytest.mark.parametrize("game", GAMES)
def test_any_keys_and_clicks_keep_the_screen_whole(tmp_path, game):
    rng, options = random.Random(game), {} if game == "toprench" else {"colours": 4, "games": 2}
    bench = Bench(tmp_path, game, **options)
    bench.shell.spawn = lambda job: None
    bench.state.names[-1] = "李小龍🐉" * 4
    bench.peer.chat("你好 👍🏽 e\u0301" * 30)
    for step in range(150):
        bench.press(rng.choice(KEYS.split()))
        if step % 3 == 0:
            bench.shell.theme = theme = rng.choice(THEMES)
            bench.shell.env.words = Words(rng.choice(("en", "es")))
            text = bench.text(*rng.choice(SIZES[:2] if step % 15 else SIZES))
            assert theme.utf8 or text.isascii()
            bench.click(rng.randrange(80), rng.randrange(1, 21))
    assert len(bench.sent) + bench.peer.orders.count("undo") >= 5


def test_a_finished_game_stays_until_the_player_goes_on(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4, games=2)
    while not bench.state.held:
        bench.press("enter")
    assert re.search("game 1 of 2 +GAME OVER", bench.text())
    assert "Game 2" not in bench.text()
    sent = len(bench.sent)
    bench.press("enter")
    assert re.search("game 2 of 2 +YOUR TURN", bench.text())
    assert len(bench.sent) == sent


def test_one_key_steps_through_every_place_of_a_tile(tmp_path):
    bench = Bench(tmp_path, "solitaire", colours=4)
    picker = bench.page.board.picker
    while len(picker.ways) < 3:
        bench.press("enter")
    seen = set()
    for _ in picker.ways:
        seen.add(picker.way)
        bench.press("space")
    assert seen == set(bench.state.view.moves())


def test_the_mouse_tries_a_place_and_then_takes_it(tmp_path):
    bench = Bench(tmp_path, "solitaire", colours=4)
    while "··" not in bench.text():
        bench.press("enter")
    sent, first = len(bench.sent), bench.page.board.picker.way
    y, line = next((y, line) for y, line in enumerate(bench.text().split("\n")) if "··" in line)
    bench.click(line.index("··"), y)
    tried = bench.page.board.picker.way
    assert tried != first and len(bench.sent) == sent
    bench.click(line.index("··"), y)
    assert bench.sent[sent:] == [tried]


@pytest.mark.parametrize("count", [10, 11, 24, 70])
def test_every_tile_of_a_long_hand_can_be_reached_and_seen(tmp_path, count):
    bench = Bench(tmp_path, "penta", colours=4)
    bench.shell.palette = lambda _: PALETTES["autumn"]
    hand = all_tiles(9)[:count]
    bench.peer.notify(Changed([Passed(0)], replace(bench.state.view, hand=hand, wants=None)))
    reached = set()
    for _ in hand:
        bench.press("right")
        reached.add(tile := bench.page.board.picker.tile)
        assert write_tile(tile) in "".join(bench.text().split("\n")[17:21])
    assert reached == set(hand)


def test_a_limbo_is_built_and_undone_before_anything_is_sent(tmp_path):
    benches = (Bench(tmp_path, "limbo", seed, colours=4) for seed in range(9))
    bench = next(bench for bench in benches if "starts a new limbo" in bench.text())
    picker = bench.page.board.picker
    bench.press("enter", "enter", "enter", "u", "u")
    assert len(picker.built.put) == 1
    bench.press("d", "enter", "enter", "enter")
    assert not bench.sent
    built = picker.built
    bench.press("d")
    assert bench.sent == [built] and len(built.put) == 4
    assert "Enter gives" in bench.text()


def test_a_taboo_is_laid_with_one_key_and_stays_in_sight(tmp_path):
    bench = Bench(tmp_path, "tabu", 1, colours=4)
    picker = bench.page.board.picker
    while not any(move.verb == "taboo" for move in picker.options):
        bench.press("enter")
    while picker.verb_for(picker.tile) != "taboo":
        bench.press("right")
    colour = write_tile(picker.tile)[0]
    bench.press("t")
    assert re.search(f"Taboo: .*{colour}", bench.text()) and "TABOO" in bench.text()


def test_an_open_draw_is_glimpsed_only_until_the_next_move(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4, open_draws=True)
    match = Match("penta", 1, colours=5, open_draws=True)
    while not any(drew.seat == 1 for drew in getattr(match.referee.game, "glimpsed", ())):
        match.step()
    tile = match.referee.game.glimpsed[0].tile
    bench.shell.palette = lambda _: PALETTES["autumn"]

    def text():
        bench.peer.notify(Changed(match.events[0], match.players[0].view(), replayed=True))
        return bench.text()

    assert re.search("Glimpsed +{} +{}".format(*write_tile(tile)), text())
    match.step(Move("keep"))
    assert "Glimpsed" not in text() and write_tile(tile) not in text()


def test_a_game_with_verbs_of_its_own_can_be_played(tmp_path, monkeypatch):
    class Shrug(Penta):
        name = "shrug"
        verbs = {**Penta.verbs, "shrug": Verb()}

        def moves(self, hand):
            return [*super().moves(hand), *[Move("shrug")] * (not self.has_drawn)]

        def claim(self, move):
            return Claim() if move.verb == "shrug" else super().claim(move)

    monkeypatch.setitem(GAMES, "shrug", Shrug)
    bench = Bench(tmp_path, "shrug", colours=4)
    bench.press(re.search(r"(\d) shrug", bench.text())[1], "?")
    assert bench.sent == [Move("shrug")]
    assert "Help: shrug" in bench.text()


def test_a_secret_is_covered_until_it_is_asked_for(tmp_path):
    bench = Bench(tmp_path, "toprench")
    order = "gld wht blk vio ind blu grn yel ora red"
    bench.press("r")
    assert bench.text().count("gld") == 0
    bench.press(*"9876543210")
    assert order in bench.text().replace("[", " ").replace("]", " ")
    bench.press("enter")
    assert bench.sent == [Secret(tuple(range(9, -1, -1)))]
    assert order not in bench.text()
    bench.press("v")
    assert order in bench.text()


def test_the_next_guess_starts_from_the_last(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press("enter", *"0123456789", "enter", "space", "right", "right", "space", "enter")
    assert bench.sent[-1] == Guess((2, 1, 0, 3, 4, 5, 6, 7, 8, 9))


def test_the_command_line_takes_what_line_mode_takes(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.type(":VR|NA|AM|VI|AÑ|AZ|D|NE|B|R")
    bench.type("/v")
    assert "'v' could be" in bench.text()
    bench.type(":- gold")
    bench.type(":say well?")
    assert bench.sent == [Secret((3, 1, 2, 6, 5, 4, 9, 7, 8, 0)), Guess((None, 9, *[None] * 8))]
    assert bench.said == ["well?"]


def test_the_bell_rings_for_a_turn_that_comes_after_a_wait(tmp_path):
    bench, rung = Bench(tmp_path, "toprench"), []
    shell, asked = bench.shell, Asked(bench.state.view)
    shell.ring = lambda: rung.append(True)
    for waited, rings in ((-60, []), (60, [True])):
        shell.last_key = monotonic() - waited
        bench.peer.notify(asked)
        assert rung == rings


def test_pasted_text_makes_no_move(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.page.paste("0123\r!y")
    assert bench.page.board.arranger.is_empty and not bench.sent


def test_a_replay_shows_how_each_game_ended_and_goes_back(tmp_path):
    bench = Bench(tmp_path, "guerra", colours=3, games=2)
    record = tmp_path / "match.toprench"
    record.write_bytes(bench.match.until().record())
    shell = bench.shell
    shell.push(ReplayPage(shell, load_study(shell.env, record)))
    screens = [drawn(shell)]
    while shell.press("right") or drawn(shell) != screens[-1]:
        screens.append(drawn(shell))
    assert any("game 1 of 2" in text and "Bag: 0" in text for text in screens)
    for text in reversed(screens):
        assert drawn(shell) == text
        shell.press("left")


def test_every_prompt_fits_one_row():
    fields = {"tile": "AB", "name": "n" * 20, "verb": "verb", "key": "t", "number": 10, "count": 10}
    fields["colour"] = "A"
    for language in ("en", "es"):
        words = Words(language)
        for name in messages_in("screen_play"):
            if name.startswith("ask."):
                text = words(f"screen_play.{name}", **fields)
                if name in ("ask.place", "ask.join", "ask.lay", "ask.add"):
                    text += words("screen_play.ask.ways", **fields)
                assert len(text) <= 78, text
