"""Where a table that is opened from the screen listens, as the command line has it."""

from toprench.cli.environment import Environment


def bind_address(env: Environment) -> str | None:
    """The menu's `--bind`, which holds for every table that is opened or resumed from it."""
    return str(env.option("bind") or "").strip().strip("[]") or None


def listening_options(env: Environment) -> tuple[int | None, str | None, bool]:
    """The port, the address to bind and whether to use discovery, for a table opened from here."""
    port = env.option("port")
    discovery = not env.option("no_discovery")
    return port if isinstance(port, int) else None, bind_address(env), discovery
