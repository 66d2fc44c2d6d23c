"""The items of the first menu, which every front end offers."""

from toprench.cli.locale import Words

ITEMS = (
    "host", "join", "play", "resume", "matches", "rules", "settings", "watch",
    "save", "standings", "print", "oracle",
)  # fmt: skip


def item_title(item: str, words: Words) -> str:
    return words(f"play.menu.{item}")
