"""The fixed words of a table's page."""

from functools import cache

from toprench.cli.arguments import LEVELS
from toprench.cli.export.palette import PALETTES
from toprench.cli.locale import Words
from toprench.cli.settings import SHAPES

_OWN = """
    add-bot all-games auto board cancel change-guess chat clear close commands company confirm
    continue empty fit free-seat hand hint join join-continuation letters look menu message moves
    name new-code new-limbo no-chat no-guesses no-place notebook offer other-game out palette
    pick-place piece-how pieces place players put random ready rename result review rules save-name
    say-digits shape show-board sound spot starts-in sure tile turn turn-how understood undo
    use-sure warning working
"""
_SHARED = {"glimpse": "screen_play.glimpse", "send": "screen.key.send"}


@cache
def labels(language: str) -> dict[str, object]:
    words = Words(language)
    return {
        **{name: words(f"touch.label.{name}") for name in _OWN.split()},
        **{name: words(key).capitalize() for name, key in _SHARED.items()},
        "levels": {level: words(f"screen.level.{level}") for level in LEVELS},
        "palettes": {name: words(f"palette.name.{name}") for name in PALETTES},
        "shapes": {shape: words(f"touch.shape.{shape}") for shape in SHAPES},
    }
