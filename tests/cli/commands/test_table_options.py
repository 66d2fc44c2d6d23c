"""Terms that cannot be played are refused in plain words, before anything opens."""

import pytest

from tests.cli.program import LOCAL, run_here
from toprench.cli import play_options
from toprench.cli.arguments import parse
from toprench.cli.environment import Environment
from toprench.cli.locale import Words


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("host toprench --players 3", "Toprench is for 2 players"),
        ("host penta --players 7", "2 to 6 players"),
        ("host penta --players 0", "2 to 6 players"),
        ("play solitaire --players 2", "is for one player"),
        ("play limbo --players 3 --colours 4", "for 3 players needs 17 tiles"),
        ("demo penta --players 6 --colours 5", "for 6 players needs 31 tiles"),
        ("host penta --players 3 --bots 3", "--bots goes from 0 to 2"),
        ("host penta --bots -1", "--bots goes from 0 to 1"),
        ("host --clock 4", "5 to 3600"),
        ("play --clock 0", "5 to 3600"),
        ("play --clock 3601", "5 to 3600"),
        ("host penta --continue 1234", "that of the old match"),
        ("host --continue 1234", "no match '1234'"),
        ("watch 12 --no-discovery", "nine digits"),
    ],
)
def test_they_are_refused(tmp_path, arguments, said):
    local = LOCAL if arguments.startswith("host") else ()
    done = run_here(tmp_path, *arguments.split(), *local)
    assert done.returncode == 2 and said in done.err
    assert not list(tmp_path.glob("matches/*"))


def test_the_defaults_are_those_for_the_seats_wanted():
    env = Environment(parse(["host", "limbo", "--players", "4"], Words("en")))
    _, options = play_options.chosen_game(env)
    assert (options.games, options.limbo_shape) == (4, "fan")


def test_what_a_continuation_fixes_is_named_as_idle(tmp_path):
    done = run_here(tmp_path, "host", "--continue", "1234", "--clock", 9, "--games", 2, *LOCAL)
    assert "--clock" in done.err and "--games" in done.err
