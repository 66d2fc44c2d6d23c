"""Connections: listening, dialling, the handshake, and finding tables."""

from typing import TYPE_CHECKING

from toprench.peer.lazy import on_first_use

if TYPE_CHECKING:
    from toprench.peer.net.doctor import Echo, Finding, Report, SightedTable, examine
    from toprench.peer.net.interfaces import own_addresses
    from toprench.peer.net.link import Trace
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "doctor": ("Echo", "Finding", "Report", "SightedTable", "examine"),
            "interfaces": ("own_addresses",),
            "link": ("Trace",),
        },
    )

# What a front end may use.
__all__ = ["Echo", "Finding", "Report", "SightedTable", "Trace", "examine", "own_addresses"]
