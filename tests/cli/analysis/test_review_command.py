"""`toprench review`, and the statistics of `matches`."""

import shutil

import pytest

from tests.cli.program import events_in, run_here
from tests.peer.analysis.guessing import only, save
from tests.support import Match
from toprench.protocol import Guess, Move


def solved_quickly(games=1):
    """In each game both seats find eight pieces, and then the starter solves."""
    match = Match("toprench", 0, games=games)
    for _ in range(games):
        for _ in range(2):
            match.until("guess").step(Guess(only(*range(8), order=match.solution())))
        match.until("guess").step(Guess(match.solution()))
    return match.until() if games == 1 else match.until("reveal")


@pytest.fixture(scope="module")
def finished():
    return solved_quickly()


@pytest.fixture(scope="module")
def unfinished():
    match = Match("toprench", 0)
    match.until("guess").step(Guess(only(*range(9), order=match.solution())))
    match.step()
    return match


def reviewed_in(done):
    return [event for event in events_in(done) if event["event"] == "reviewed"]


def test_each_guess_has_its_event(tmp_path, finished):
    save(tmp_path, finished)
    done = run_here(tmp_path, "review", finished.header.match_id.hex()[:6], "--json")
    first = finished.referee.game.first
    events = reviewed_in(done)
    fields = ("number", "seat", "before", "after", "possible")
    assert [tuple(event[name] for name in fields) for event in events] == [
        (0, first, 3_628_800, 2, False),
        (0, 1 - first, 3_628_800, 2, False),
        (0, first, 2, 1, True),
    ]
    assert events[2]["guess"] == list(finished.referee.game.revealed[1 - first].order)
    assert (events[2]["expected"], events[2]["best_expected"]) == (1, 1)
    assert events[0]["best_expected"] < events[0]["expected"] and len(events[0]["best"]) == 10
    assert done.returncode == 0


def test_the_text_has_the_figures_a_chart_and_a_summary(tmp_path, finished):
    out = run_here(tmp_path, "review", save(tmp_path, finished, seat=None)).out
    assert all(part in out for part in ("3,628,800", "100k", "with guess 2", "luck favoured"))
    assert max(map(len, out.splitlines())) < 80


def test_games_count_from_1_on_the_command_line_and_from_0_in_events(tmp_path):
    record = save(tmp_path, solved_quickly(games=2), abandoned=True)
    events = reviewed_in(run_here(tmp_path, "review", record, "--game", 2, "--json"))
    assert [event["number"] for event in events] == [1] * 3


@pytest.mark.parametrize(("number", "complaint"), [(2, "has one game"), (0, "--game")])
def test_a_game_that_the_record_lacks_is_a_usage_error(tmp_path, finished, number, complaint):
    done = run_here(tmp_path, "review", save(tmp_path, finished), "--game", number)
    assert (done.returncode, done.out) == (2, "") and complaint in done.err


def test_an_open_match_against_a_person_is_refused_by_any_name(tmp_path, unfinished):
    home = tmp_path / "home"
    record = save(home, unfinished)
    copy = shutil.copy(record, tmp_path / "copy.toprench")
    for folder, name in ((home, record.name), (home, copy), (tmp_path / "other", record)):
        done = run_here(folder, "review", name, "--json")
        assert (done.returncode, done.out) == (2, "") and "still open" in done.err


def test_any_other_unfinished_record_is_reviewed_as_far_as_it_goes(tmp_path, unfinished):
    done = run_here(tmp_path, "review", save(tmp_path, unfinished, abandoned=True), "--json")
    assert [event["after"] for event in reviewed_in(done)] == [1]
    assert (events_in(done)[-1]["verdict"], done.returncode) == ("unfinished", 4)


def test_what_is_no_record_gets_the_status_that_verify_gives(tmp_path):
    (tmp_path / "junk").write_text("junk")
    for name in (tmp_path / "junk", "no-such-match"):
        assert run_here(tmp_path, "review", name).returncode == 3


def test_a_tonomi_review_needs_ones_own_hand(tmp_path):
    match = Match("limbo", 0, colours=4, games=1)
    while match.until("move").referee.due:
        # Nobody ever lays a limbo, which is plainly worse than laying one.
        match.step(Move("give", match.mover.view().hand[0]))
    record = save(tmp_path, match)
    events = events_in(run_here(tmp_path, "review", record, "--json"))
    assert {(event["event"], event["seat"]) for event in events} == {("questioned", 0)}
    assert events[0]["best"].startswith("lay ")
    assert "holds no hands" in run_here(tmp_path / "other", "review", record).out
    assert "Your hand" in run_here(tmp_path, "replay", record).out
    assert "Your hand" not in run_here(tmp_path / "other", "replay", record).out


def test_matches_gives_results_by_game_and_guesses_to_solve(tmp_path, finished):
    save(tmp_path, finished, finished.referee.game.first)
    save(tmp_path, Match("guerra", 1, colours=3).until(), seat=None)
    events = events_in(run_here(tmp_path, "matches", "--json"))
    (statistics,) = (event for event in events if event["event"] == "statistics")
    counts = {"played": 1, "won": 1, "drawn": 0, "lost": 0, "unfinished": 0}
    assert statistics["games"] == {"toprench": counts}
    assert [solve["guesses"] for solve in statistics["solves"]] == [2]
    assert "1 secret solved, in 2 guesses." in run_here(tmp_path, "matches").out
