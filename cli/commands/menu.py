"""What `toprench` does with no command: the full-screen menu, or a numbered one in line mode."""

from importlib import import_module

from toprench.cli.arguments import parse
from toprench.cli.client.menu import ITEMS, item_title
from toprench.cli.environment import Environment
from toprench.cli.errors import Status
from toprench.cli.line.forms import Left, pick
from toprench.cli.locale import game_title
from toprench.protocol.games.registry import GAMES


def run(env: Environment) -> int:
    if env.args.version:
        from importlib.metadata import version

        env.emit("version", version=version("toprench"))
        env.say(f"toprench {version('toprench')}")
        return Status.DONE
    if not env.plain:
        from toprench.cli import screen

        return screen.run(env, None)
    try:
        return _numbered_menu(env)
    except Left:
        return Status.DONE


def _numbered_menu(env: Environment) -> int:
    words = env.words
    item = pick(env, {item: item_title(item, words) for item in ITEMS})
    if item in ("save", "standings", "print"):
        from toprench.cli.line.menu_items import OFFERS

        OFFERS[item](env)
        return Status.DONE
    if item not in ("host", "play", "rules"):
        return _run_command(env, item)
    games = [n for n, game in GAMES.items() if item != "host" or game.seat_counts[0] > 1]
    return _run_command(env, item, pick(env, {name: game_title(name, words) for name in games}))


def _run_command(env: Environment, command: str, *arguments: str) -> int:
    words = env.words
    args = parse([command, *arguments], words)
    for name, value in vars(env.args).items():
        # The options given beside the menu hold for this run alone: `settings` would save them.
        if name != "command" and (command != "settings" or name in ("home", "json")):
            setattr(args, name, value)
    chosen = Environment(args)
    chosen.words = words
    chosen.settings = env.settings
    status: int = import_module(f"toprench.cli.commands.{command}").run(chosen)
    return status
