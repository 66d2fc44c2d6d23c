"""Discovery's three jobs, done with zeroconf. They run on asyncio, away from trio's thread."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from zeroconf.asyncio import AsyncServiceInfo

from toprench.peer.addresses import DEFAULT_PORT, LOOPBACK
from toprench.peer.errors import DiscoveryFailed
from toprench.peer.net.adverts import MOST_ADDRESSES, Advert, Sighting, write_advert
from toprench.peer.net.browsing import Lookout, TablesInSight
from toprench.peer.net.engines import LIFETIME_SECONDS, SERVICE, Engine, open_engines
from toprench.peer.net.interfaces import OwnAddress, outward, usable_addresses
from toprench.protocol.wire.messages import ID_SIZE

_ECHO_SECONDS = 2
_POLL_SECONDS = 0.05
_RESCAN_SECONDS = 1
# An announcement is sent again a second later (RFC 6762, section 8.3).
_REPEATS = 1


async def advertise(latest: Callable[[], Advert], port: int, bind: str | None) -> None:
    """Advertise until cancelled, and anew whenever this machine's addresses change."""
    while True:
        own = _places(bind)
        try:
            async with open_engines(own) as engines:
                advert = latest()
                await _announce(engines, advert, port, own)
                repeats = _REPEATS
                while await _are_still(own, bind):
                    if latest() != advert:
                        advert, repeats = latest(), 1 + _REPEATS
                    if repeats:
                        repeats -= 1
                        await _announce_again(engines, advert, port, own)
        except DiscoveryFailed:
            if _places(bind) == own:
                raise


async def try_multicast(bind: str) -> None:
    """Announce a table that offers nothing, from one address, and wait to hear it."""
    own = usable_addresses(bind)
    async with open_engines(own) as engines:
        await _announce(engines, Advert(secrets.token_bytes(ID_SIZE)), DEFAULT_PORT, own)


async def browse(seen: Callable[[Sighting], None], gone: Callable[[bytes], object]) -> None:
    """Watch until cancelled, and anew whenever this machine's addresses change."""
    tables = TablesInSight(seen, gone)
    while True:
        own = _places(None)
        try:
            async with _watching(own, tables), AsyncExitStack() as stack:
                if own[0].kind != "loopback":
                    # Only this machine can answer a socket on loopback, so that one may be
                    # believed about a host that is bound there.
                    local = _watching(usable_addresses(LOOPBACK), tables, unicast=True)
                    with suppress(DiscoveryFailed):
                        await stack.enter_async_context(local)
                while await _are_still(own, None):
                    pass
        except DiscoveryFailed:
            if _places(None) == own:
                raise
        # The tables may have been on a network that this machine has left.
        tables.clear()


def _places(bind: str | None) -> list[OwnAddress]:
    return outward(usable_addresses(bind))


async def _are_still(own: list[OwnAddress], bind: str | None) -> bool:
    """Wait a second, and say whether this machine's addresses are the same."""
    await asyncio.sleep(_RESCAN_SECONDS)
    return set(_places(bind)) == set(own)


def _service(advert: Advert, port: int, own: list[OwnAddress]) -> AsyncServiceInfo:
    label = advert.table.hex()
    addresses = list(dict.fromkeys(mine.ip.packed for mine in own))
    return AsyncServiceInfo(
        SERVICE,
        f"{label}.{SERVICE}",
        port,
        properties=write_advert(advert),
        server=f"{label}.local.",
        host_ttl=LIFETIME_SECONDS,
        other_ttl=LIFETIME_SECONDS,
        addresses=addresses[:MOST_ADDRESSES],
    )


async def _announce(
    engines: list[Engine], advert: Advert, port: int, own: list[OwnAddress]
) -> None:
    """Raises `DiscoveryFailed` unless it is heard here. Whether others heard cannot be known."""
    name = f"{advert.table.hex()}.{SERVICE}"

    async def register(engine: Engine) -> None:
        service = _service(advert, port, own)
        # The name is 16 random bytes, so there is no need to spend a second probing for a clash.
        announcing = await engine.async_register_service(service, cooperating_responders=True)
        await announcing

    await asyncio.gather(*map(register, engines))
    for _ in range(round(_ECHO_SECONDS / _POLL_SECONDS)):
        await asyncio.sleep(_POLL_SECONDS)
        if any(engine.cache.entries_with_name(name) for engine in engines):
            return
    raise DiscoveryFailed


async def _announce_again(
    engines: list[Engine], advert: Advert, port: int, own: list[OwnAddress]
) -> None:
    """The new records replace the old ones, with no goodbye (RFC 6762, section 8.4)."""
    sending = [await each.async_update_service(_service(advert, port, own)) for each in engines]
    await asyncio.gather(*sending)


@asynccontextmanager
async def _watching(
    own: list[OwnAddress], tables: TablesInSight, *, unicast: bool = False
) -> AsyncIterator[None]:
    async with open_engines(own, unicast=unicast) as engines:
        tasks = [asyncio.create_task(Lookout(engine, own, tables).run()) for engine in engines]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
