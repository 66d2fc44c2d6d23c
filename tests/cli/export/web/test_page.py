"""The page to send, in a real browser."""

from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

from tests.browser import PHONE, accessibility_faults, chromium
from tests.cli.program import run_here
from tests.clubs import files_of
from tests.support import Match
from toprench.cli.text.notation import write_tile
from toprench.protocol import GAMES, Item, ItemType, Toprench
from toprench.protocol.match.replay import read_replay, with_endings

# What the eye sees at this step, and then a step forward by the keyboard.
LOOK_AND_GO_ON = """() => {
    const seen = (selector, root = document) =>
        [...root.querySelectorAll(selector)].filter((element) => element.getClientRects().length);
    const state = {
        caption: document.getElementById("caption").textContent,
        table: seen("[data-tile]").map((tile) => tile.dataset.tile),
        rows: seen("[data-seat]").map((seat) =>
            seen(".hand svg, .taboos svg, .taken svg, .guesses svg", seat).length),
        overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
    };
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    return state;
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def phone(browser):
    return browser.new_context(offline=True, **PHONE).new_page()


@pytest.fixture
def opened(phone, tmp_path):
    """Opens the page of a record. Nothing may be fetched, logged or thrown."""
    heard = []
    listeners = {
        "request": lambda request: heard.append(request.url),
        "console": lambda message: heard.append(message.text),
        "pageerror": lambda error: heard.append(error),
    }
    path = tmp_path / "match.html"

    def opened(record, *options, page=phone):
        (tmp_path / "record").write_bytes(record)
        done = run_here(tmp_path, "export", tmp_path / "record", "-o", path, "--force", *options)
        assert done.returncode == 0
        page.goto(path.as_uri())
        return page

    for event, listener in listeners.items():
        phone.on(event, listener)
    yield opened
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
    assert set(heard) <= {path.as_uri()}


@cache
def played(game):
    if game == "toprench":
        return Match(game, seed=2).until()
    return Match(game, seats=3 if game == "guerra" else None, colours=4, games=1).until()


def step_of(page):
    return tuple(map(int, page.inner_text("#count").split("/")))


def before_seats(game):
    """How many guesses or loose tiles each seat has."""
    if isinstance(game, Toprench):
        return list(map(len, game.guesses))
    counts = [len(tiles) for tiles in getattr(game, "taken", game.hands)]
    return counts if any(counts) or getattr(game, "limbos", None) else []


@pytest.mark.parametrize(
    "game", ["toprench", "basic", "solitaire", "penta", "tabu", "guerra", "limbo"]
)
def test_every_step_of_every_game_shows_its_position(opened, game):
    record = played(game).record()
    page = opened(record)
    moments = with_endings(read_replay(BytesIO(record)).moments)
    views = [moment.view for moment in moments if moment.view.game]
    assert step_of(page) == (len(views), len(views))
    assert "Verdict: valid" in page.inner_text("#verdict")
    page.keyboard.press("Home")
    states = page.evaluate(
        f"(count) => Array.from({{ length: count }}, {LOOK_AND_GO_ON})", len(views)
    )
    assert [state["caption"] for state in states] == page.locator("#moves li").all_text_contents()
    for state, view in zip(states, views, strict=True):
        placed = [] if GAMES[game] is Toprench else view.game.table.tiles()
        assert state["table"] == list(map(write_tile, placed))
        assert (state["rows"], state["overflows"]) == (before_seats(view.game), False)


def swipe(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, spots in (("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])):
        points = [{"x": x, "y": y} for x, y in spots]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_keys_buttons_swipes_and_the_move_list_all_step(opened):
    page = opened(played("penta").record())
    last = step_of(page)[1]
    for act, expected in (
        (lambda: page.keyboard.press("ArrowRight"), last),
        (lambda: page.keyboard.press("ArrowLeft"), last - 1),
        (lambda: page.tap("#first"), 1),
        (lambda: page.tap("#next"), 2),
        (lambda: swipe(page, (300, 300), (100, 310)), 3),
        (lambda: swipe(page, (100, 300), (300, 310)), 2),
        (lambda: page.locator("#moves li").nth(4).tap(), 5),
        (lambda: page.locator("#slider").fill("2"), 3),
        (lambda: page.press("#moves", "ArrowDown"), 4),
        (lambda: page.press("#moves", "ArrowUp"), 3),
        (lambda: page.keyboard.press("End"), last),
    ):
        act()
        assert step_of(page)[0] == expected
    letter = page.locator("[data-tile] text").first
    assert not letter.is_visible()
    page.check("#letters")
    assert letter.is_visible()


def test_it_gives_the_record_and_says_that_only_verify_is_proof(opened):
    record = played("guerra").record()
    page = opened(record)
    assert "Only 'toprench verify' on its record is proof" in page.inner_text("#verdict")
    with page.expect_download() as download:
        page.tap("#download")
    assert Path(download.value.path()).read_bytes() == record
    assert page.inner_text("pre") == f"toprench verify {download.value.suggested_filename}"


def with_a_lie():
    match = Match("toprench", seed=3).until("answer")
    body = match.honest_body()
    body["counts"] = [9, *body["counts"][1:]]
    return match, match.record(Item(ItemType.EVIDENCE, match.sign(body)))


def rows_of(page):
    return [text.split("\t") for text in page.locator("#result tbody tr").all_inner_texts()]


@pytest.mark.parametrize(("game", "most_wins"), [("guerra", True), ("penta", False)])
def test_it_leads_with_the_winner_and_the_places_and_then_gives_the_verdict(
    opened, game, most_wins
):
    match = played(game)
    page = opened(match.record())
    totals = {
        seat.name: total
        for seat, total in zip(match.header.seats, match.referee.totals, strict=True)
    }
    order = sorted(totals, key=totals.get, reverse=most_wins)
    scores = [totals[name] for name in order]
    assert scores[0] != scores[1]
    assert page.locator("h2").all_inner_texts()[:2] == [
        f"{order[0]} wins the match.",
        "Verdict: valid",
    ]
    assert rows_of(page) == [
        [str(scores.index(totals[name]) + 1), name, str(totals[name])] for name in order
    ]
    assert page.inner_text(".winner th") == order[0]


def test_an_unfinished_match_has_totals_but_no_places(opened):
    match = Match("guerra", seats=3, colours=3, games=2)
    while match.referee.number == 0:
        match.step()
    page = opened(match.record())
    assert [int(total) for _, total in rows_of(page)] == sorted(match.referee.totals, reverse=True)
    assert page.locator(".winner").count() == 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault(opened, phone, scheme):
    phone.emulate_media(color_scheme=scheme)
    for record in (played("limbo").record(), played("solitaire").record(), with_a_lie()[1]):
        page = opened(record)
        assert accessibility_faults(page) == {}
        assert page.locator("svg[hidden], svg [hidden]").count() == 0
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (scheme == "dark")
    page.evaluate("document.getElementById('next').removeAttribute('aria-label')")
    page.evaluate("document.getElementById('next').textContent = ''")
    assert "button-name" in accessibility_faults(page)


def test_it_opens_at_a_cheat_and_explains_it(opened):
    match, record = with_a_lie()
    page = opened(record)
    name = match.header.seats[match.referee.due.seat].name
    text = page.inner_text(".fault")
    assert f"{name} broke the rules in entry {match.referee.count}: the answer does not" in text
    assert "the answer given was: 9 hits" in text
    page.keyboard.press("ArrowLeft")
    assert not page.is_visible(".fault")


@pytest.mark.parametrize(
    ("move", "told"),
    [({"verb": "pass"}, True), ({"verb": "<b>"}, False), ({"tile": [-128, 99]}, False)],
)
def test_a_refused_move_is_told_only_if_it_makes_sense(opened, move, told):
    match = Match("penta", colours=4).until("move")
    body = match.honest_body()
    body["move"] = {"verb": "pass", "tile": None, "put": [], "target": None} | move
    page = opened(match.record(Item(ItemType.EVIDENCE, match.sign(body))))
    assert ("The move was: pass." in page.inner_text(".fault")) == told


def test_late_evidence_opens_at_its_old_place_and_game_at_that_games_end(opened):
    record = files_of("a-late-fork-and-keeping-the-game")[0]
    page = opened(record)
    at, count = step_of(page)
    assert at < count and "two different versions of entry 12" in page.inner_text(".fault")
    page = opened(files_of("one-copy-shorter")[0], "--game", 1)
    assert "Game 1:" in page.inner_text("#position")
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#caption").startswith("Game 2")


def test_names_stay_text_and_fit_a_phone(opened):
    names = ["</script><script>throw 1</script>", '"><img src=//x onerror=f()>', "W" * 64, "محمد&"]
    page = opened(Match("guerra", names=names, colours=3).until().record())
    assert page.locator("img").count() == 0 and page.locator("script").count() == 1
    headings = [name.strip("\u2068\u2069") for name in page.locator("h3:visible").all_inner_texts()]
    assert headings == names and names[0] in page.title()
    assert not page.evaluate(LOOK_AND_GO_ON)["overflows"]


def test_a_record_with_no_move_has_a_page(opened):
    assert opened(Match("limbo").record()).inner_text("#caption") == "No game had begun."


def test_without_scripts_it_still_shows_the_end(opened, browser):
    match = played("penta")
    page = opened(match.record(), page=browser.new_page(java_script_enabled=False, offline=True))
    assert page.locator("[data-tile]:visible").count() == len(match.referee.game.table.placed)
    assert page.is_visible("#download") and not page.is_visible("#controls")
