"""A Limbo of six on two computers and four phones, with a television, in network namespaces.

It takes some minutes, so only scripts/check-phones runs it.
"""

import os
import shlex
import shutil
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import PHONE
from tests.cli.screen.terminal import Terminal
from tests.cli.web.phones.camera import photograph, scan
from tests.cli.web.table.tapping import NEXT_TAP, button
from tests.peer.net.lan.namespaces import Lan, call
from tests.support import verdict_of

FROZEN_SECONDS = 60
PATIENCE = 600
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}


class Computer:
    """The full screen at 80x24, on a machine of its own. A bot plays the owner's seat."""

    def __init__(self, lan, name, address, stack):
        self.name, self.home = name, lan.folder / name
        self._machine = lan.machine(name, f"{address}/24")
        self._stack = stack

    def start(self, *arguments):
        command = ["ip", "netns", "exec", self._machine.namespace, sys.executable, "-m"]
        enter = f"import os, sys; os.execvp('ip', {command!r} + ['toprench.cli'] + sys.argv[1:])"
        terminal = Terminal(self.home, *arguments, "--lang", "en", program=("-c", enter))
        self.terminal = self._stack.enter_context(terminal)

    def answer(self, question, *keys):
        self.terminal.wait(question)
        # A page that comes unasked takes no key until it can have been read.
        time.sleep(1.2)
        self.terminal.press(*keys)

    def scan_code(self):
        self.terminal.wait("Scan this")
        return scan(photograph(self.terminal.screen))

    def leave_to_bot(self):
        self.answer("Your hand", "f")

    def resume(self):
        self.terminal.process.wait()
        self.start("resume")
        self.leave_to_bot()


class Family:
    def __init__(self, lan, playwright, stack, pictures):
        self.ana = Computer(lan, "Ana", "192.168.7.1", stack)
        self.bo = Computer(lan, "Bo", "192.168.7.2", stack)
        self.phones = {}
        self.errors = []
        self._lan, self._playwright, self._stack = lan, playwright, stack
        self._pictures = pictures
        self._namespaces = {}
        self._taken = 0

    def open_browser(self, name, link, **options):
        """A browser on a machine of its own."""
        machine = self._lan.machine(name, f"192.168.7.{10 + len(self._namespaces)}/24")
        self._namespaces[name] = machine.namespace
        launcher = self._lan.folder / f"{name}.sh"
        command = shlex.join(["ip", "netns", "exec", machine.namespace, shutil.which("chromium")])
        launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        launcher.chmod(0o700)
        flags = ["--disable-gpu", "--no-proxy-server"]
        browser = self._playwright.chromium.launch(executable_path=launcher, args=flags)
        self._stack.callback(browser.close)
        tab = browser.new_context(**{"locale": "en-GB", **options}).new_page()
        tab.set_default_timeout(90_000)
        tab.on("pageerror", lambda error: self.errors.append(error.stack))
        tab.goto(link)
        return tab

    def sit(self, name, link, **options):
        tab = self.phones[name] = self.open_browser(name, link, **PHONE | options)
        tab.get_by_role("textbox", name="Your name").fill(name)
        self.look(f"{name}-arrives", tab)
        button(tab, "Sit down").tap()
        tab.locator(".arrival").wait_for(state="detached")

    def signal_browser(self, name, number):
        for pid in call("ip", "netns", "pids", self._namespaces[name]).split():
            os.kill(int(pid), number)

    def wait(self, until, meanwhile=lambda: None):
        """A terminal that is not read stops its program, so both are read all the while."""
        deadline = time.monotonic() + PATIENCE
        while not until():
            assert time.monotonic() < deadline, (self.ana.terminal.text, self.bo.terminal.text)
            for computer in self.ana, self.bo:
                computer.terminal.read(0.05)
            meanwhile()

    def play(self, until, but=None):
        """Everyone taps in their turn, until the condition holds."""

        def tap():
            for name, tab in self.phones.items():
                if name != but and (target := tab.evaluate(NEXT_TAP)) not in (None, "over"):
                    tab.locator(target).first.tap()

        self.wait(until, tap)

    def look(self, name, seen):
        self._taken += 1
        path = self._pictures / f"{self._taken:02}-{name}"
        if isinstance(seen, Computer):
            path.with_suffix(".txt").write_text(seen.terminal.text, encoding="utf-8")
        else:
            seen.screenshot(path=path.with_suffix(".png"))


@pytest.fixture
def family(tmp_path):
    pictures = Path(os.environ.get("TOPRENCH_PICTURES", tmp_path))
    pictures.mkdir(parents=True, exist_ok=True)
    lan = Lan(tmp_path)
    with ExitStack() as stack:
        stack.callback(lan.close)
        lan.open()
        yield Family(lan, stack.enter_context(sync_playwright()), stack, pictures)


def hand_of(tab):
    return tab.locator(".held").evaluate_all("tiles => tiles.map((tile) => tile.ariaLabel)")


def shows(tab, text):
    return text in tab.locator("body").inner_text()


def test_a_limbo_of_six(family):
    ana, bo = family.ana, family.bo
    ana.start("host", "limbo", "--players", 6, "--games", 2, "--phones", "--name", "Ana")
    anas_link = ana.scan_code()
    family.look("Ana-code", ana)
    ana.answer("Scan this", "escape")
    bo.start("join", ana.terminal.wait(r"join (\d\S+)")[1], "--phones", "--name", "Bo")
    bo.answer("sit down", "enter")
    bos_link = bo.scan_code()

    # A television has no camera: its owner types the address, and then the nine digits.
    address, _, digits = anas_link.partition("#")
    television = family.open_browser("tv", address, **TELEVISION)
    television.get_by_role("textbox").fill(digits)
    family.look("tv-digits", television)
    television.keyboard.press("Enter")
    button(television, "Just watch").click()
    television.locator(".phones-code").wait_for()
    family.look("tv-code", television)
    assert scan(television.screenshot()) == anas_link

    family.sit("Cy", anas_link)
    family.sit("Di", anas_link, color_scheme="dark")
    family.sit("Eva", bos_link, viewport={"width": 360, "height": 640})
    bo.terminal.wait("Eva")
    for name, seen in (
        ("Bo-guests", bo),
        ("tv-lobby", television),
        ("Cy-lobby", family.phones["Cy"]),
    ):
        family.look(name, seen)
    family.sit("Flo", bos_link, viewport={"width": 844, "height": 390})
    for computer in ana, bo:
        computer.leave_to_bot()
    cy, di = family.phones["Cy"], family.phones["Di"]
    family.play(until=lambda: television.locator(".laid > g").count() >= 3)

    # One phone is frozen for a minute.
    family.signal_browser("Cy", signal.SIGSTOP)
    try:
        thaws = time.monotonic() + FROZEN_SECONDS
        family.play(until=lambda: time.monotonic() > thaws, but="Cy")
        family.look("tv-frozen", television)
        family.look("Ana-frozen", ana)
        assert shows(television, "screen off")
    finally:
        family.signal_browser("Cy", signal.SIGCONT)
    television.get_by_text("screen off").wait_for(state="detached")
    cy.locator(".own-turn").wait_for()
    family.look("Cy-thawed", cy)

    # One loses its storage, and scans the code again.
    held = hand_of(di)
    assert held
    di.evaluate("() => localStorage.clear()")
    di.goto("about:blank")
    ana.terminal.press("l")
    di.goto(ana.scan_code())
    button(di, "I had a seat already").tap()
    family.look("Di-picks", di)
    button(di, "Di").tap()
    digits = di.locator(".four-digits").inner_text()
    family.look("Di-digits", di)
    ana.terminal.wait(digits)
    family.look("Ana-digits", ana)
    ana.answer(digits, "y")
    family.wait(lambda: hand_of(di) == held)

    # Each computer is killed, and resumed. Nobody touches a phone or the television.
    for computer, phone in (ana, cy), (bo, family.phones["Eva"]):
        held = hand_of(phone)
        assert held
        computer.terminal.process.kill()
        phone.get_by_text("does not answer").wait_for()
        family.look(f"{computer.name}-killed", phone)
        computer.resume()
        family.wait(lambda tab=phone: not shows(tab, "does not answer"))
        family.wait(lambda tab=phone, held=held: hand_of(tab) == held)
        family.look(f"{computer.name}-resumed", computer)
    family.wait(
        lambda: television.locator(".match").count() and not shows(television, "not answer")
    )
    family.look("tv-resumed", television)

    family.play(
        until=lambda: all(tab.evaluate(NEXT_TAP) == "over" for tab in family.phones.values())
    )
    for name, tab in (*family.phones.items(), ("tv", television)):
        family.wait(lambda tab=tab: shows(tab, "Every move was verified"))
        family.look(f"{name}-end", tab)
    with di.expect_download() as saving:
        button(di, "Save the record").first.tap()
    records = [saving.value.path(), *ana.home.parent.glob("*/**/matches/*.toprench")]
    verdicts = [verdict_of(Path(record).read_bytes()) for record in records]
    endings = {(each.outcome, each.head, len(each.referee.seals)) for each in verdicts}
    assert (len(records), endings) == (7, {("valid", verdicts[0].head, 6)})
    assert not family.errors
