from toprench.cli import play_options
from toprench.cli.client.start import plans
from toprench.cli.environment import Environment
from toprench.cli.front_ends import carry_out


def run(env: Environment) -> int:
    args = env.args
    address = plans.read_address(args.address, env.words)
    play_options.check_palette(env)
    return carry_out(env, plans.Resume(args.match, address, not args.no_discovery, args.bind))
