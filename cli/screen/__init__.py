"""The full-screen client."""

from toprench.cli.environment import Environment
from toprench.cli.history import Replay
from toprench.cli.plans import Plan


def run(env: Environment, plan: Plan | None) -> int:
    """Open the menu, or go straight to the plan. Gives the exit status."""
    raise NotImplementedError


def replay(env: Environment, replay: Replay) -> None:
    raise NotImplementedError
