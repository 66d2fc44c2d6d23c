"""Asking a person's name in line mode, the first time that they play."""

from collections.abc import Callable

from toprench.cli.client.play.orders import order_in
from toprench.cli.client.start.profile import read_name
from toprench.cli.environment import Environment
from toprench.cli.errors import Refusal
from toprench.cli.naming import remember_name


def ask_name(env: Environment, read_line: Callable[[], str | None]) -> bool:
    """Gives False if they leave instead."""
    words = env.words
    env.say(f"{words('table.name.ask')} {words('table.name.about')}")
    while (line := read_line()) is not None and order_in(line) != ("quit", ""):
        try:
            name = read_name(line, words)
        except Refusal as refusal:
            env.say(refusal.message)
        else:
            if trouble := remember_name(env, name):
                env.warn(trouble)
            return True
    return False
