"""Where the phones' pages are served, and how they look."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from toprench.cli.environment import Environment
from toprench.cli.settings import Settings

if TYPE_CHECKING:
    from toprench.cli.web.server.web_server import WebServer


@dataclass(frozen=True)
class Site:
    """With no `server` that runs already, one is started at `port`, or at the usual one."""

    settings: Settings
    bind: str | None = None
    port: int | None = None
    server: "WebServer | None" = None

    @classmethod
    def of(cls, env: Environment, server: "WebServer | None" = None) -> Self:
        bind, port = (getattr(env.args, name, None) for name in ("bind", "web_port"))
        looks = {name: getattr(env.args, name, None) for name in ("palette", "shape")}
        settings = replace(env.settings, **{name: look for name, look in looks.items() if look})
        return cls(settings, bind, port, server)
