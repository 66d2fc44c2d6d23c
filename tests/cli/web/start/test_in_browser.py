"""The start page in Chromium: every view, and an evening with the real program."""

import pytest

from tests.browser import accessibility_faults
from tests.cli.program import LOCAL, Program, run_here
from tests.cli.web.server.serving import serving_in_background
from tests.cli.web.start.homes import played_home, start_page
from tests.cli.web.start.tour import LONG_NAME, tour, two_tables_in_sight
from toprench.cli.locale import Words
from toprench.cli.settings import Settings
from toprench.peer.net import discovery

WEB = ("web", "--no-open", "--web-port", 0, "--delay", 0, *LOCAL)


def tap(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def leave(tab):
    """The table may ask whether that is meant."""
    tap(tab, "Leave the table")
    question = tab.get_by_role("dialog", name="Leave the table")
    question.or_(tab.locator(".at-home")).wait_for()
    if question.count():
        question.get_by_role("button", name="Leave the table").click()


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("es", "dark")])
def test_every_view_fits_a_phone_and_passes_axe(tmp_path, open_tab, monkeypatch, language, scheme):
    monkeypatch.setattr(discovery, "browse", two_tables_in_sight)
    home = played_home(tmp_path)
    quick = ("--feedback", "positions", "--bot", "normal", "--no-discovery")
    assert run_here(home, "play", "toprench", "--name", LONG_NAME, *quick).returncode == 0
    basic = ("play", "basic", "--colours", 4, "--bot", "easy", "--no-discovery")
    assert run_here(home, *basic).returncode == 0
    with serving_in_background(home) as served:
        page = served.call(lambda: start_page(home, served.nursery, name=None, no_discovery=False))
        url = served.call(served.server.admit_owner, page)
        tab = open_tab(url, locale=language, color_scheme=scheme, reduced_motion="reduce")
        faults = {}
        for view in tour(tab, Words(language)):
            faults[view] = accessibility_faults(tab)
            assert tab.evaluate("() => document.documentElement.scrollWidth") <= 360, view
            assert tab.locator("img").count() == 0
        assert [(view, found) for view, found in faults.items() if found] == []
        assert len(faults) == 17


def test_a_replay_is_stepped_its_picture_saved_and_the_browser_goes_back(tmp_path, open_tab):
    home = played_home(tmp_path)
    with serving_in_background(home) as served:
        page = served.call(start_page, home, served.nursery)
        tab = open_tab(served.call(served.server.admit_owner, page))
        tap(tab, "Past matches")
        tab.locator(".item", has_text="Penta").click()
        tap(tab, "Step back")
        tab.keyboard.press("Home")
        tab.wait_for_selector("[aria-valuetext^='1 /']")
        with tab.expect_download() as saved:
            tap(tab, "Save the picture")
        assert saved.value.suggested_filename == "penta-dc6a0e0d.png"
        for view in (".at-matches", ".at-home"):
            tab.go_back()
            tab.wait_for_selector(view)


def test_a_match_is_resigned_and_the_program_ended_each_after_a_question(tmp_path, open_tab):
    with Program(played_home(tmp_path, "Cris"), *WEB) as program:
        tab = open_tab(program.until("page")["url"])
        tap(tab, "Past matches")
        tab.locator(".item", has_text="Bot 1").click()
        tap(tab, "Resign")
        tab.locator("dialog[open]").get_by_role("button", name="Resign").click()
        tab.get_by_text("the others do not know yet").wait_for()
        tab.get_by_text("Has the host moved?").click()
        tab.get_by_label("Address").fill("no address!")
        tap(tab, "Resume at this address")
        tab.wait_for_selector("[aria-invalid]")
        assert accessibility_faults(tab) == {}
        for view in (".at-matches", ".at-home"):
            tap(tab, "Back")
            tab.wait_for_selector(view)
        tap(tab, "Quit Toprench")
        tab.locator("dialog[open]").get_by_role("button", name="Quit Toprench").click()
        tab.get_by_text("Toprench has ended").wait_for()
        assert program.status() == 0


def test_a_newcomer_plays_in_three_taps_and_never_needs_the_terminal(tmp_path, open_tab):
    with Program(tmp_path, *WEB) as program:
        tab = open_tab(program.until("page")["url"])
        tab.get_by_role("textbox", name="Your name").wait_for()
        tab.keyboard.type("Eva")
        for name in ("Practise against a bot", "Penta", "Start"):
            tap(tab, name)
        assert program.until("connected")["seats"][0]["name"] == "Eva"
        assert Settings.load(tmp_path).name == "Eva"
        tab.get_by_role("button", name="Confirm").wait_for()
        tap(tab, "Menu")
        leave(tab)
        tab.get_by_text("One match is waiting for you.").wait_for()
        for name in ("Resume a match", "Resume"):
            tap(tab, name)
        assert program.until("connected")["seats"][0]["name"] == "Eva"
        tap(tab, "Menu")
        leave(tab)
        for name in ("Host a table", "Guerra", "Open the table"):
            tap(tab, name)
        tab.get_by_text(program.until("listening")["code"]).first.wait_for()


def test_a_wrong_code_is_told_on_the_page_and_can_be_put_right(tmp_path, open_tab):
    hosting = ("host", "guerra", "--colours", 3, "--bot", "easy", *LOCAL)
    with Program(tmp_path / "a", *hosting) as host, Program(tmp_path / "b", *WEB) as guest:
        code, _, address = host.table()
        tab = open_tab(guest.until("page")["url"])
        tap(tab, "Join a table")
        tab.get_by_label("Code").fill("482-913-057")
        tab.get_by_label("Address").fill(address)
        tap(tab, "Join")
        tab.get_by_role("textbox", name="Your name").fill("Eva")
        assert accessibility_faults(tab) == {}
        tap(tab, "Continue")
        tab.get_by_text("Wrong code").wait_for()
        tap(tab, "Continue")
        tap(tab, "Join a table")
        tab.get_by_label("Code").fill(code)
        tap(tab, "Join")
        tap(tab, "Sit down")
        assert host.until("connected")["seats"][1]["name"] == "Eva"
