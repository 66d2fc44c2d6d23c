"""What the options beside a menu say of all that is started from it."""

from toprench.cli.client.start.routes import Route
from toprench.cli.environment import Environment


def route_of(env: Environment) -> Route:
    port = env.option("port")
    bind = str(env.option("bind") or "").strip().strip("[]") or None
    return Route(port if isinstance(port, int) else None, bind, not env.option("no_discovery"))


def palette_of(env: Environment) -> str:
    """As a person gives it."""
    return str(env.option("palette") or env.settings.palette)


def shape_of(env: Environment) -> str:
    return str(env.option("shape") or env.settings.shape)
