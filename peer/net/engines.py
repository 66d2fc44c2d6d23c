"""zeroconf's engines, which own the multicast sockets. They run on asyncio."""

import errno
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from ipaddress import ip_address
from typing import Any

from zeroconf import DNSOutgoing, Zeroconf
from zeroconf.asyncio import AsyncZeroconf

from toprench.peer.causes import DISCOVERY_PORT_BUSY, cause_of
from toprench.peer.errors import DiscoveryFailed
from toprench.peer.net.interfaces import OwnAddress, needs_zone

SERVICE = "_toprench._tcp.local."
# How long other machines remember a host that died without withdrawing.
LIFETIME_SECONDS = 120

_PORT = 5353
# Linux lets one socket join a group on 20 interfaces.
_MOST_INTERFACES = 20
# Windows reports a port that another program keeps to itself as forbidden.
_PORT_IS_HELD = (errno.EADDRINUSE, errno.EACCES)


class Engine(Zeroconf):
    """A zeroconf for one address family, which answers only the networks that it serves.

    zeroconf listens on every interface whichever it is given, and would answer a direct question
    from any of them. RFC 6762 asks otherwise in section 5.5, and so does `--bind`.
    """

    def __init__(self, own: list[OwnAddress], unicast: bool) -> None:
        self._own = own
        super().__init__(_senders(own), unicast)

    def async_send(
        self,
        out: DNSOutgoing,
        addr: str | None = None,
        port: int = _PORT,
        v6_flow_scope: tuple[()] | tuple[int, int] = (),
        transport: Any = None,
    ) -> None:
        is_multicast = addr is None
        index = v6_flow_scope[1] if v6_flow_scope else None
        if is_multicast or self._serves(str(addr), index):
            super().async_send(out, addr, port, v6_flow_scope, transport)

    def _serves(self, host: str, index: int | None) -> bool:
        """Whether an asker, heard on the interface with that index, is on a network of ours."""
        asker = ip_address(host.partition("%")[0])
        links = self._own
        if needs_zone(asker) and index is not None:
            links = [own for own in links if own.index == index]
        return any(asker in own.network for own in links)


def _senders(own: list[OwnAddress]) -> list[str | int]:
    """One address for each interface. A link-local one is best, as it tells its hearer the zone.

    zeroconf drops a zone, and takes the first interface that has the address. So where several
    have it, the interface is named by its index.
    """
    chosen: dict[int, str | int] = {}
    for mine in own:
        if needs_zone(mine.ip) or mine.index not in chosen:
            by_index = mine.is_shared and mine.ip.version == 6
            chosen[mine.index] = mine.index if by_index else str(mine.ip)
    return list(chosen.values())[:_MOST_INTERFACES]


@asynccontextmanager
async def open_engines(
    own: list[OwnAddress], *, unicast: bool = False
) -> AsyncIterator[list[Engine]]:
    """An engine for each family in `own` that works. Closing withdraws whatever they advertise.

    Given both families, zeroconf listens on one IPv6 socket. macOS refuses IPv4 options on such a
    socket, and zeroconf then drops IPv4 in silence.
    """
    engines: list[Engine] = []
    causes: list[str] = []
    async with AsyncExitStack() as stack:
        for version in sorted({mine.ip.version for mine in own}):
            family = [mine for mine in own if mine.ip.version == version]
            try:
                engine = Engine(family, unicast)
            except OSError as error:
                is_held = error.errno in _PORT_IS_HELD
                causes.append(DISCOVERY_PORT_BUSY if is_held else cause_of(error))
                continue
            except RuntimeError:
                # An address has gone since it was listed.
                continue
            await stack.enter_async_context(AsyncZeroconf(zc=engine))
            await engine.async_wait_for_start()
            engines.append(engine)
        if not engines:
            raise DiscoveryFailed(causes[0] if causes else None)
        yield engines
