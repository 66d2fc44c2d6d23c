"""A match's game, seats, options and clock, checked as a person gives them.

Each function raises `Failure` with the reason.
"""

from collections.abc import Mapping

from toprench.cli.arguments import GAME_OPTIONS
from toprench.cli.errors import Failure, Status
from toprench.cli.locale import Words, game_title
from toprench.cli.settings import SHAPES
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import BARE_TABLE, BadOptions, Options
from toprench.protocol.wire.limits import CLOCK_SECONDS


def configure(
    game: type[Game], given: Mapping[str, object], words: Words, seats: int | None = None
) -> Options:
    """Options by their names on the wire. The defaults are those for so many `seats`."""
    try:
        return game.configure(given, seats)
    except BadOptions as bad:
        title = game_title(game.name, words)
        if bad.problem == "foreign":
            own = ", ".join(f"--{name}" for name in game.option_names)
            message = words("usage.foreign-option", option=bad.option, game=title, options=own)
        elif bad.problem == "range":
            message = words(f"usage.range.{bad.option}")
        else:
            colours = int(str(given.get("colours", Options().colours)))
            counts = {"needed": bad.needed, "colours": colours, "tiles": colours**2}
            key = "table.few-tiles" if seats and seats > 2 else "usage.few-tiles"
            message = words(key, game=title, seats=seats, **counts)
        raise Failure(message, Status.USAGE) from bad


def options_from(
    typed: Mapping[str, object], game: type[Game], seats: int, words: Words
) -> Options:
    """The options among typed values, such as `open_draws`. A board's shape is none of them."""
    values = {name: typed.get(name.replace("-", "_")) for name in GAME_OPTIONS}
    given = {
        name: value for name, value in values.items() if value is not None and value is not False
    }
    if is_a_shape(given.get("board"), game):
        del given["board"]
    if "board" in game.option_names and given.get("board") == BARE_TABLE:
        raise Failure(words("usage.range.board"), Status.USAGE)
    if given.get("board") == "none":
        given["board"] = BARE_TABLE
    return configure(game, given, words, seats)


def is_a_shape(board: object, game: type[Game]) -> bool:
    """Whether this `--board` only says how Toprench is drawn."""
    return game.name == "toprench" and board in SHAPES


def check_seats(game: type[Game], seats: int, words: Words) -> int:
    possible = game.match_seats()
    if seats in possible:
        return seats
    title = game_title(game.name, words)
    if len(possible) > 1:
        message = words("table.seats-range", game=title, low=possible[0], high=possible[-1])
    else:
        message = words("table.seats-fixed", game=title, count=possible[0])
    raise Failure(message, Status.USAGE)


def check_bots(bots: int, seats: int, words: Words) -> int:
    if bots not in range(seats):
        raise Failure(words("table.bots-range", seats=seats, most=seats - 1), Status.USAGE)
    return bots


def check_clock(seconds: int | None, words: Words) -> int | None:
    if seconds is not None and seconds not in CLOCK_SECONDS:
        raise Failure(words("table.clock-range"), Status.USAGE)
    return seconds
