"""The choice between line mode and the full screen. Only the one that is chosen is imported."""

from toprench.cli.client.start.plans import Plan
from toprench.cli.environment import Environment


def carry_out(env: Environment, plan: Plan) -> int:
    """Follow a plan to its end, and give the exit status."""
    if env.plain:
        from toprench.cli.line.mode import run
    else:
        from toprench.cli.screen import run
    return run(env, plan)
