"""`toprench web`: open the start page in one's own browser."""

from toprench.cli import play_options
from toprench.cli.browser import front_end
from toprench.cli.environment import Environment


def run(env: Environment) -> int:
    play_options.check_palette(env)
    return front_end.run(env, None)
