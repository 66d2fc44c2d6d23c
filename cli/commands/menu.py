"""What `toprench` does with no command: the full-screen menu, or a numbered one in line mode."""

from collections.abc import Sequence
from importlib import import_module

from toprench.cli.arguments import parse
from toprench.cli.client.play.orders import order_in
from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.folding import fold
from toprench.cli.line.keyboard import KEYBOARD
from toprench.cli.locale import game_title
from toprench.protocol.games.registry import GAMES

_COMMANDS = ("host", "join", "play", "resume", "matches", "rules", "settings", "watch")


def run(env: Environment) -> int:
    if env.args.version:
        from importlib.metadata import version

        env.emit("version", version=version("toprench"))
        env.say(f"toprench {version('toprench')}")
        return Status.DONE
    if not env.plain:
        from toprench.cli import screen

        return screen.run(env, None)
    words = env.words
    command = _pick(env, _COMMANDS, [words(f"play.menu.{name}") for name in _COMMANDS])
    if command is None:
        return Status.DONE
    argv = [command]
    if command in ("host", "play", "rules"):
        games = [n for n, game in GAMES.items() if command != "host" or game.seat_counts[0] > 1]
        game = _pick(env, games, [game_title(name, words) for name in games])
        if game is None:
            return Status.DONE
        argv.append(game)
    args = parse(argv, words)
    for name, value in vars(env.args).items():
        # The options given beside the menu hold for this run alone: `settings` would save them.
        if name != "command" and (command != "settings" or name in ("home", "json")):
            setattr(args, name, value)
    chosen = Environment(args)
    chosen.words = words
    chosen.settings = env.settings
    status: int = import_module(f"toprench.cli.commands.{command}").run(chosen)
    return status


def _pick(env: Environment, names: Sequence[str], titles: Sequence[str]) -> str | None:
    """Ask for one of `names`, by its number, name or title. None if the player leaves."""
    answers: dict[str, str] = {}
    for number, (name, title) in enumerate(zip(names, titles, strict=True), 1):
        env.say(f"{number:3}. {title}")
        answers |= dict.fromkeys((str(number), name, fold(title)), name)
    while True:
        env.say(env.words("play.menu.ask"))
        line = KEYBOARD.read_line()
        if line is None or order_in(line) == ("quit", ""):
            return None
        if fold(line) in answers:
            return answers[fold(line)]
        env.say(env.words("play.no-such-number", count=len(names)))
