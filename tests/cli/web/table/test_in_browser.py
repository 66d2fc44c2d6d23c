"""The table in Chromium: each game by taps alone, the other ways to move, and axe."""

import io
import runpy

import pytest

from tests.browser import accessibility_faults
from tests.cli.web.server.serving import serving_in_background
from tests.cli.web.table.room import Room, joining, practice, table
from tests.cli.web.table.tapping import button, guess, hide_secret, is_hiding, next_tap, tap_through
from tests.support import ROOT
from toprench.cli.web.table import Rights
from toprench.peer.cheats import CHEATS
from toprench.peer.cheats.live import join_and_cheat
from toprench.protocol import Outcome, verify
from toprench.protocol.games.events import Guessed, Placed, StoodIn
from toprench.protocol.games.registry import GAMES

SMALL = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
SIDEWAYS = {"width": 844, "height": 390}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
HOSTILE = "<img src=x onerror=alert(1)>"

SMALL_TARGETS = """() => [...document.querySelectorAll("button, summary, input")]
  .filter((each) => each.checkVisibility({visibilityProperty: true}))
  .map((each) => [each.outerHTML.slice(0, 80), each.closest("label") ?? each])
  .filter(([, each]) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
  .map(([html]) => html)"""
IN_SIGHT = """(element) => {
  const box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return element.contains(top) && box.bottom <= innerHeight && box.right <= innerWidth;
}"""


@pytest.fixture
def background(tmp_path):
    with serving_in_background(tmp_path / "web") as running:
        yield running


@pytest.fixture
def room(background, tmp_path):
    return Room(background.server, background.nursery, tmp_path)


@pytest.fixture
def sit(background, room, open_tab):
    def sit(plan, name="Ana", rights=Rights.OWNER, device=SMALL, **settings):
        seat = background.call(room.seat, name, plan)
        url = background.call(lambda: room.url(seat, rights, **settings))
        return seat, open_tab(url, **device)

    return sit


@pytest.fixture
def trail():
    runpy.run_path(str(ROOT / "docs" / "examples" / "trail.py"))
    yield
    del GAMES["trail"]


def assert_sound(tab):
    """Nothing for axe in either theme, no small target, and nothing wider than the screen."""
    tab.wait_for_function("() => !document.querySelector('[data-settling]')")
    for scheme in ("dark", "light"):
        tab.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        assert accessibility_faults(tab) == {}
    assert tab.evaluate(SMALL_TARGETS) == []
    assert tab.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def saved_verdict(tab):
    """Of the record that the page saves, once it has been seen to its end."""
    tab.locator(".dock").get_by_text("Play again").wait_for()
    button(tab, "Menu").tap()
    with tab.expect_download() as download:
        tab.locator(".menu").get_by_text("Save the record").tap()
    return verify(io.BytesIO(download.value.path().read_bytes()))


def events_of(seat, kind):
    return [event for event in seat.table.match.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("penta", {"colours": 4, "games": 2}),
        ("tabu", {"colours": 4}),
        ("limbo", {"colours": 4, "games": 1}),
        ("guerra", {"colours": 3}),
        ("basic", {"colours": 3}),
        ("solitaire", {"colours": 3}),
        ("trail", {"colours": 4}),
    ],
)
def test_a_tile_game_is_played_to_its_end_by_taps(sit, trail, game, options):
    seat, tab = sit(practice(game, **options))
    pressed = tap_through(tab)
    assert saved_verdict(tab).outcome is Outcome.VALID
    assert not events_of(seat, StoodIn)
    assert pressed.count("Next game") == options.get("games", 1) - 1


def test_a_limbo_is_built_tile_by_tile_with_undo(sit):
    seat, tab = sit(practice("limbo", colours=4, games=20))
    drafted = tab.locator(".mark.drafted")
    tap_through(tab, stop=lambda _: drafted.count() == 2)
    assert_sound(tab)
    button(tab, "Undo").tap()
    drafted.nth(1).wait_for(state="detached")
    assert drafted.count() == 1
    tap_through(tab, stop=lambda _: tab.get_by_text("Ana laid").count())
    assert [placed for placed in events_of(seat, Placed) if placed.seat == 0]


@pytest.mark.parametrize("shape", ["line", "circle"])
def test_toprench_is_played_to_its_end_by_taps(sit, shape):
    seat, tab = sit(practice("toprench", feedback="positions"), shape=shape)
    next_tap(tab)
    assert_sound(tab)

    def arrange(tab):
        if is_hiding(tab):
            return hide_secret(tab)
        made = tab.locator(".guesser").first.locator("li")
        count = made.count()
        button(tab, "Hint").tap()
        tab.get_by_text("The strong bot would choose this.").wait_for()
        button(tab, "Confirm").tap()
        return made.nth(count).wait_for()

    tap_through(tab, arrange)
    tab.locator(".finale").wait_for()
    assert_sound(tab)
    button(tab, "Review the moves").tap()
    tab.locator(".review").wait_for()
    assert_sound(tab)
    assert saved_verdict(tab).outcome is Outcome.VALID
    assert any(guessed.seat == 0 for guessed in events_of(seat, Guessed))


def test_pieces_are_tapped_swapped_and_marked_in_the_notebook(sit):
    seat, tab = sit(practice("toprench"))
    next_tap(tab)
    hide_secret(tab)
    next_tap(tab)
    guess(tab, [4, 2])
    next_tap(tab)
    for name in ("Place 1: blue", "Place 5: empty", "Place 2: yellow", "Place 2: yellow"):
        tab.get_by_role("button", name=name).tap()
    button(tab, "Notebook").tap()
    tab.locator("#cell-9-0").tap()
    button(tab, "Sure").tap()
    tab.locator("#cell-9-0.sure.own").wait_for()
    assert_sound(tab)
    button(tab, "Use").tap()
    button(tab, "Confirm").tap()
    button(tab, "Close").tap()
    tab.locator(".guesser").first.locator("li").nth(1).wait_for()
    next_tap(tab)
    own = [guessed.guess for guessed in events_of(seat, Guessed) if guessed.seat == 0]
    assert own == [(4, 2, *[None] * 8), (*[None] * 4, 4, *[None] * 4, 0)]


def test_a_tile_lights_its_places_with_no_request_and_the_controls_stay_in_sight(sit):
    _, tab = sit(practice("penta", clock=600, colours=5, games=9))
    tap_through(tab, stop=lambda _: next_tap(tab) == ".held.placeable" or next_tap(tab) == ".spot")
    tab.context.set_offline(True)
    tab.locator(".held.placeable").first.tap()
    tab.locator(".spot").first.tap()
    assert tab.locator(".preview").count() == 1
    tab.context.set_offline(False)
    tab.wait_for_function("() => !document.querySelector('.unlinked')")
    assert_sound(tab)
    for sheet in ("Moves", "Seats and keys", "Colours, letters and sound", "Rules"):
        button(tab, "Menu").tap()
        tab.locator(".menu").get_by_text(sheet).tap()
        tab.locator(".drawer:not(:has(.spinner))").wait_for()
        assert_sound(tab)
    for size in SMALL["viewport"], SIDEWAYS:
        tab.set_viewport_size(size)
        for selector in ("h1", ".clock", ".held", ".dock .primary"):
            assert tab.locator(selector).last.evaluate(IN_SIGHT), selector


def test_solitaire_by_keyboard_and_by_dragging_with_undo_and_its_picture(sit):
    seat, tab = sit(practice("solitaire", colours=3), device=DESKTOP)
    laid = tab.locator(".laid > g")
    next_tap(tab)
    tab.keyboard.press("ArrowDown")
    tab.keyboard.press("Enter")
    laid.first.wait_for()
    next_tap(tab)
    tab.locator(".held").drag_to(tab.locator(".spot").first)
    button(tab, "Confirm").click()
    laid.nth(1).wait_for()
    button(tab, "Undo").click()
    laid.nth(1).wait_for(state="detached")
    assert len(events_of(seat, Placed)) == 1

    tab.locator(".board").hover()
    tab.mouse.wheel(0, -100)
    button(tab, "Show the whole table").click()
    button(tab, "Menu").click()
    button(tab, "Play for me").click()
    with tab.expect_download() as download:
        button(tab, "Save the picture").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_an_evening_on_a_phone_with_a_television(sit, background, room, open_tab):
    host, tab = sit(table("guerra", 3, colours=3), HOSTILE)
    television = open_tab(background.call(room.watcher_url, host), **DESKTOP)
    tab.locator(".code").wait_for()
    _, phone = sit(joining(host), "Ben", Rights.GUEST)
    button(phone, "Sit down").wait_for()
    assert_sound(phone)
    button(phone, "Sit down").tap()
    button(phone, "Change your name").tap()
    phone.get_by_role("textbox", name="Your name").fill("Benita")
    button(phone, "Use this name").tap()
    button(phone, "Chat").tap()
    phone.get_by_label("Your message").fill(HOSTILE)
    button(phone, "Send").tap()
    assert phone.locator(".chat li p").inner_text() == HOSTILE
    assert_sound(phone)
    button(phone, "Close").tap()
    television.get_by_text("Benita").wait_for()
    for page in tab, television:
        assert_sound(page)

    button(tab, "Seat a bot: easy").tap()
    for game in range(2):
        for page in tab, phone:
            page.locator(".match:not(.over) .cloth").wait_for()
            button(page, "Menu").tap()
            button(page, "Play for me").tap()
        television.locator(".finale").wait_for()
        button(tab, "Another game").tap()
        button(tab, "Guerra").tap()
        tab.get_by_label("Colours").select_option("3")
        assert_sound(tab)
        button(tab, "Offer this game").tap()
        phone.locator(".offer").wait_for()
        assert_sound(phone)
        if not game:
            button(phone, "Accept").tap()
    assert phone.locator(".evening li").count() == 3
    assert_sound(television)
    assert [page.locator("img").count() for page in (tab, phone, television)] == [0, 0, 0]


def test_a_caught_cheat_and_the_way_out(sit, background):
    host, tab = sit(table("penta", colours=4))
    tab.locator(".code").wait_for()
    plan = joining(host)
    cheating = join_and_cheat, CHEATS["tile-dropped"], plan.address, plan.code, "Eve"
    background.call(background.nursery.start_soon, *cheating)
    tab.get_by_text("Eve broke the rules").first.wait_for()
    assert_sound(tab)
    button(tab, "Leave the table").tap()
    tab.get_by_text("You have left the table.").wait_for()
    assert_sound(tab)
