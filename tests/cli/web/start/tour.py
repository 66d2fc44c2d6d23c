"""A walk through every view of the start page, by taps."""

from toprench.cli.client.menu import item_title
from toprench.peer.net.discovery import Advert, Sighting

LONG_NAME = "María de los Ángeles Fernández"


async def two_tables_in_sight(seen, gone):
    """It stands in for discovery."""
    seen(Sighting(Advert(b"a", "48", "penta", LONG_NAME), ()))
    seen(Sighting(Advert(b"b", "07", "toprench", "<img src=x onerror=alert(1)>"), ()))


def tour(tab, words):
    """Gives a name for each view while it is shown. The home needs Toprench and the basic game."""

    def tap(name):
        tab.get_by_role("button", name=name, exact=True).first.click()

    def shown(name, selector):
        tab.wait_for_selector(selector)
        return name

    def home():
        while not tab.locator(".at-home").count():
            main = tab.wait_for_selector("main")
            tap(words("start.back"))
            main.wait_for_element_state("hidden")

    def go(item):
        home()
        tap(words("review.statistics") if item == "statistics" else item_title(item, words))

    yield shown("home", ".entry.resume")
    go("host")
    yield shown("games", ".games")
    tap("Limbo")
    yield shown("terms", ".foot")
    tap(words("start.read-rules"))
    yield shown("rules", ".rules")
    go("play")
    tap("Toprench")
    yield shown("practice", ".foot")
    go("join")
    tab.get_by_role("textbox").first.fill("123")
    tap(words("start.join"))
    tab.wait_for_selector(".items")
    yield shown("join", "[aria-invalid]")
    go("matches")
    yield shown("matches", ".items")
    tab.locator(".item", has_text="Penta").first.click()
    yield shown("tiles", ".position svg")
    tap(words("start.back"))
    tab.locator(".item", has_text="Toprench").first.click()
    yield shown("guesses", ".position svg")
    tap(words("start.review"))
    yield shown("review", ".review")
    go("matches")
    tab.locator(".item", has_text=words("names.game.basic")).first.click()
    tap(words("start.review"))
    yield shown("marked moves", ".review")
    go("resume")
    tab.locator(".item").first.click()
    tap(words("start.abandon"))
    yield shown("closing", "dialog[open]")
    tap(words("start.cancel"))
    for item, selector in {
        "standings": ".counts",
        "statistics": ".counts",
        "print": ".foot",
        "oracle": ".spread",
        "settings": ".foot",
    }.items():
        go(item)
        yield shown(item, selector)
