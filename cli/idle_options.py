"""Options that a command accepts, but that have nothing to act on beside the others given.

Scripts pass one set of options to many commands, so such an option is no error. It is never
passed over in silence either.
"""

from collections.abc import Iterator
from contextlib import suppress

from toprench.cli.arguments import GAME_OPTIONS
from toprench.cli.environment import Environment
from toprench.cli.errors import Failure, Status
from toprench.cli.settings import SHAPES
from toprench.peer.errors import PeerError

_SHOWING_A_BOARD = ("host", "join", "watch", "play", "resume", "replay")


def check_options(env: Environment) -> None:
    """Name each idle option on standard error. Raises `Failure` for two that contradict."""
    board = env.option("board")
    if board in SHAPES and env.option("shape") not in (None, board):
        raise Failure(env.words("given.two-shapes"), Status.USAGE)
    if env.option("continued") is not None and env.option("game"):
        raise Failure(env.words("table.continue-has-game"), Status.USAGE)
    given = [name for name in dict.fromkeys(_idle(env)) if env.option(name.replace("-", "_"))]
    if "palette" in given:
        from toprench.cli.export.palette import load_palette

        # A mistyped palette is an error even where nothing is drawn in it.
        load_palette(env.args.palette, 1, env.words)
    for name in given:
        env.warn(env.words("paper.unused", option=f"--{name}"))


def _idle(env: Environment) -> Iterator[str]:
    command = env.option("command")
    game = env.option("game")
    serves_pages = command == "web" or env.option("web") or env.option("phones")
    if command != "web" and not env.option("web"):
        yield "no-open"
    if command in ("play", "watch") and not serves_pages:
        # At a table, phones can be asked for later.
        yield "web-port"
    if command == "demo" or (command in _SHOWING_A_BOARD and env.plain and not serves_pages):
        # Line mode has no colours, and writes a Toprench board as a row.
        yield from ("palette", "shape")
    if command == "play":
        yield "palette" if game in (None, "toprench") else "shape"
    if command == "rules" and game == "toprench":
        yield "palette"
    if game == "solitaire" or (command == "host" and not env.option("bots")):
        yield "level"
    if env.option("continued") is not None:
        # The old match fixes them.
        yield from (*GAME_OPTIONS, "clock", "bots", "level", "hints")
    alone_or_with_people = command in ("host", "join") or game == "solitaire"
    if alone_or_with_people and command != "demo" and not _has_bots(env):
        yield "delay"
    if command == "resume":
        # The names are in the match's header.
        yield "name"
        yield from _idle_on_resuming(env)
    if command == "doctor":
        yield "no-discovery"
    if command == "conform" and env.option("list"):
        yield from ("report", "timeout")


def _idle_on_resuming(env: Environment) -> Iterator[str]:
    """A host dials nobody, and a guest listens only for phones."""
    if not (env.args.address or env.args.bind):
        return
    from toprench.peer.store import Home, PhoneFolder
    from toprench.protocol.wire.header import HOST_SEAT

    # `resume` itself says what is wrong with a match that cannot be found.
    with suppress(PeerError):
        found = Home(env.home).find(env.args.match)
        seats = {saved.notes.seat for saved in found}
        if seats == {HOST_SEAT}:
            yield "address"
        kept_phones = any(PhoneFolder(env.home).served(each.header.match_id) for each in found)
        if HOST_SEAT not in seats and not kept_phones:
            yield "bind"


def _has_bots(env: Environment) -> bool:
    return bool(env.option("bot") or env.option("bots") or env.option("continued"))
