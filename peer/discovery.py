"""Finding tables by multicast DNS (spec/connection.md)."""

from collections.abc import Callable
from dataclasses import dataclass

from toprench.peer.addresses import Address


class DiscoveryFailed(Exception):
    """Multicast cannot be used here."""


@dataclass(frozen=True)
class Advert:
    """An open table (`digits`, `game`, `name`), or a host that waits for a resume (`handle`)."""

    table: bytes
    digits: str | None = None
    game: str = ""
    name: str = ""
    handle: bytes | None = None
    versions: tuple[int, ...] = (1,)


@dataclass(frozen=True)
class Sighting:
    advert: Advert
    addresses: tuple[Address, ...]


async def advertise(advert: Advert, port: int, bind: str | None) -> None:
    """Advertise until cancelled, then withdraw. Raises `DiscoveryFailed`."""
    raise DiscoveryFailed


async def browse(seen: Callable[[Sighting], None]) -> None:
    """Report each table, and again when its addresses change, until cancelled.

    Raises `DiscoveryFailed`.
    """
    raise DiscoveryFailed
