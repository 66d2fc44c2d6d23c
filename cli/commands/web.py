"""`toprench web`: open the start page in one's own browser."""

from toprench.cli import play_options
from toprench.cli.environment import Environment
from toprench.cli.web import front_end


def run(env: Environment) -> int:
    play_options.check_palette(env)
    return front_end.run(env, None)
