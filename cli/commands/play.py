"""`toprench play`: practise against bots, or play solitaire."""

from toprench.cli import play_options
from toprench.cli.client.start import plans
from toprench.cli.client.start.game_terms import check_clock
from toprench.cli.environment import Environment
from toprench.cli.front_ends import carry_out


def run(env: Environment) -> int:
    game, options = play_options.chosen_game(env)
    level = env.args.level or "normal"
    clock = check_clock(env.args.clock, env.words)
    return carry_out(env, plans.Practise(game, options, level, env.args.players, clock))
