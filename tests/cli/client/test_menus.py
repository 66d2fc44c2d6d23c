"""Resigning, resuming elsewhere and hosting from the terminal menus, and a page's own wording."""

import re

import pytest

from tests.cli.client.test_saving import pressed
from tests.cli.program import LOCAL, run_here
from tests.cli.web.start.homes import played_home
from tests.messages import entries, fields, forms
from toprench.cli import front_ends
from toprench.cli.client.past.history import past_matches
from toprench.cli.client.past.resigning import can_be_resigned, delivery_text, resign_saved
from toprench.cli.commands import host
from toprench.cli.environment import Environment
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.locale import LANGUAGES, PageWords, Words
from toprench.cli.screen.pages.menu import matches_page
from toprench.peer.addresses import Address
from toprench.peer.store import Home, abandon


def by_id(home):
    return {past.saved.id: past for past in past_matches(Home(home).matches()[0])}


@pytest.fixture
def launched(monkeypatch):
    plans = []
    monkeypatch.setattr(matches_page, "launch", lambda shell, plan: plans.append(plan))
    return plans


@pytest.fixture
def hosted(monkeypatch, tmp_path):
    """Runs the numbered menu on these lines. Gives its plan, and the lines that were not read."""

    def hosted(*lines, at_terminal=True):
        plans, rest = [], iter(lines)
        for module in (front_ends, host):
            monkeypatch.setattr(module, "carry_out", lambda env, plan: plans.append(plan) or 0)
        monkeypatch.setattr(Environment, "interactive", at_terminal)
        monkeypatch.setattr(KEYBOARD, "read_line", lambda: next(rest, None))
        hosted.said = run_here(tmp_path, "--plain", *LOCAL)
        return plans[0] if plans else None, list(rest)

    return hosted


def test_resigning_is_not_offered_for_what_was_watched_continued_or_practised(tmp_path):
    offered = {name for name, past in by_id(played_home(tmp_path)).items() if can_be_resigned(past)}
    assert offered == {"2e578aac", "d5c07224"}


def test_a_closed_match_is_resigned_and_its_record_is_to_be_handed_in(tmp_path):
    home = played_home(tmp_path, "Cris")
    abandon(Home(home), "372d151f")
    past = by_id(home)["372d151f"]
    assert can_be_resigned(past)
    resigned = resign_saved(home, past)
    assert resigned.result == "lost" and not can_be_resigned(resigned)
    assert "save the record" in delivery_text(resigned, Words("en"))


def test_the_full_screen_asks_before_resigning_and_then_offers_to_resume(tmp_path, launched):
    home = played_home(tmp_path, "Cris")
    pressed(home, "4", "!", "n")
    assert all(map(can_be_resigned, by_id(home).values()))
    pressed(home, "4", "!", "y", "y")
    (lost,) = (past for past in by_id(home).values() if past.result == "lost")
    assert [plan.name for plan in launched] == [lost.saved.record.name]


def test_the_full_screen_resumes_at_another_address(tmp_path, launched):
    home = played_home(tmp_path, "Cris")
    pressed(home, "4", "m", "enter", *"127.0.0.1:9", "enter")
    assert [plan.address for plan in launched] == [Address("127.0.0.1", 9)]


def test_line_mode_hosts_from_the_form_and_enter_takes_the_last_choices(hosted):
    plan, _ = hosted("host", "penta", "1", "4 players", "2", "2", "")
    assert (plan.game.name, plan.players, plan.bots) == ("penta", 4, 1)
    assert (plan.port, plan.bind, plan.discovery) == (0, "127.0.0.1", False)
    assert hosted("host", "", "") == (plan, [])
    piped, unread = hosted("1", "penta", "auto", at_terminal=False)
    assert (piped.players, piped.bots, unread) == (2, 0, ["auto"])


def test_line_mode_opens_no_table_that_cannot_be_played(hosted):
    lines = ("host", "penta", "1", "6 players", "colours: 9 colours", "1", "")
    assert hosted(*lines) == (None, [])
    assert "make too few" in hosted.said.out


def test_a_damaged_file_of_choices_is_named_and_replaced(hosted, tmp_path):
    (tmp_path / "hosting.json").write_text('{"format": 1,}')
    assert hosted("host", "penta", "")[0] and "hosting.json" in hosted.said.err
    assert hosted("host", "", "")[0] and hosted.said.err == ""


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_page_suggests_no_command_for_what_it_can_do(language):
    command = re.compile(r"toprench (join|watch|resume|resign|matches|replay|abandon|export)")
    words, suggesting = PageWords(language), []
    for entry in entries():
        if entry.context.startswith(("errors.", "machine.", "rules.", "start.", "touch.")):
            names = fields(*forms(entry.id)) - {"kept_options"}
            text = words(entry.context, **dict.fromkeys(names, 1))
            suggesting += [entry.context] if command.search(text) else []
    assert suggesting == []
