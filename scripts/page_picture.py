"""Draws docs/pictures/page.png: three phones, each in a real match against bots.

Run it as `python -m scripts.page_picture`. It needs Chromium. The deals differ each time.
"""

import io
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from tests.browser import PHONE, chromium
from tests.cli.web.server.serving import serving_in_background
from tests.cli.web.table.room import Room, practice
from tests.cli.web.table.tapping import button, guess, hide_secret, next_tap, tap_through
from toprench.peer.store.second_copy import scratch_cache

PICTURE = Path(__file__).parent.parent / "docs" / "pictures" / "page.png"

_WIDTH, _HEIGHT = 360, 700
_RIM, _GAP, _RADIUS = 8, 24, 24
_CASE = 48, 40, 34, 255
_GUESSES = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
    (9, 3, 1, 2),
    (2, 9, 4, 0, 1, 7, 8),
    (5, 6, 9, 8, 7, 1, 0, 2, 3, 4),
    (7, 0, 8, 9, 2, 3, 4, 1),
)


def _penta(tab: Any) -> None:
    tiles = tab.locator(".laid > g")
    tap_through(tab, stop=lambda _: tiles.count() >= 12 and next_tap(tab) == ".spot")


def _toprench(tab: Any) -> None:
    next_tap(tab)
    hide_secret(tab)
    for colours in _GUESSES:
        next_tap(tab)
        guess(tab, colours)
    next_tap(tab)
    button(tab, "Clear").tap()
    for colour in (6, 2):
        tab.locator(".colour").nth(colour).tap()


def _limbo(tab: Any) -> None:
    limbos = tab.locator(".boards li")
    tap_through(tab, stop=lambda _: limbos.count() >= 3 and not tab.locator(".spot").count())


def _rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask, drawn large and then reduced, so that its corners are smooth."""
    mask = Image.new("L", (4 * width, 4 * height))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 4 * radius, 255)
    return mask.reduce(4)


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = _WIDTH + 2 * _RIM, _HEIGHT + 2 * _RIM
    picture = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    case = Image.new("RGBA", (width, height), _CASE)
    case.putalpha(_rounded(width, height, _RADIUS))
    for number, screen in enumerate(screens):
        left = number * (width + _GAP)
        picture.paste(case, (left, 0))
        picture.paste(screen, (left + _RIM, _RIM), _rounded(_WIDTH, _HEIGHT, _RADIUS - _RIM))
    return picture


def main(folder: Path) -> None:
    scenes = (
        (practice("penta", 6, colours=7), _penta, "light"),
        (practice("toprench"), _toprench, "dark"),
        (practice("limbo", 4, games=9), _limbo, "light"),
    )
    device = {**PHONE, "viewport": {"width": _WIDTH, "height": _HEIGHT}, "locale": "en-GB"}
    screens = []
    with chromium() as browser, serving_in_background(folder / "web") as background:
        room = Room(background.server, background.nursery, folder)
        for plan, play, scheme in scenes:
            tab = browser.new_page(**device, color_scheme=scheme, reduced_motion="reduce")
            tab.goto(background.call(room.url, background.call(room.seat, "Ana", plan)))
            play(tab)
            if button(tab, "Understood").count():
                button(tab, "Understood").tap()
            screens.append(Image.open(io.BytesIO(tab.screenshot())).convert("RGBA"))
    _side_by_side(screens).quantize(255).save(PICTURE, optimize=True)


if __name__ == "__main__":
    with scratch_cache(), tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
