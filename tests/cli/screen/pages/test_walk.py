"""Every page behind the menu, visited in order and at random."""

import random
import sys

import pytest
import trio

from tests.cli.screen.bench import drawn, new_shell, settle
from tests.support import Match
from toprench.cli.client.start import plans
from toprench.cli.locale import LANGUAGES, Words, game_title
from toprench.cli.screen.pages.menu import joining, matches_page, setup
from toprench.cli.screen.pages.menu.main_menu import MenuPage
from toprench.cli.screen.ui.forms import ChoiceRow
from toprench.cli.screen.ui.theme import Theme
from toprench.cli.settings import Settings
from toprench.peer.store.home import Home
from toprench.peer.store.notes import Notes, Route
from toprench.protocol.games.registry import GAMES

ORDER = ("toprench", "penta", "tabu", "limbo", "guerra", "basic", "solitaire")
KEYS = (
    "enter enter enter escape escape left right up down home end pageup pagedown space tab s-tab "
    "backspace delete c-w wheel-up wheel-down 1 2 3 4 5 6 7 8 ? r c v m z b y n ñ 李"
)


@pytest.fixture
def launched(monkeypatch):
    found = []
    for module in (setup, joining, matches_page):
        monkeypatch.setattr(module, "launch", lambda shell, plan: found.append(plan))
    return found


def menu(home, language="en"):
    shell = new_shell(home, language=language)
    shell.spawn = trio.run
    shell.push(MenuPage(shell))
    return shell


def press(shell, *keys):
    """Gives the screen after the last key, having drawn it after each."""
    for key in keys:
        shell.press(key)
        settle(shell)
        text = drawn(shell)
    return text


def save(home, name, record, **notes):
    path, private = Home(home).paths(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(record)
    Notes(0, bytes(32), bytes(32), **notes).write(private)


def unfinished(game="penta", **options):
    match = Match(game, **options)
    for _ in range(12):
        match.step()
    return match.record()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("item", "13")
def test_every_game_has_its_card_and_options_and_can_be_started(tmp_path, launched, item, language):
    shell, words = menu(tmp_path, language), Words(language)
    games = ORDER[:-1] if item == "1" else ORDER
    press(shell, item)
    for name in games:
        assert words(f"screen.about.{name}")[:30] in drawn(shell)
        press(shell, "enter")
        form = shell.pages[-1]
        # Rows come and go with the number of players.
        for at in range(20):
            if at == len(form.rows):
                break
            row = form.rows[at]
            assert row.about[:30] in drawn(shell)
            for _ in range(min(len(row.texts), 2)):
                assert row.texts[row.value] in drawn(shell)
                shell.press("left")
            shell.press("down")
        press(shell, "enter", "escape", "down")
    assert [plan.game.name for plan in launched] == list(games)
    assert {type(plan) for plan in launched} == {plans.OpenTable if item == "1" else plans.Practise}
    assert set(ORDER) == set(GAMES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_of_every_game_can_be_read_to_the_end(tmp_path, language):
    shell = menu(tmp_path, language)
    press(shell, "?")
    for name in ORDER:
        first = press(shell, "enter")
        assert game_title(name, Words(language)) in first.split("\n")[0]
        last = press(shell, "end")
        assert last != first and press(shell, "space") == last and press(shell, "home") == first
        press(shell, "q", "down")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_value_of_every_setting_is_shown_and_saved(tmp_path, language):
    shell = menu(tmp_path, language)
    for at, field in enumerate(("language", "palette", "shape"), 1):
        press(shell, "7")
        values, saved = set(shell.pages[-1].rows[at].texts), set()
        for _ in values:
            text, row = press(shell, *["down"] * at, "right"), shell.pages[-1].rows[at]
            assert isinstance(row, ChoiceRow) and row.texts[row.value] in text
            press(shell, "enter", "7")
            saved.add(getattr(Settings.load(tmp_path), field))
        press(shell, "escape")
        assert saved == values


def test_settings_that_cannot_be_saved_stay_on_the_page(tmp_path):
    shell = menu(tmp_path)
    (tmp_path / "settings.json").mkdir()
    assert "Cannot write" in press(shell, "7", "enter") and len(shell.pages) == 2


def test_a_palette_that_cannot_be_used_is_reported_once(tmp_path):
    Settings(palette=str(tmp_path / "gone.jpg")).save(tmp_path)
    shell = menu(tmp_path)
    drawn(shell)
    settle(shell)
    assert "Your palette cannot be used" in drawn(shell) and "no photograph" in drawn(shell)
    press(shell, "enter")
    shell.palette(12)
    assert "Your palette" not in press(shell, "down")


def test_home_end_and_the_page_keys_move_in_a_list(tmp_path):
    shell = menu(tmp_path)
    for keys, title in (
        (("end", "pagedown"), "The oracle draws three tiles."),
        (("home", "pageup"), "Host a table"),
    ):
        for key in keys:
            press(shell, "3", "escape")
            assert press(shell, key, "enter").split("\n")[0].strip() == title
            press(shell, "escape")


def test_a_long_list_of_matches_scrolls_and_names_what_cannot_be_read(tmp_path):
    record = Match("penta", colours=4).record()
    for number in range(30):
        save(tmp_path, f"m{number}", record)
    save(tmp_path, "torn", b"torn")
    shell = menu(tmp_path)
    text = press(shell, "5", "end")
    assert "30/30" in text and "torn.toprench" in "".join(text.split())
    assert "Replay" not in press(shell, "enter")
    assert len(shell.pages) == 3
    press(shell, "enter")
    for path in tmp_path.glob("matches/*"):
        path.unlink()
    assert "Cannot read" in press(shell, "enter")


@pytest.mark.parametrize(("level", "bind"), [(None, "127.0.0.2"), ("easy", None)])
def test_the_menus_bind_holds_for_a_resumed_table_but_not_a_bots(tmp_path, launched, level, bind):
    save(tmp_path, "open", Match("penta", colours=4).record(), route=Route(level=level))
    shell = menu(tmp_path)
    shell.env.args.bind = "127.0.0.2"
    press(shell, "4", "enter")
    assert launched == [plans.Resume("open.toprench", None, False, bind)]


def test_a_tables_match_can_be_continued_or_closed_from_the_list(tmp_path, launched):
    save(tmp_path, "three", unfinished("guerra", colours=3, seats=3))
    shell = menu(tmp_path)
    assert "o opens a new table" in press(shell, "4")
    press(shell, "o")
    assert launched == [plans.Continue("three.toprench", discovery=False)]
    assert "No match is waiting" in press(shell, "x", "y")


def test_any_keys_and_clicks_keep_the_menus_whole(tmp_path, launched):
    rng, seen = random.Random(0), set()
    save(tmp_path, "tiles", unfinished(colours=4))
    save(tmp_path, "done", Match("guerra", colours=3).until().record(), settled=True)
    shell = menu(tmp_path)
    for item in "12345678" * 3:
        shell.pages[:] = [MenuPage(shell)]
        shell.theme = rng.choice([Theme(), Theme(4), Theme(1), Theme(8, False, False)])
        shell.press(item)
        for _ in range(14):
            if len(shell.pages) < 2:
                shell.press(item)
            settle(shell)
            seen.add(type(shell.pages[-1]).__name__)
            size = rng.choice([(80, 24), (80, 24), (81, 25), (120, 40)])
            assert drawn(shell, *size).isascii() or shell.theme.utf8
            if rng.random() < 0.25:
                shell.click(rng.randrange(size[0]), rng.randrange(size[1]))
            else:
                shell.press(rng.choice(KEYS.split()))
    assert seen >= {"GamesPage", "TermsPage", "JoinPage", "SettingsPage", "ReplayPage", "Reader"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_real_program_opens_starts_and_replays_every_game(tmp_path, language):
    from tests.cli.screen.terminal import LOOPBACK, Terminal

    words = Words(language)
    main, yes = words("screen.motto")[:20], words("screen.letter.yes")
    # A bot that starts at Limbo may end the first game at once.
    keys = ("your-turn", "your-secret", "game-over")
    asked = "|".join(words(f"screen_play.{key}") for key in keys)
    options = ("--lang", language, "--name", "Ana", "--delay", "0", *LOOPBACK)
    with Terminal(tmp_path, *options) as terminal:
        terminal.wait(main)
        for number, name in enumerate(ORDER, 1):
            title = game_title(name, words)
            if name != "solitaire":
                terminal.press("1", str(number), "enter")
                terminal.wait(f"(?s)^ {title}.*--address 127.0.0.1")
                terminal.press("q")
                terminal.wait(main)
            # Four colours, and the easy bot.
            terminal.press("3", str(number), *["left", "down"] * (name != "solitaire"))
            terminal.press(*["down", *["left"] * 5] * (name != "toprench"), "enter")
            terminal.wait(f"^ {title} .*({asked})")
            terminal.press("q", yes)
            terminal.wait(main)
            terminal.press("5", "enter")
            terminal.wait(f"^ {title} .* 1/")
            terminal.press("end")
            terminal.wait(words("screen_play.record-stops"))
            terminal.press("q", "q")
            terminal.wait(main)
        terminal.press("4", "end", "enter")
        terminal.wait(f"^ Toprench .*({asked})")
        terminal.press("ctrl-c")
        assert terminal.status() == 130 and terminal.is_restored
