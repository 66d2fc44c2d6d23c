"""The Toprench screen as a place to think, and the same aids in line mode."""

import json
import re
from random import Random
from typing import get_args

import pytest
import trio

from tests.cli.client.staged_peer import StagedPeer, environment
from tests.cli.screen.bench import Bench
from tests.messages import messages_in
from tests.peer.analysis.guessing import SECRET, save
from tests.support import Match
from toprench.cli.client.start.plans import Resume
from toprench.cli.line.mode import LineClient
from toprench.cli.locale import LANGUAGES, Words
from toprench.cli.screen.ui.surface import Surface
from toprench.cli.screen.ui.theme import Theme
from toprench.peer.analysis.advice import MeritKind
from toprench.peer.analysis.guesses import Grade
from toprench.peer.bots import make_bot
from toprench.peer.store.notes import Route
from toprench.protocol import Guess, Secret

ALL_WRONG = SECRET[1:] + SECRET[:1]
GOLD_FOUND = (*SECRET[:8], 0, 8)


class Known(Match):
    """The opponent hides `SECRET`."""

    def choice(self, player):
        return Secret(SECRET) if player.wants == "secret" else super().choice(player)


@pytest.fixture(autouse=True)
def known_secret(monkeypatch):
    monkeypatch.setattr("tests.cli.client.staged_peer.Match", Known)


@pytest.fixture
def practice(monkeypatch):
    monkeypatch.setattr(StagedPeer, "is_practice", property(lambda _: True, lambda *_: None), False)


def guessing(home, *guesses, own="0123456789", **options):
    """The opponent only ever tries red on place 1."""
    bench = Bench(home, "toprench", **options)
    bench.press(*own, "enter")
    for guess in guesses:
        bench.page.board.arranger.take(guess)
        bench.press("enter")
    return bench


def row_of(bench, colour):
    return re.search(rf"\d {colour} ((?:[·✓✗●-][ ◀]){{10}})", bench.text())[1][::2]


def style_at(bench, row, text):
    s = bench.shell.draw(80, 24)
    y = max(y for y, line in enumerate(s.lines()) if line.startswith(f"{row:3}"))
    return next(style for style, run in s.fragments(y) if text in run)


def test_twelve_guesses_and_the_notebook_fit_the_smallest_screen(tmp_path):
    rng = Random(0)
    bench = guessing(tmp_path, *(rng.sample(range(10), 10) for _ in range(13)))
    own = bench.text().split("Your guesses")[1]
    assert re.findall(r"(?m)^ +(\d+) [a-z]{3}", own) == [str(n) for n in range(2, 14)]
    assert len(row_of(bench, "gld")) == 10
    assert "hits" not in bench.text() and "orders left" not in bench.text()


def test_marks_are_made_by_key_and_by_click_and_survive_a_resume(tmp_path):
    bench = guessing(tmp_path)
    bench.press("n", "3", "s", "right", "4", "x", "right", "space", "space", "space", "n")
    lines = bench.text().split("\n")
    y = next(y for y, line in enumerate(lines) if "4 blu" in line)
    bench.click(lines[y].index("4 blu") + 6 + 2 * 9, y)
    for each in (bench, guessing(tmp_path)):
        assert (row_of(each, "grn"), row_of(each, "blu")) == ("✓---------", "-✗·······✗")


def test_past_guesses_dim_what_is_ruled_out_and_pick_out_what_agrees(tmp_path):
    bench = guessing(tmp_path, ALL_WRONG, (3, 2, 1, 5, 6, 9, 4, 8, 7, 0))
    bench.press("e", "3")
    assert Theme().style("spent") in style_at(bench, 2, "yel")
    assert "underline" in style_at(bench, 2, "grn") and "underline" not in style_at(bench, 2, "ora")
    bench.press("left", "1", "left", "s")
    assert "already ruled out orange on place 1" in bench.text()


def test_found_gold_keeps_its_place(tmp_path):
    bench = guessing(tmp_path, GOLD_FOUND, ALL_WRONG)
    for key in "rere":
        bench.press(key)
        assert bench.page.board.arranger.places[6] == 9
    assert bench.page.board.arranger.places.count(None) == 9


def test_a_guess_that_was_already_made_is_sent_only_if_meant(tmp_path):
    bench = guessing(tmp_path, GOLD_FOUND)
    bench.press("enter")
    assert "your guess 1 again" in bench.text()
    bench.press("enter")
    assert bench.sent.count(Guess(GOLD_FOUND)) == 1
    bench.press("enter", "y")
    assert bench.sent.count(Guess(GOLD_FOUND)) == 2


def test_lost_gold_is_told_at_once_and_stays_in_sight(tmp_path):
    bench = guessing(tmp_path, own="9876543210")
    bench.page.board.arranger.take(ALL_WRONG)
    bench.shell.press("enter")
    bench.match.step()
    bench.match.until("guess").step(Guess((9, *[None] * 9)))
    bench.peer.run()
    assert "Ben has gold first. A draw is now your best result" in bench.text()
    bench.press("left")
    assert "has gold first" not in bench.text() and "Gold is lost" in bench.text()


def test_practice_counts_warns_and_says_why(tmp_path, practice):
    bench = guessing(tmp_path, ALL_WRONG)
    assert "1,334,961 orders left" in bench.text() and "contradicts" not in bench.text()
    bench.press("space", "right", "space")
    assert "contradicts answer 1" in bench.text()
    bench.peer.hinted = Guess(SECRET)
    bench.shell.spawn = trio.run
    bench.press("h")
    assert re.search(r"fits every answer(.|\n)*leave about [\d,]+ of 1,334,961", bench.text())


def test_a_tonomi_hint_is_on_the_board_with_its_reason(tmp_path, practice):
    bench = Bench(tmp_path, "solitaire", colours=4)
    bench.press("enter")
    move = bench.peer.hinted = make_bot("strong", Random(0))(bench.state.view)
    bench.shell.spawn = trio.run
    bench.press("h")
    assert bench.page.board.picker.way == move
    assert re.search(r"Hint: \w\w where it is framed\. Then \d+ of the \d+ tiles", bench.text())


def test_only_a_first_practice_teaches_and_no_lesson_comes_twice(tmp_path, practice):
    bench = Bench(tmp_path, "toprench")
    taught = []
    for _ in range(4):
        taught.append(bench.controller.aids.tutor.lesson)
        assert taught[-1][:70] in bench.text()
        bench.press("r", "enter")
    assert all(taught) and len(set(taught)) == 4
    save(tmp_path, Match("toprench", 1).until(), route=Route(level="easy"))
    assert not Bench(tmp_path, "toprench").controller.aids.tutor.lesson
    assert Bench(tmp_path, "guerra", colours=3).controller.aids.tutor.lesson


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_are_all_there_and_fit_their_rows(language):
    s = Surface(78, 2, Theme(), Words(language))
    assert all(len(s.wrap(s.words(f"lessons.{name}"), 78)) <= 2 for name in messages_in("lessons"))
    assert len(s.words("notebook.ask.mark")) <= 78
    assert all(f"merit.{kind}" in messages_in("notebook") for kind in get_args(MeritKind))
    assert all(f"grade.{grade}" in messages_in("review") for grade in get_args(Grade))


async def typed(home, capsys, *lines, **options):
    """What line mode prints until a secret is hidden, and then for each of these lines."""
    peer = StagedPeer("toprench")
    client = LineClient(environment(home, delay=0, **options), Resume(), peer.open)
    peer.begin()
    answers = []
    for line in ("random", *lines):
        await client.take(line)
        peer.run()
        answers.append(capsys.readouterr().out)
    return answers


async def test_line_mode_has_the_notebook_in_words(tmp_path, capsys):
    lines = ("gold", "seguro 2 naranja", "out 3 red, blue", "unmark 3 blue", "notebook")
    refused = ("sure 11 red", "sure 1 red blue", "sure 1 gold", "out 3", "review")
    _, *answers = await typed(tmp_path, capsys, *lines, *refused, json=True)
    events = [json.loads(answer.splitlines()[0]) for answer in answers]
    assert [event["event"] for event in events[1:]] == ["notebook"] * 4 + ["refused"] * 5
    assert (events[4]["sure"], events[4]["own"]) == ([[1, 1]], [[1, 1], [2, 0]])
    assert [0, 9] in events[4]["out"] and events[4]["left"] is None
    assert re.search(r"gold +x +- +\. ", events[4]["message"]) and "is over" in answers[-1]


async def test_line_mode_counts_and_warns_in_practice(tmp_path, capsys, practice):
    _, first, again = await typed(tmp_path, capsys, "gold", "gold red")
    assert "3,265,920 orders left" in first and "contradicts" not in first
    assert "contradicts answer 1" in again


async def test_damaged_marks_are_told_of_and_the_match_goes_on(tmp_path, capsys):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "match.marks").write_text("{")
    hidden, guessed = await typed(tmp_path, capsys, "gold", json=True)
    assert "marks were damaged" in hidden and '"guessed"' in guessed
