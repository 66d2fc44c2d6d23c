"""The review on the full screen: its own page, its part in a replay, statistics and the rules."""

import re

import pytest
import trio

from tests.cli.screen.bench import drawn, new_shell, settle
from tests.peer.analysis.guessing import only, save
from tests.support import Match
from toprench.cli.client.play.rulebook import Illustration, rules_parts
from toprench.cli.screen.pages.choose.rules_page import show_rules
from toprench.cli.screen.pages.menu.statistics_page import show_statistics
from toprench.cli.screen.pages.review.opening import open_replay, open_review
from toprench.cli.screen.ui.theme import Theme
from toprench.peer.store.home import Home
from toprench.protocol import GAMES, Guess, Move


@pytest.fixture(scope="module")
def toprench():
    match = Match("toprench", 0)
    for _ in range(2):
        match.until("guess").step(Guess(only(*range(8), order=match.solution())))
    match.until("guess").step(Guess(match.solution()))
    return match.until()


def after(shell, *keys):
    """The screen, once all that these keys began has been worked out."""
    for key in keys:
        shell.press(key)
    while (text := drawn(shell)) and shell._after_drawing:
        settle(shell)
    return text


def opened(opener, home, record, **options):
    shell = new_shell(home, **options)
    shell.spawn = trio.run
    opener(shell, record)
    return shell


@pytest.mark.parametrize("theme", [Theme(), Theme(depth=1, utf8=False, symbols=False)])
def test_the_review_page_has_a_summary_and_each_players_guesses(tmp_path, toprench, theme):
    shell = opened(open_review, tmp_path, save(tmp_path, toprench), theme=theme)
    text = after(shell)
    assert "100k" in text and "got all ten with guess 2" in text and "luck favoured" in text
    text = after(shell, *["right"] * (1 + toprench.referee.game.first), "down")
    assert "It left 1 of 2 orders" in text and text.isascii() != theme.utf8


def test_a_replay_reviews_each_guess_and_leads_to_the_page(tmp_path, toprench):
    shell = opened(open_replay, tmp_path, save(tmp_path, toprench, seat=None))
    after(shell)
    assert re.search(r"before +3,628,800", after(shell, "right"))
    assert "Summary" in after(shell, "r")


def test_an_open_match_against_a_person_gets_no_review_in_its_replay(tmp_path):
    match = Match("toprench", 0).until("answer")
    match.step()
    record = save(tmp_path, match)
    shell = opened(open_replay, tmp_path, record)
    after(shell)
    assert "before" not in after(shell, "right") and "still open" in after(shell, "r")
    assert "still open" in after(opened(open_review, tmp_path, record))


def test_a_tonomi_review_opens_at_a_marked_move_with_the_hand_and_the_bots_move(tmp_path):
    match = Match("limbo", 0, colours=5, games=1, seats=3)
    while match.until("move").referee.due:
        match.step(Move("give", match.mover.view().hand[0]))
    shell = opened(open_review, tmp_path, save(tmp_path, match, 1))
    first = after(shell)
    assert re.search(r"Ben went on to give \w\w\. The strong bot would lay", first)
    assert "Your hand" in first and "New limbo" in first
    assert "went on to" not in after(shell, "right")
    assert after(shell, "p").split("\n")[:3] == first.split("\n")[:3]


def test_statistics_have_a_row_for_each_game_and_a_bar_for_each_solution(tmp_path, toprench):
    save(tmp_path, toprench, toprench.referee.game.first)
    shell = new_shell(tmp_path)
    show_statistics(shell, Home(tmp_path).matches()[0])
    assert re.search(r"(?s)Toprench +1 +1 +0 +0 +0 .*██.*in 2 guesses", drawn(shell))


@pytest.mark.parametrize("game", [name for name in GAMES if name != "toprench"])
def test_the_rules_show_every_figure_whole_and_as_in_play(tmp_path, game):
    shell = new_shell(tmp_path, language="es")
    show_rules(shell, game)
    text = drawn(shell, 80, 200)
    figures = [
        part for part in rules_parts(game, shell.env.words, 76) if isinstance(part, Illustration)
    ]
    assert "▟" in text and "+---" not in text
    assert all(word in text for f in figures for word in " ".join(f.by_caption).split())
