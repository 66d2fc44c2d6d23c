"""What the options beside a menu say of all that is started from it."""

from toprench.cli.client.start.routes import HostingRoute
from toprench.cli.environment import Environment
from toprench.cli.settings import Settings


def route_of(env: Environment) -> HostingRoute:
    port = env.option("port")
    bind = str(env.option("bind") or "").strip().strip("[]") or None
    return HostingRoute(
        port if isinstance(port, int) else None, bind, not env.option("no_discovery")
    )


def palette_of(env: Environment) -> str:
    """As a person gives it."""
    return str(env.option("palette") or env.settings.palette)


def shape_of(env: Environment) -> str:
    return str(env.option("shape") or env.settings.shape)


def save_settings(env: Environment, settings: Settings) -> None:
    """From now on they count for more than the command line. Raises `PeerError`."""
    settings.save(env.home)
    env.args.name = env.args.palette = env.args.shape = None
    env.settings = settings
