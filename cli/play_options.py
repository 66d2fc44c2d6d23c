"""What the command line's options say of a player and a match, as the plain values of a client."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from toprench.cli.client.start.game_terms import check_seats, is_a_shape, options_from
from toprench.cli.client.start.profile import Profile
from toprench.cli.environment import Environment
from toprench.peer.store import writing
from toprench.protocol.games.game import Game
from toprench.protocol.games.options import Options
from toprench.protocol.games.registry import GAMES

if TYPE_CHECKING:
    from toprench.peer.net import Trace

READABLE_PACE = 0.6
_TRACE_ENDINGS = ("jsonl", "ndjson", "json", "log", "txt", "trace")


def profile_of(env: Environment) -> Profile:
    return Profile(
        env.home,
        env.name,
        env.words,
        is_person=env.interactive,
        bot=env.args.bot if env.option("bot") else None,
        delay=bot_delay(env),
        stays=bool(env.option("stay")),
    )


def chosen_seats(env: Environment, game: type[Game]) -> int:
    players = getattr(env.args, "players", None)
    return game.seat_counts[0] if players is None else check_seats(game, players, env.words)


def chosen_game(env: Environment) -> tuple[type[Game], Options]:
    """The options are those for the chosen seats."""
    game = GAMES[env.args.game or "toprench"]
    options = options_from(vars(env.args), game, chosen_seats(env, game), env.words)
    if is_a_shape(env.option("board"), game):
        env.args.shape = env.args.board
    check_palette(env, options.colours)
    return game, options


def check_palette(env: Environment, colours: int = 1) -> None:
    """A mistyped palette is an error even where nothing is drawn in it."""
    if palette := env.option("palette"):
        from toprench.cli.export.palette import load_palette

        load_palette(str(palette), colours, env.words)


def bot_delay(env: Environment, pace: float = READABLE_PACE) -> float:
    """The pause before a move that nobody makes by hand. It is for someone who watches."""
    if (delay := env.option("delay")) is not None:
        return float(str(delay))
    return pace if sys.stdout.isatty() and not env.json else 0


@contextmanager
def tracing(env: Environment) -> Iterator["Trace | None"]:
    """With --trace, logs each message as a line of JSON. No message holds a secret."""
    if not (path := getattr(env.args, "trace", None)):
        yield None
        return
    from toprench.cli.export.output import open_log
    from toprench.cli.text.readable import readable_message

    file = open_log(env, path, _TRACE_ENDINGS)

    def trace(direction: str, payload: bytes) -> None:
        line = json.dumps({"direction": direction, "message": readable_message(payload)})
        with writing(path):
            file.write(line.encode() + b"\n")

    with file:
        yield trace
