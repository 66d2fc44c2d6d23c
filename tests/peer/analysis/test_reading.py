"""Records read with one's own hand, the moves that are marked, and the reasons given."""

from random import Random

import pytest

from tests.peer.analysis.guessing import save
from tests.support import Match
from toprench.peer.analysis.advice import merits
from toprench.peer.analysis.moves import Played, better_move
from toprench.peer.analysis.reading import read_study
from toprench.peer.analysis.statistics import solves
from toprench.peer.bots import make_bot
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Route
from toprench.protocol import GAMES, Guess, Move, Simulation


class Noted(Match):
    """It notes each choice, with its seat and hand."""

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.chosen = []

    def choice(self, player):
        choice = super().choice(player)
        self.chosen.append((player.seat, player.view().hand, choice))
        return choice


def study_of(record, folder):
    with record.open("rb") as file:
        return read_study(file, Home(folder))


@pytest.mark.parametrize(
    ("game", "options", "seat"),
    [("tabu", {"colours": 4, "games": 2}, 1), ("limbo", {"colours": 5, "games": 1, "seats": 3}, 2)],
)
def test_ones_own_hand_and_moves_are_found_again(tmp_path, game, options, seat):
    match = Noted(game, 3, **options).until()
    study = study_of(save(tmp_path, match, seat), tmp_path)
    found = [(played.view.seat, played.view.hand, played.move) for played in study.played]
    assert found and found == [chosen for chosen in match.chosen if chosen[0] == seat]
    moments = study.replay.moments
    assert all(
        moments[move.moment_in(moments)].view.hand == move.view.hand for move in study.played
    )
    assert moments[-1].view.hand == match.players[seat].view().hand


@pytest.fixture(scope="module")
def penta():
    match = Match("penta", 1, colours=4).until("move")
    match.step()
    return match


@pytest.mark.parametrize("notes", [{"seat": None}, {"seed": bytes(32)}])
def test_a_spectator_or_a_wrong_seed_has_no_hand(tmp_path, penta, notes):
    study = study_of(save(tmp_path, penta, **notes), tmp_path)
    assert study.seat is None and not study.played
    assert study.replay.moments and not any(moment.view.hand for moment in study.replay.moments)


@pytest.mark.parametrize(
    ("notes", "in_play"),
    [
        ({}, True),
        ({"route": Route(level="easy")}, False),
        ({"abandoned": True}, False),
        ({"seat": None}, False),
    ],
)
def test_only_an_open_match_against_a_person_is_in_play(tmp_path, penta, notes, in_play):
    assert study_of(save(tmp_path, penta, **notes), tmp_path).in_play == in_play


def turns(game, level, count, **options):
    """Views and choices of a game between bots."""
    rng = Random(2)
    rules = GAMES[game]
    simulation = Simulation(rules(rules.configure(options), rules.seat_counts[0], 0), rng.shuffle)
    bot = make_bot(level, rng)
    for entry in range(count):
        if simulation.due is not None:
            view = simulation.view(simulation.due)
            played = Played(view, bot(view), entry)
            yield played
            simulation.choose(played.move)


@pytest.mark.parametrize("game", ["solitaire", "penta", "tabu", "limbo"])
def test_the_strong_bots_own_moves_have_reasons_and_are_not_marked(game):
    for played in turns(game, "strong", 8):
        assert merits(played.view, played.move) and better_move(played) is None


def test_passing_over_a_limbo_is_marked():
    last = next(played for played in turns("limbo", "strong", 200) if played.move.put)
    gift = Played(last.view, Move("give", last.view.hand[0]), 0)
    assert better_move(gift).put


def test_keeping_a_tile_that_fits_is_marked():
    drawn = (played for played in turns("tabu", "normal", 99) if played.view.game.has_drawn)
    played = next(played for played in drawn if played.move.put)
    assert better_move(Played(played.view, Move("keep"), 0)).verb == "place"


@pytest.mark.parametrize(
    ("feedback", "solutions", "counted"),
    [("count", [(1, 1), (0, 3)], [3]), ("positions", [(0, 2)], [2])],
)
def test_only_ones_own_solutions_are_counted(tmp_path, feedback, solutions, counted):
    match = Match("toprench", 0, games=2, feedback=feedback)
    # In each game, which seat solves, and with which of its guesses.
    for solver, number in solutions:
        match.until("guess")
        while match.referee.due.kind == "guess":
            seat = match.mover.seat
            solution = match.solution()
            solves_now = (seat, len(match.referee.game.guesses[seat]) + 1) == (solver, number)
            match.step(Guess(solution if solves_now else solution[1:] + solution[:1]))
            match.step()
    record = save(tmp_path, match)
    assert [solve.guesses for solve in solves(Home(tmp_path).matches()[0])] == counted
    record.write_bytes(record.read_bytes()[:-3000] + bytes(3000))
    assert solves(Home(tmp_path).matches()[0]) == []
