"""What `toprench` does with no command: the full-screen menu, or a numbered one in line mode."""

from collections.abc import Mapping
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
    titles = {name: game_title(name, words) for name in games}
    # A pipe's next lines are orders for the table, and its terms must not depend on the last ones.
    if item == "host" and env.interactive:
        return _host(env, titles)
    return _run_command(env, item, pick(env, titles))


def _host(env: Environment, games: Mapping[str, str]) -> int:
    from toprench.cli.front_ends import carry_out
    from toprench.cli.line.menu_items import ask_terms
    from toprench.cli.menu_options import route_of
    from toprench.cli.play_options import check_palette

    terms = ask_terms(env, games)
    hosting = _environment_for(env, "host", terms.game.name)
    check_palette(hosting, terms.options.colours)
    return carry_out(hosting, route_of(hosting).open_table(terms))


def _run_command(env: Environment, command: str, *arguments: str) -> int:
    chosen = _environment_for(env, command, *arguments)
    status: int = import_module(f"toprench.cli.commands.{command}").run(chosen)
    return status


def _environment_for(env: Environment, command: str, *arguments: str) -> Environment:
    words = env.words
    args = parse([command, *arguments], words)
    for name, value in vars(env.args).items():
        # The options given beside the menu hold for this run alone: `settings` would save them.
        if name != "command" and (command != "settings" or name in ("home", "json")):
            setattr(args, name, value)
    chosen = Environment(args)
    chosen.words = words
    chosen.settings = env.settings
    return chosen
