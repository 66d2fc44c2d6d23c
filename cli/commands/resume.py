from toprench.cli import plans
from toprench.cli.environment import Environment


def run(env: Environment) -> int:
    address = plans.read_address(env.args.address, env.words)
    return plans.carry_out(env, plans.Resume(env.args.match, address, not env.args.no_discovery))
