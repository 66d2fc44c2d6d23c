"""`toprench watch`: follow a match as a spectator, by its watch code."""

from toprench.cli.client.start import plans
from toprench.cli.commands.join import find_table
from toprench.cli.environment import Environment
from toprench.cli.front_ends import carry_out


def run(env: Environment) -> int:
    return carry_out(env, plans.Watch(*find_table(env)))
