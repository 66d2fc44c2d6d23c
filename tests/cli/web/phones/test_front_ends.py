"""The QR code, as a camera reads it from each front end, and the pages around it."""

import re

import pyte
import pytest

from tests.browser import accessibility_faults
from tests.cli.screen.terminal import LOOPBACK, Terminal
from tests.cli.web.phones.camera import photograph, scan
from tests.cli.web.table.tapping import button
from toprench.cli.line import phone_lines

HOST = ("host", "penta", "--colours", 6, "--players", 3, "--name", "Ana", "--lang", "en")
SERVING = (*HOST, *LOOPBACK, "--web-port", 0)
LINK = r"http://127\.0\.0\.1:\d+/#\S+"
LONGEST = "http://[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:65535/#123456789"
THEMES = ("000000", "ffffff"), ("ffffff", "000000"), ("657b83", "002b36")


@pytest.mark.parametrize("is_utf8", [True, False])
def test_line_mode_draws_the_code_black_on_white_in_any_theme(monkeypatch, is_utf8):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr(phone_lines, "colour_depth", lambda: 8)
    monkeypatch.setattr(phone_lines, "locale_is_utf8", lambda: is_utf8)
    screen = pyte.Screen(90, 45)
    pyte.Stream(screen).feed("\r\n".join(phone_lines.qr_lines(LONGEST)))
    assert {scan(photograph(screen, *theme)) for theme in THEMES} == {LONGEST}


@pytest.mark.thorough
def test_a_key_shows_the_code_at_80_by_24_and_the_private_one_only_on_request(tmp_path):
    with Terminal(tmp_path, *SERVING) as terminal:
        terminal.wait("l phones")
        terminal.press("l")
        link = terminal.wait(LINK)[0]
        assert {scan(photograph(terminal.screen, *theme)) for theme in THEMES} == {link}
        terminal.until(lambda: terminal.press("m") or "nobody else" in terminal.text)
        private = re.search(LINK, terminal.text)[0]
        assert scan(photograph(terminal.screen)) == private != link


def test_from_scanning_to_sitting_takes_a_name_and_one_tap(tmp_path, open_tab):
    with Terminal(tmp_path, *SERVING, "--web", "--no-open", size=(200, 50)) as terminal:
        owner = open_tab(terminal.wait(LINK)[0], viewport={"width": 1280, "height": 800})
        button(owner, "Invite phones").tap()
        owner.locator(".phones-code svg").wait_for()
        link = scan(owner.locator(".phones-code").screenshot())

        phone = open_tab(link, color_scheme="dark")
        phone.get_by_text("You trust Ana's computer").wait_for()
        assert not accessibility_faults(phone)
        phone.get_by_role("textbox", name="Your name").fill("<b>Bo")
        button(phone, "Sit down").tap()
        owner.get_by_text("<b>Bo has come on a phone").wait_for()
        phone.reload()
        phone.get_by_text("on Ana's computer").wait_for()

        other = open_tab(link)
        button(other, "I had a seat already").tap()
        button(other, "<b>Bo").tap()
        digits = other.locator(".four-digits").inner_text()
        assert owner.locator(".four-digits").inner_text() == digits
        assert not accessibility_faults(owner) and not accessibility_faults(other)
        button(owner, "Yes, give it the seat").tap()
        phone.get_by_text("moved to another browser").wait_for()

        button(owner, "Move my seat to my phone").tap()
        own = open_tab(scan(owner.locator("dialog .phones-code").screenshot()))
        owner.get_by_text("Your seat is on your phone").wait_for()
        button(own, "Start now").tap()
        for seated in own, other:
            seated.locator(".held").first.wait_for()
        owner.locator(".laid > g").first.wait_for()
        assert not owner.locator(".held").count()


@pytest.mark.parametrize("lost", ["table/main.js", "table/tile-play.js", "table/style.css"])
def test_a_phone_whose_wifi_drops_as_it_fetches_a_file_gets_its_hand_by_itself(
    tmp_path, open_tab, lost
):
    with Terminal(tmp_path, *SERVING, "--players", 2, "--phones", "--plain") as terminal:
        phone = open_tab(terminal.wait(LINK)[0])
        phone.route(f"**/{lost}", lambda request: request.abort(), times=1)
        phone.get_by_role("textbox", name="Your name").fill("Bo")
        with phone.expect_event("load"):
            button(phone, "Sit down").tap()
        phone.locator(".held").first.wait_for()
