from tests.protocol.games.staging import play, refusal, stacked, tile, verbs
from toprench.protocol import Reason, events

HANDS = ["AA CC AD BE FG", "AH HI IH GH HG"]


def test_a_taboo_binds_everybody_until_its_owner_lifts_it():
    simulation = stacked("tabu", HANDS, "AB II")
    play(simulation, "taboo AA")
    assert simulation.events[-1] == events.Taboo(0, tile("AA"), laid=True)
    assert refusal(simulation, "place AD") is Reason.TABOO_COLOUR
    play(simulation, "place BE", "end")
    assert refusal(simulation, "place AH") is Reason.TABOO_COLOUR
    assert refusal(simulation, "lift AA") is refusal(simulation, "taboo AA") is Reason.BAD_TABOO
    play(simulation, "draw", "keep", "end", "lift AA", "place AD")
    assert simulation.game.taboos == {}


def test_only_a_one_colour_tile_of_your_own_makes_a_taboo():
    simulation = stacked("tabu", HANDS, "AB")
    assert refusal(simulation, "taboo AD") is refusal(simulation, "lift AA") is Reason.BAD_TABOO
    assert refusal(simulation, "taboo BB") is Reason.TILE_NOT_HELD


def test_a_turn_is_changes_then_one_action_then_changes_then_its_end():
    simulation = stacked("tabu", HANDS, "AB")
    assert refusal(simulation, "end") is Reason.NOT_NOW
    play(simulation, "taboo CC", "place BE")
    assert verbs(simulation) == {"taboo", "end"}
    assert refusal(simulation, "place AD") is refusal(simulation, "draw") is Reason.NOT_NOW
    play(simulation, "taboo AA")
    assert (verbs(simulation), simulation.due) == ({"end"}, 0)
    play(simulation, "end")
    assert (simulation.game.taboos, simulation.due) == ({0: 0, 2: 0}, 1)


def test_each_tile_changes_once_a_turn():
    simulation = stacked("tabu", HANDS, "AB II")
    play(simulation, "taboo AA", "place BE")
    assert refusal(simulation, "lift AA") is Reason.BAD_TABOO
    play(simulation, "end", "draw", "keep", "end", "lift AA")
    assert refusal(simulation, "taboo AA") is Reason.BAD_TABOO


def test_your_own_taboo_may_force_you_to_draw_and_need_not_be_lifted():
    simulation = stacked("tabu", ["AA CC AD DE FG", HANDS[1]], "AB II GG")
    assert refusal(simulation, "draw") is Reason.TILE_FITS
    play(simulation, "taboo AA", "draw", "keep", "end", "draw", "keep", "end")
    assert verbs(simulation) == {"draw", "lift", "taboo"}


def test_after_a_draw_only_that_tile_may_be_placed_and_before_any_change():
    simulation = stacked("tabu", ["AA CC AD DE FG", HANDS[1]], "AB II GG BF")
    play(simulation, "taboo AA", "draw", "keep", "end", "draw", "keep", "end", "draw")
    assert {p.tile for move in simulation.view(0).moves() for p in move.put} == {tile("BF")}
    assert refusal(simulation, "lift AA") is refusal(simulation, "taboo CC") is Reason.NOT_NOW
    assert refusal(simulation, "end") is Reason.NOT_NOW
    play(simulation, "keep", "lift AA")
    assert refusal(simulation, "place AD") is Reason.NOT_NOW


def test_a_laid_tile_is_still_in_hand_and_placing_the_last_ends_the_game_at_once():
    simulation = stacked("tabu", ["CB CD ED EF FF", "GH HG GG HH JK"], "AB KJ JJ KK LL", colours=12)
    for name in ("CB", "CD", "ED"):
        play(simulation, f"place {name}", "end", "draw", "keep", "end")
    play(simulation, "place EF", "taboo FF", "end", "draw", "keep", "end")
    assert simulation.hand(0) == (tile("FF"),)
    assert refusal(simulation, "place FF") is Reason.TABOO_COLOUR
    play(simulation, "lift FF", "place FF")
    assert simulation.game.result == events.GameOver((0,), (0, 9))


def test_twice_round_the_table_without_a_bag_or_a_placement_is_blocked():
    hands = ["AA BB CC DD BA", "AC CA AD DA BC", "CB BD DB CD DC"]
    simulation = stacked("tabu", hands, "AB", colours=4)
    play(simulation, "taboo AA", "taboo BB", *["pass", "end"] * 5, "pass")
    assert simulation.due == 2
    play(simulation, "end")
    assert simulation.game.result == events.GameOver((0, 1, 2), (5, 5, 5))


def test_a_placement_starts_that_count_again():
    hands = ["AA BB CC DD BA", "AC CA AD DA BC", "CB BD DB CD DC"]
    simulation = stacked("tabu", hands, "AB", colours=4)
    play(simulation, "taboo AA", "taboo BB", *["pass", "end"] * 3)
    play(simulation, "lift BB", "place BB", "taboo CC", "taboo DD", "end", *["pass", "end"] * 5)
    assert simulation.game.result is None
    play(simulation, "pass", "end")
    assert simulation.game.result == events.GameOver((0,), (4, 5, 5))


def test_the_turn_that_draws_the_last_tile_is_not_counted():
    simulation = stacked("tabu", ["AA BB CC DD BA", "AC CA AD DA BC"], "AB", colours=4)
    play(simulation, "taboo AA", "taboo BB", *["draw", "keep", "end"] * 5, *["pass", "end"] * 3)
    assert simulation.game.result is None
    play(simulation, "pass", "end")
    assert simulation.game.result == events.GameOver((1,), (8, 7))
