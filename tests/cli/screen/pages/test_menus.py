import pytest
import trio

from tests.cli.screen.bench import drawn, new_shell, settle
from tests.cli.screen.table_bench import TableBench
from toprench.cli.client.start import plans
from toprench.cli.screen.pages.menu import joining, setup
from toprench.cli.screen.pages.menu.main_menu import MenuPage
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.settings import Settings
from toprench.peer.addresses import Address
from toprench.peer.net import discovery
from toprench.peer.net.discovery import Advert, Sighting
from toprench.protocol.games.registry import GAMES
from toprench.protocol.wire.code import JoinCode

CODE = JoinCode.from_number(48291305)


@pytest.fixture
def launched(monkeypatch):
    found = []
    for module in (setup, joining):
        monkeypatch.setattr(module, "launch", lambda shell, plan: found.append(plan))
    return found


def menu(home, *keys, **more):
    shell = new_shell(home, **more)
    shell.push(MenuPage(shell))
    press(shell, *keys)
    return shell


def press(shell, *keys):
    for key in keys:
        shell.press(key)


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_page_can_be_drawn_in_ascii_and_left(tmp_path, language):
    shell = menu(tmp_path, theme=Theme(4, False, False), language=language)
    paths = [*"24578epo", *(f"{item}{game}" for item in "36" for game in "1234567")]
    for path in paths:
        for key in path:
            shell.press(key)
            text = drawn(shell)
            assert text.isascii() and "..." not in text
        press(shell, *["escape"] * len(path))
        assert len(shell.pages) == 1


def test_hosting_takes_the_options_and_the_command_lines_route(tmp_path, launched):
    shell = menu(tmp_path)
    vars(shell.env.args).update(bind="127.0.0.1", port=0)
    press(shell, "1", "2", "down", "right", "down", "right", "right", "down", "down", "right")
    assert "hexagon of side 7" in drawn(shell)
    shell.press("enter")
    options = GAMES["penta"].configure({"games": 2, "colours": 11, "open-draws": True})
    assert launched == [plans.OpenTable(GAMES["penta"], options, 0, "127.0.0.1", False, 2)]


def test_too_few_colours_are_not_on_offer(tmp_path):
    shell = menu(tmp_path, "3", "2", "down", "down", "down", *["left"] * 5)
    assert "4 colours" in drawn(shell)
    shell.press("left")
    assert "12 colours" in drawn(shell)


def test_joining_says_what_is_wrong_with_a_code_or_an_address(tmp_path, launched):
    shell = menu(tmp_path, "2", *"123", "enter")
    assert "nine digits" in drawn(shell)
    shell.press("c-u")
    shell.pages[-1].paste(f" {CODE}\n")
    shell.press("enter")
    assert "address is needed" in drawn(shell)
    press(shell, *"127.0.0.1:x", "enter")
    assert not launched
    press(shell, "backspace", "9", "enter")
    assert launched == [plans.Join(CODE, Address("127.0.0.1", 9))]


def test_tables_in_sight_are_listed(tmp_path):
    shell = menu(tmp_path)
    shell.env.args.no_discovery = False
    shell.press("2")
    shell.pages[-1]._tables.seen(Sighting(Advert(b"t", "48", "penta", "Ben\x1b[2J"), ()))
    assert "Ben[2J: Penta, with a code that begins 48" in drawn(shell)


def test_settings_are_saved_and_take_effect_at_once(tmp_path):
    shell = menu(tmp_path, "7", "c-u", *"Íñigo", *["down", "right"] * 3, "enter")
    assert Settings.load(tmp_path) == Settings("Íñigo", "es", "safe", "circle")
    assert "Juegas como Íñigo" in drawn(shell)


def test_a_small_window_takes_no_keys(tmp_path):
    shell = menu(tmp_path)
    for size in ((1, 1), (10, 3), (80, 23), (79, 24)):
        text = drawn(shell, *size)
    shell.press("7")
    assert "too small (79×24)" in text and len(shell.pages) == 1


async def test_the_join_page_looks_for_tables_only_while_it_is_open(
    tmp_path, monkeypatch, autojump_clock
):
    shell, screens = menu(tmp_path), []
    shell.env.args.no_discovery = False
    shell.press("2")

    async def browse(seen, gone):
        seen(Sighting(Advert(b"t", "48", "penta", "Ben"), ()))
        screens.append(drawn(shell))
        gone(b"t")
        screens.append(drawn(shell))
        raise discovery.DiscoveryFailed

    monkeypatch.setattr(discovery, "browse", browse)
    with trio.fail_after(5):
        async with trio.open_nursery() as nursery:
            shell.spawn = nursery.start_soon
            settle(shell)
            await trio.sleep(1)
            assert "Discovery does not work" in drawn(shell)
            shell.press("escape")
    assert "Ben: Penta" in screens[0] and "Still looking" in screens[1]


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_table_with_discovery_shows_the_code_alone_and_then_its_addresses(tmp_path, language):
    plan = plans.OpenTable(GAMES["penta"], GAMES["penta"].configure())
    bench = TableBench(tmp_path, plan=plan, language=language)
    addresses = [Address(host, 7381) for host in ("192.0.2.1", "192.0.2.2", "2001:db8::1")]
    bench.set_status(phase="lobby", code=CODE, addresses=addresses)
    bench.lobby.notices = [("A wrong code.", "bad")]
    text = bench.text()
    assert f"toprench join {CODE}  " in text and "A wrong code." in text
    assert all(str(address) in text for address in addresses)
