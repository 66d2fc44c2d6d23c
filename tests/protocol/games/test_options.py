import pytest

from toprench.protocol import GAMES, BadOptions

TILES = {"games": 1, "colours": 9}
DEFAULTS = {
    "toprench": {"games": 1, "feedback": "count", "equal-turns": False},
    "basic": {**TILES, "board": 5},
    "solitaire": {**TILES, "board": 5},
    "penta": {**TILES, "board": 5, "open-draws": False},
    "tabu": {**TILES, "board": 5, "open-draws": False},
    "guerra": TILES,
    "limbo": {**TILES, "games": 6, "open-draws": False, "limbo-shape": "any"},
}


def refusal(name, given, seats=None):
    with pytest.raises(BadOptions) as caught:
        GAMES[name].configure(given, seats)
    return caught.value.problem, caught.value.option, caught.value.needed


@pytest.mark.parametrize("name", DEFAULTS)
def test_each_game_has_its_defaults_and_refuses_other_options(name):
    rules = GAMES[name]
    assert rules.named_options(rules.configure()) == DEFAULTS[name]
    for options in (*DEFAULTS.values(), {"speed": 1}):
        for option in options.keys() - DEFAULTS[name].keys():
            assert refusal(name, {option: options[option]}) == ("foreign", option, 0)


def test_the_default_board_grows_with_the_colours():
    boards = [GAMES["basic"].configure({"colours": n}).board for n in range(3, 13)]
    assert boards == [5, 5, 5, 5, 5, 5, 5, 6, 7, 8]
    assert GAMES["basic"].configure({"colours": 12, "board": 2}).board == 2


@pytest.mark.parametrize(
    ("name", "option", "good", "bad"),
    [
        ("guerra", "games", [1, 100], [0, 101, True, "1", 1.0]),
        ("guerra", "colours", [3, 12], [2, 13, None]),
        ("basic", "board", [2, 12, 20], [1, 13, 19, 21]),
        ("toprench", "feedback", ["count", "positions"], ["all", 0]),
        ("toprench", "equal-turns", [False, True], [1, "yes"]),
        ("penta", "open-draws", [False, True], [0, []]),
        ("limbo", "limbo-shape", ["any", "fan"], ["Fan", b"fan"]),
    ],
)
def test_the_range_of_each_option(name, option, good, bad):
    assert [GAMES[name].configure({option: value}).value(option) for value in good] == good
    for value in bad:
        assert refusal(name, {option: value}) == ("range", option, 0)


@pytest.mark.parametrize(
    ("name", "colours", "seats", "needed"),
    [("penta", 3, 2, 11), ("tabu", 5, 5, 26), ("limbo", 3, 2, 12), ("limbo", 4, 3, 17)],
)
def test_too_few_tiles_are_refused(name, colours, seats, needed):
    assert refusal(name, {"colours": colours}, seats) == ("few-tiles", "colours", needed)
    assert GAMES[name].configure({"colours": colours + 1}, seats).colours == colours + 1


def test_just_enough_tiles_will_do():
    assert GAMES["penta"].configure({"colours": 4}, 3).colours == 4


@pytest.mark.parametrize(
    ("name", "totals", "winners"),
    [
        ("penta", (4, 2, 7), (1,)),
        ("tabu", (2, 2, 7), (0, 1)),
        ("guerra", (4, 2, 7), (2,)),
        ("limbo", (-1, -3, -1), (0, 2)),
        ("basic", (0, 0, 0), ()),
    ],
)
def test_a_tonomi_match_goes_to_the_best_total_after_all_its_games(name, totals, winners):
    rules = GAMES[name]
    options = rules.configure({"games": 3})
    assert rules.match_winners(options, totals, 2) is None
    assert rules.match_winners(options, totals, 3) == winners
