"""The choice among line mode, the full screen and a page. Only the chosen one is imported."""

from toprench.cli.client.start.plans import Plan
from toprench.cli.environment import Environment


def carry_out(env: Environment, plan: Plan) -> int:
    """Follow a plan to its end, and give the exit status."""
    if env.option("web"):
        from toprench.cli.browser import front_end

        return front_end.run(env, plan)
    if env.plain:
        from toprench.cli.line.mode import run
    else:
        from toprench.cli.screen import run
    return run(env, plan)
