import random
import subprocess
import sys

import pytest

from benchmarks import bots as benchmark
from tests.support import Match, verdict_of
from toprench.peer.bots import LEVELS, make_bot
from toprench.protocol import GAMES, Outcome, View

TILE_GAMES = [name for name in GAMES if name != "toprench"]
ODD_OPTIONS = {"colours": 5, "board": 2, "open-draws": True, "limbo-shape": "fan"}


def watched(level, rng):
    """A new bot for each move, as after a resume, which must leave its view as it was."""

    def choose(view):
        before = vars(view.game.copy())
        choice = make_bot(level, rng)(view)
        assert vars(view.game) == before
        return choice

    return choose


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", TILE_GAMES)
def test_every_level_plays_every_game_to_its_end(name, level):
    rules, bot = GAMES[name], watched(level, random.Random(0))
    odd = {key: value for key, value in ODD_OPTIONS.items() if key in rules.option_names}
    few, many = rules.seat_counts[0], min(4, rules.seat_counts[-1])
    for number, (options, seats) in enumerate([({}, few), (odd, many), ({"colours": 4}, few)]):
        assert benchmark.play(name, options, [bot] * seats, number).game.result


@pytest.mark.parametrize(
    ("name", "options"), [("penta", {}), ("tabu", {}), ("limbo", {"limbo-shape": "fan"})]
)
def test_hands_of_forty(name, options):
    bots = [make_bot(level, random.Random(0)) for level in ("strong", "easy")]
    assert benchmark.play(name, {"colours": 12, **options}, bots, 0, extra=35).game.result


@pytest.mark.parametrize("name", ["toprench", "penta", "tabu", "limbo"])
def test_a_seeded_game_repeats(name):
    def happenings():
        bots = [make_bot(level, random.Random(1)) for level in ("strong", "normal")]
        return benchmark.play(name, {}, bots, 3).events

    assert happenings() == happenings()


def test_one_bot_plays_several_games_through_the_protocol():
    match, bot = Match("tabu", colours=4, games=2), make_bot("strong", random.Random(0))
    match.choice = lambda player: bot(player.view())
    assert verdict_of(match.until().record()).outcome is Outcome.VALID


def test_misuse_is_named():
    with pytest.raises(ValueError, match="expert"):
        make_bot("expert")
    with pytest.raises(ValueError, match="nothing to choose"):
        make_bot("easy")(View(0, None))


def test_bots_load_neither_numpy_nor_the_cryptography():
    code = "import sys, toprench.peer.bots.levels; print({'numpy', 'rbcl'} & set(sys.modules))"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "set()"


def test_the_benchmark_prints_figures_with_their_errors(capsys):
    benchmark.main(["limbo", "solitaire", "--scale", "0.01"])
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 5 and all(" ± " in line and "slowest move" in line for line in lines)
    assert benchmark.mean([1, 3]) == "2.00 ± 1.00"
