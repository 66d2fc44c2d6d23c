import pytest

from tests.protocol.games.staging import at, play, refusal, stacked, tile, tiles, verbs
from toprench.protocol import Move, Reason, events

# Tiles that follow each other along a row, and tiles that close a ring round one corner.
SEVEN = "AB CB CD ED EF GF GH"
ROW = tuple(at(name, x, 0, 2 * (x % 2)) for x, name in enumerate(SEVEN.split()))
RING = (
    at("AB", 0, 0, 0),
    at("BC", 1, 0, 0),
    at("CD", 1, -1, 2),
    at("DE", 0, -1, 2),
    at("EF", -1, -1, 1),
    at("FA", -1, 0, 1),
)
OTHERS = "II HH GG FF EE"


def lay(put):
    return Move("lay", put=put)


def add(target, put):
    return Move("add", put=put, target=target)


def holding(seven=SEVEN, **options):
    """Seat 0 is on its first turn with these tiles."""
    return stacked("limbo", [seven[:14], OTHERS], seven[14:], **options)


def with_limbo_of_four():
    """Seat 0 has laid the first four of the row, and seat 1, on turn, holds the rest."""
    simulation = stacked("limbo", ["AB CB CD ED II", "EF GF GH AA BB"], "HI IH CC")
    play(simulation, lay(ROW[:4]), "give II")
    return simulation


def test_the_first_turn_draws_two_and_the_next_takes_the_gift_and_draws_one():
    simulation = holding()
    assert simulation.hand(0) == tuple(tiles(SEVEN))
    assert refusal(simulation, "give II") is Reason.TILE_NOT_HELD
    play(simulation, "give GH")
    assert simulation.hand(1) == tuple(tiles(f"{OTHERS} GH AA"))
    play(simulation, "give GH")
    assert simulation.events[-2] == events.Gave(1, 0, tile("GH"))


def test_with_more_seats_a_gift_is_secret():
    simulation = stacked("limbo", ["AB CB CD ED EF", OTHERS, "AA BB CC DD IH"], "")
    play(simulation, "give AB")
    assert simulation.events[-2] == events.Gave(0, 1, None)
    assert tile("AB") in simulation.hand(1) and not simulation.game.shown


def test_open_draws_leave_the_first_five_secret():
    assert list(holding(open_draws=True).game.shown.values()) == tiles("GF GH")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lay(ROW[:3]), Reason.BAD_LIMBO),
        (lay(ROW), Reason.BAD_LIMBO),
        (lay(ROW[1:5]), Reason.BAD_CELL),
        (lay((ROW[0], ROW[2], ROW[1], ROW[3])), Reason.BAD_CELL),
        (lay((at("AB", 0, 0, 1), *ROW[1:4])), Reason.BAD_TURN),
        (lay((*ROW[:3], at("ED", 3, 0, 1))), Reason.NO_MATCH),
        (lay((*ROW[:3], at("AD", 3, 0, 2))), Reason.TILE_NOT_HELD),
        (lay((*ROW[:3], at("CD", 3, 0, 2))), Reason.TILE_NOT_HELD),
        (lay(()), Reason.BAD_MOVE),
        (add(0, ROW[:1]), Reason.BAD_LIMBO),
    ],
)
def test_wrong_limbos(move, reason):
    assert refusal(holding(), move) is reason


def test_one_laying_a_turn_and_then_a_gift():
    simulation = holding()
    play(simulation, lay(ROW[:4]))
    assert verbs(simulation) == {"give"}
    assert simulation.game.extensions(simulation.hand(0), add(0, ())) == []
    assert refusal(simulation, add(0, ROW[4:5])) is Reason.NOT_NOW


def test_added_tiles_score_for_the_owner_and_stop_at_six():
    simulation = with_limbo_of_four()
    assert simulation.game.scores() == [4 - 2, -7]
    assert refusal(simulation, add(0, ROW[4:])) is Reason.BAD_LIMBO
    assert refusal(simulation, add(-1, ROW[4:5])) is Reason.BAD_LIMBO
    play(simulation, add(0, ROW[4:6]))
    assert simulation.events[-1] == events.Placed(1, *ROW[5], limbo=0)
    assert (simulation.game.scores(), simulation.game.result) == ([6 - 2, -5], None)


def test_a_limbo_of_five_takes_one_more():
    simulation = with_limbo_of_four()
    play(simulation, add(0, ROW[4:5]), "give AA", "give AA")
    assert refusal(simulation, add(0, ROW[5:])) is Reason.BAD_LIMBO
    play(simulation, add(0, ROW[5:6]), "give AA", "give AA")
    assert refusal(simulation, add(0, ROW[6:])) is Reason.BAD_LIMBO


def test_passing_the_last_tile_ends_the_game_and_it_counts_against_its_receiver():
    simulation = holding()
    play(simulation, lay(ROW[:6]), "give GH")
    assert simulation.game.result == events.GameOver((0,), (6, -6))


def test_laying_the_last_tile_ends_the_game_and_a_seat_may_own_several_limbos():
    simulation = stacked("limbo", ["AB CB CD ED II", OTHERS.replace("II", "AA")], "HI GI BB GH")
    play(simulation, lay(ROW[:4]), "give II", "give HH")
    four = (at("GH", 0, 0, 0), at("HH", 1, 0, 0), at("GI", -1, 0, 2), at("HI", 1, -1, 2))
    play(simulation, lay(four))
    assert simulation.game.result == events.GameOver((0,), (8, -6))


def test_the_game_ends_when_everybody_has_six_and_the_highest_score_wins():
    hands = ["AB CB CD ED EF", "BA BC DC DE FE"]
    simulation = stacked("limbo", hands, "GF II FG HH GG EE")
    mirror = tuple(at(n, -x, 0, 2 * (x % 2)) for x, n in enumerate(f"{hands[1]} FG".split()))
    play(simulation, "give II", "give II", lay(ROW[:6]), "give II")
    assert simulation.game.result is None
    play(simulation, lay(mirror))
    assert simulation.game.result == events.GameOver((0,), (5, 4))


def test_going_out_does_not_win():
    simulation = with_limbo_of_four()
    del simulation.game.hands[1][2:]
    play(simulation, add(0, ROW[4:6]))
    assert simulation.game.result == events.GameOver((0,), (4, 0))


def test_the_game_ends_before_a_turn_that_the_bag_cannot_supply():
    simulation = stacked("limbo", ["AA BB CC DD AB", "AC AD BA BC BD"], "", colours=4)
    play(simulation, *["give AA"] * 4)
    assert (simulation.game.bag_left, simulation.due) == (0, 0)
    play(simulation, "give AA")
    assert simulation.game.result == events.GameOver((0, 1), (-8, -8))


def test_a_fan_shares_one_corner():
    simulation = holding(limbo_shape="fan")
    assert refusal(simulation, lay(ROW[:4])) is Reason.BAD_LIMBO
    simulation = holding("AB BC CD DE EF FA FG", limbo_shape="fan")
    assert refusal(simulation, lay((*RING[:5], at("FG", -1, 0, 1)))) is Reason.NO_MATCH
    play(simulation, lay(RING))
    assert simulation.game.scores() == [5, -5]


@pytest.mark.parametrize(("shape", "allowed"), [("any", True), ("fan", False)])
def test_additions_keep_a_fan_a_fan(shape, allowed):
    simulation = holding("AB BC CD DE BA FA FG", limbo_shape=shape)
    play(simulation, lay(RING[:4]), "give FG", "give FG")
    assert simulation.view(0).allows(add(0, RING[5:]))
    assert simulation.view(0).allows(add(0, (at("BA", 0, 1, 2),))) is allowed
