"""The words that can be typed in place of a move, in either language."""

from functools import cache

from toprench.cli.folding import fold
from toprench.cli.locale import LANGUAGES, Words

# In the order of the help.
ORDERS = (
    "help", "board", "history", "rules", "say", "random", "done", "undo", "hint", "auto",
    "notebook", "sure", "out", "unmark", "review", "picture", "resign", "rematch", "quit",
)  # fmt: skip
TABLE_ORDERS = (
    "seats", "name", "pause", "unpause", "away", "back", "start", "bot", "remove", "code",
    "spectators", "share", "phones", "continue", "next", "withdraw",
)  # fmt: skip
# Each list of orders, by its area of the catalogue.
_AREAS = {"play": ORDERS, "table_orders": TABLE_ORDERS}
# These take the rest of their line.
_WITH_TEXT = ("say", "sure", "out", "unmark", "name", "away", "bot", "remove", "phones", "next")
_ALSO = {"?": "help", "moves": "board", "chat": "say", "di": "say", "exit": "quit"}
_ANSWERS = {"y": True, "yes": True, "s": True, "si": True, "n": False, "no": False}


@cache
def _orders() -> dict[str, str]:
    return _ALSO | {
        fold(Words(language)(f"{area}.order.{order}")): order
        for area, orders in _AREAS.items()
        for order in orders
        for language in LANGUAGES
    }


def order_in(line: str) -> tuple[str, str] | None:
    """The order that this line gives, and the text after it."""
    first, *rest = line.split(maxsplit=1) or [""]
    order = _orders().get(fold(first).removeprefix("/"))
    return (order, "".join(rest).strip()) if order and (order in _WITH_TEXT or not rest) else None


def yes_or_no(line: str) -> bool | None:
    """None for a line that says neither."""
    return _ANSWERS.get(fold(line))


def help_lines(words: Words) -> list[str]:
    return _help("play", words)


def table_help_lines(words: Words) -> list[str]:
    return [words("table_orders.heading"), *_help("table_orders", words)]


def _help(area: str, words: Words) -> list[str]:
    return [
        f"  {words(f'{area}.order.{order}'):11}{words(f'{area}.help.{order}')}"
        for order in _AREAS[area]
    ]
