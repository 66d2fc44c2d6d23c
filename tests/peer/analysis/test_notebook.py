"""What the notebook fills in, what it leaves to the player, and its file of marks."""

import shutil
from random import Random

import pytest

from tests.peer.analysis.guessing import SECRET, answers_to, only, scattered
from tests.support import ROOT
from toprench.peer import Notebook
from toprench.peer.analysis.marks import MarksFile

ALL_WRONG = SECRET[1:] + SECRET[:1]
# The first piece is right, and gold is missed.
ONE_RIGHT = (SECRET[0], *SECRET[2:], SECRET[1])


def sample(version):
    return ROOT / f"tests/samples/marks-{version}/sample.marks"


def having(notebook, mark, basis="answer"):
    return {piece for piece, note in notebook.notes.items() if note == (mark, basis)}


def rivals(place, colour):
    return {(p, c) for p in range(10) for c in range(10) if (p == place) != (c == colour)}


def test_an_answer_of_0_rules_out_its_pieces_and_no_others():
    notebook = Notebook(answers_to(ALL_WRONG))
    assert having(notebook, "out") == set(enumerate(ALL_WRONG)) == set(notebook.notes)


def test_gold_missed_is_ruled_out_and_gold_found_rules_out_its_rivals():
    assert set(Notebook(answers_to(ONE_RIGHT)).notes) == {(5, 9)}
    notebook = Notebook(answers_to((*SECRET[:8], 0, 8)))
    assert having(notebook, "sure") == {(6, 9)} and having(notebook, "out") == rivals(6, 9)
    assert notebook.sure() == list(only(6))


def test_a_sure_piece_accounts_for_its_guess():
    notebook = Notebook(answers_to(ONE_RIGHT)).marked((0, 3), "sure")
    rest = set(enumerate(ONE_RIGHT)) - {(0, 3), (5, 9)}
    assert having(notebook, "out", "follows") == rivals(0, 3) | rest
    assert notebook.marked((0, 3), None).notes == Notebook(answers_to(ONE_RIGHT)).notes


def test_the_last_open_place_of_a_colour_is_left_to_the_player():
    tries = [tuple(9 if p == place else None for p in range(10)) for place in range(10)]
    notebook = Notebook(answers_to(*tries[:6], *tries[7:]))
    assert len(having(notebook, "out")) == 9 and notebook.mark_of((6, 9)) is None


@pytest.mark.parametrize("feedback", ["count", "positions"])
def test_nothing_that_it_fills_in_is_false(feedback):
    rng = Random(0)
    for _ in range(100):
        guesses = [scattered(rng, rng.randint(1, 10)) for _ in range(8)]
        marks = {(place, SECRET[place]): "sure" for place in rng.sample(range(10), 2)}
        notebook = Notebook(answers_to(*guesses, feedback=feedback), marks)
        for (place, colour), note in notebook.notes.items():
            assert (note.mark == "sure") == (SECRET[place] == colour)


def test_an_answer_overrules_a_mark_and_a_sure_mark_its_rivals():
    notebook = Notebook(answers_to(only(6)), {(0, 9): "sure", (6, 9): "out"})
    assert notebook.notes == Notebook(answers_to(only(6))).notes
    assert Notebook([]).marked((0, 4), "sure").marked((1, 4), "sure").marks == {(1, 4): "sure"}


@pytest.mark.parametrize("version", [1, 2])
def test_marks_of_each_format_open_whole_and_are_written_in_the_latest(tmp_path, version):
    file = MarksFile(shutil.copy(sample(version), tmp_path / "a.marks"))
    assert file.marks(1) == {(2, 0): "sure", (0, 4): "out", (9, 9): "out"}
    assert file.marks(0) == file.marks(2) == {} and file.take_trouble() is None
    MarksFile(tmp_path / "b.marks").keep(1, file.marks(1))
    assert (tmp_path / "b.marks").read_bytes() == sample(2).read_bytes()


def test_any_changed_digit_is_noticed(tmp_path):
    whole = sample(2).read_text()
    for at in (at for at, character in enumerate(whole) if character.isdigit()):
        path = tmp_path / f"{at}.marks"
        path.write_text(f"{whole[:at]}{(int(whole[at]) + 1) % 10}{whole[at + 1 :]}")
        file = MarksFile(path)
        assert file.take_trouble() and file.marks(1) == {}, at


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"\xff\x00",
        b"[" * 60_000,
        b'{"format": 1, "game": 0}',
        b'{"format": 1, "game": "0", "sure": [], "out": []}',
        b'{"format": 1, "game": 0, "sure": [[10, 0]], "out": []}',
        b'{"format": 1, "game": 0, "sure": [[0, 1], [0, 2]], "out": []}',
        b'{"format": 1, "game": 0, "sure": [], "out": [[1, true], 3]}',
    ],
    ids=range(8),
)
def test_a_damaged_file_is_set_aside_whole_and_told_of(tmp_path, damage):
    path = tmp_path / "a.marks"
    asides = set()
    for content in (damage, damage + b" "):
        path.write_bytes(content)
        file = MarksFile(path)
        kind, aside = file.take_trouble()
        file.keep(0, {(1, 1): "out"})
        assert kind == "set-aside" and aside.read_bytes() == content
        assert MarksFile(path).marks(0) == {(1, 1): "out"} and file.take_trouble() is None
        asides.add(aside)
    assert len(asides) == 2


def test_a_later_format_is_left_as_it_is(tmp_path):
    path = tmp_path / "a.marks"
    path.write_text('{"format": 99}')
    file = MarksFile(path)
    file.keep(0, {(1, 1): "out"})
    assert file.take_trouble() == ("left", path) and file.marks(0) == {(1, 1): "out"}
    assert path.read_text() == '{"format": 99}'


def test_marks_that_cannot_be_saved_still_serve_and_that_is_told_once(tmp_path):
    (tmp_path / "private").touch()
    file = MarksFile(tmp_path / "private" / "a.marks")
    troubles = []
    for colour in (1, 2):
        file.keep(0, {(1, colour): "out"})
        troubles.append(file.take_trouble())
    assert [trouble and trouble.kind for trouble in troubles] == ["unsaved", None]
    assert file.marks(0) == {(1, 2): "out"}
