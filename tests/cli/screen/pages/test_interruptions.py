"""What lies over a match: the clock stays in sight, and a key does only what was offered."""

import re
from functools import partial

import pytest

from tests.cli.screen.bench import Bench, drawn, new_shell
from tests.cli.screen.table_bench import SIX, TableBench
from toprench.cli.screen.ui import shell as shell_module
from toprench.cli.screen.ui.page import Page
from toprench.cli.screen.ui.widgets import Dialog, LinePrompt
from toprench.peer import updates as u
from toprench.protocol.games.toprench import Secret

ALL_KEYS = ["enter", "escape", "space", "tab", *"abcdefghijklmnopqrstuvwxyz0123456789?!"]


def on_turn(home, used):
    bench = TableBench(home, "penta", SIX[:3], clock=60)
    bench.play_until(lambda: bench.controller.draft)
    bench.tell(u.Waiting([0], waited=used, used=used, running=True))
    return bench


@pytest.mark.parametrize("keys", ["?", "? r", "m", "i", "c", ":", "!", "escape"])
def test_the_turn_and_the_clock_are_on_every_page(tmp_path, keys):
    bench = on_turn(tmp_path, 55)
    warning = bench.text().split("\n")[22].strip()
    text = bench.press(*keys.split())
    assert bench.shell.pages[-1] is not bench.page
    assert re.search(r"0:0\d left +YOUR TURN $", text.split("\n")[0])
    assert text.count(re.split(r"\d", warning)[-1]) == 1


def test_the_clock_goes_on_in_a_window_that_is_too_small(tmp_path):
    assert re.search(r"0:\d\d left +YOUR TURN", on_turn(tmp_path, 20).text(50, 12))


def test_a_page_over_a_running_clock_is_drawn_again(tmp_path):
    bench = on_turn(tmp_path, 20)
    bench.press("?")
    pauses = []
    bench.shell.redraw_soon = pauses.append
    bench.text()
    assert pauses


@pytest.mark.parametrize("grave", [False, True])
@pytest.mark.parametrize(("language", "yes"), [("en", "y"), ("es", "s")])
def test_a_question_takes_only_the_keys_that_it_shows(tmp_path, language, yes, grave):
    shell = new_shell(tmp_path, language=language)
    answers = {}
    for key in ALL_KEYS:
        answer = partial(answers.__setitem__, key)
        dialog = Dialog(shell, "?", partial(answer, True), partial(answer, False), grave=grave)
        shell.pages[:] = [dialog]
        assert re.search(f" {yes} .* n/Esc ", drawn(shell))
        dialog.press(key)
    assert answers == {yes: True, "n": False, "escape": False}


def test_escape_and_then_enter_does_not_leave_a_match(tmp_path):
    bench = Bench(tmp_path, "penta", colours=4)
    bench.press("escape", "enter")
    assert not bench.controller.leaving and not bench.sent
    bench.press("y")
    assert bench.controller.leaving


@pytest.fixture
def typist(tmp_path, monkeypatch):
    """A shell, and a way to press a key at its terminal some seconds after the last."""
    shell = new_shell(tmp_path)
    shell.push(Page(shell))
    now = [1.0]
    monkeypatch.setattr(shell_module, "monotonic", lambda: now[0])

    def press(name, after=0.1):
        now[0] += after
        shell.take_input(partial(shell.press, name))

    return shell, press


def test_a_dialog_that_comes_unasked_is_not_answered_by_a_key_on_its_way(typist):
    shell, press = typist
    shell.push(warning := Dialog(shell, "This key is new."))
    press("enter")
    assert warning in shell.pages
    press("enter", after=1)
    assert warning not in shell.pages


def test_a_dialog_that_was_asked_for_is_answered_at_once(typist):
    shell, press = typist
    shell.take_input(partial(shell.push, Dialog(shell, "Sure?")))
    press("enter")
    assert len(shell.pages) == 1


def test_a_key_for_a_page_that_was_swept_away_does_not_reach_the_next(typist):
    shell, press = typist
    shell.push(Page(shell))
    shell.remove(shell.pages[0], next_match := Page(shell))
    press("q")
    assert shell.pages == [next_match]


def test_a_line_that_is_being_typed_does_not_answer_a_dialog(typist):
    shell, press = typist
    said = []
    shell.push(LinePrompt(shell, "Say:", said.append, 99))
    shell.push(question := Dialog(shell, "Open it again?", lambda: said.append("answered")))
    for name in [*"yes", "enter"]:
        press(name)
    assert said == ["yes"] and shell.pages[-1] is question


def test_a_pasted_row_keeps_its_empty_cells_and_is_not_sent(tmp_path):
    bench = Bench(tmp_path, "toprench")
    bench.press("enter")
    bench.page.paste("\tgold\t\tred\r\n")
    assert bench.page.board.arranger.places == [None, 9, None, 0, *[None] * 6]
    assert [type(choice) for choice in bench.sent] == [Secret]
    bench.press(":")
    bench.shell.pages[-1].paste("\t\tgold\r\n")
    bench.press("enter")
    assert bench.sent[-1].places == (None, None, 9, *[None] * 7)
