"""This machine's network interfaces. Nothing here sends any traffic."""

import os
import socket
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path
from typing import TYPE_CHECKING

from toprench.peer.addresses import LOOPBACK
from toprench.peer.net.devices import Device, InterfaceKind

if TYPE_CHECKING:
    import ifaddr

IP = IPv4Address | IPv6Address

_HOME_NETWORKS = ip_network("192.168.0.0/16")


@dataclass(frozen=True)
class OwnAddress:
    """One address of this machine, on one of its interfaces.

    `interface` is what a person calls it, and `zone` what follows the % of an IPv6 address.
    """

    interface: str
    index: int
    zone: str
    kind: InterfaceKind
    ip: IP
    network: IPv4Network | IPv6Network
    # Whether another interface has it too, as the VLANs of one card have their link-local address.
    is_shared: bool = False

    @property
    def host(self) -> str:
        return f"{self.ip}%{self.zone}" if needs_zone(self.ip) else str(self.ip)


def needs_zone(ip: IP) -> bool:
    return ip.version == 6 and ip.is_link_local


def usable_addresses(bind: str | None = None) -> list[OwnAddress]:
    """The addresses that a listener on `bind` answers at, the likeliest first.

    If `bind` is a name, it is looked up.
    """
    import ifaddr

    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    routed = _with_default_route()
    flags = _flags()
    holders = Counter(_ip_of(entry) for adapter in adapters for entry in adapter.ips)
    shared = {ip for ip, count in holders.items() if count > 1}
    found: list[OwnAddress] = []
    for adapter in adapters:
        # "eth0:1" is a second address of eth0.
        device = adapter.name.partition(":")[0]
        found += _addresses_of(adapter, flags.get(device, ["running"]), routed, shared)
    return likeliest_first(filter(_can_bind, _bound_to(bind, found)), routed)


def likeliest_first(addresses: Iterable[OwnAddress], routed: set[str]) -> list[OwnAddress]:
    """Order addresses by how likely the other player is to reach them.

    A host shows only the first few. So each real link and each VPN gives its best address before
    any gives a second. `routed` holds the zones of the interfaces that have a default route.
    """

    def quality(own: OwnAddress) -> tuple[int, ...]:
        return (
            own.ip.is_link_local,
            own.zone not in routed,
            own.ip.version,
            own.ip not in _HOME_NETWORKS,
        )

    ordered = sorted(addresses, key=quality)
    best: dict[str, OwnAddress] = {}
    for own in ordered:
        best.setdefault(own.zone, own)

    def standing(own: OwnAddress) -> tuple[int, ...]:
        # A direct cable has only a link-local address. So have the idle tunnels of macOS.
        is_idle_tunnel = own.kind == "vpn" and own.ip.is_link_local
        is_spare = own is not best[own.zone] or is_idle_tunnel
        return (own.kind == "loopback", own.kind == "virtual", is_spare, own.kind == "vpn")

    return sorted(ordered, key=standing)


def outward(addresses: list[OwnAddress]) -> list[OwnAddress]:
    """The addresses without loopback, unless there is nothing else."""
    return [own for own in addresses if own.kind != "loopback"] or addresses[:1]


def own_addresses(bind: str | None) -> list[str]:
    """The addresses to tell the other player, the likeliest first.

    None has a zone, which would mean nothing on another machine.
    """
    if bind and not _is_wildcard(bind):
        return [bind.partition("%")[0]]
    hosts = dict.fromkeys(str(own.ip) for own in outward(usable_addresses(bind)))
    return list(hosts) or [LOOPBACK]


def in_every_zone(ip: IP, own: Iterable[OwnAddress]) -> list[str]:
    """A link-local address, as it would be written for each link that it might be on."""
    zones = (mine.zone for mine in own if needs_zone(mine.ip) and mine.kind != "loopback")
    return [f"{ip}%{zone}" for zone in dict.fromkeys(zones)]


def _ip_of(entry: "ifaddr.IP") -> IP:
    return ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])


def _addresses_of(
    adapter: "ifaddr.Adapter", flags: Collection[str], routed: set[str], shared: set[IP]
) -> Iterator[OwnAddress]:
    # Linux keeps the addresses of an interface that is down or unplugged.
    if "running" not in flags or not adapter.ips:
        return
    ips = [_ip_of(entry) for entry in adapter.ips]
    label = adapter.ips[0].nice_name
    device = Device(
        name=adapter.nice_name,
        label=label,
        ips=tuple(ips),
        is_tunnel="pointopoint" in flags,
        has_default_route=adapter.name in routed,
        bridge_ports=_bridge_ports(adapter.name),
    )
    index = adapter.index or 0
    zone = str(index) if sys.platform == "win32" else adapter.name
    for entry, ip in zip(adapter.ips, ips, strict=True):
        prefix = min(entry.network_prefix, ip.max_prefixlen)
        network = ip_network((ip, prefix), strict=False)
        kind = "loopback" if ip.is_loopback else device.kind
        yield OwnAddress(label, index, zone, kind, ip, network, ip in shared)


def _is_wildcard(bind: str) -> bool:
    with suppress(ValueError):
        return ip_address(bind).is_unspecified
    return False


def _bound_to(bind: str | None, addresses: list[OwnAddress]) -> list[OwnAddress]:
    if not bind:
        return addresses
    if _is_wildcard(bind):
        return [own for own in addresses if own.ip.version == ip_address(bind).version]
    try:
        places = [info[4] for info in socket.getaddrinfo(bind, None)]
    except (OSError, UnicodeError):
        return []
    # An IPv6 place ends with the index of its zone, or 0 if it has none.
    meant = {(ip_address(place[0]), place[3] if len(place) == 4 else 0) for place in places}
    return [own for own in addresses if meant & {(own.ip, 0), (own.ip, own.index)}]


def _can_bind(own: OwnAddress) -> bool:
    """Whether it can be used: not while IPv6 checks for duplicates, or Windows has no cable."""
    family = socket.AF_INET if own.ip.version == 4 else socket.AF_INET6
    where = (str(own.ip), 0, 0, own.index) if needs_zone(own.ip) else (str(own.ip), 0)
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.bind(where)
        return True
    return False


def _flags() -> dict[str, list[str]]:
    """Each interface's flags, by its name. Windows has none."""
    import psutil

    with suppress(OSError):
        every = psutil.net_if_stats().items()
        return {name: stats.flags.split(",") for name, stats in every if stats.flags}
    return {}


def _bridge_ports(name: str) -> tuple[str, ...] | None:
    """The interfaces that a bridge of Linux joins, or None for anything else."""
    if sys.platform == "linux":
        with suppress(OSError):
            return tuple(os.listdir(f"/sys/class/net/{name}/brif"))
    return None


def _with_default_route() -> set[str]:
    """The names of the interfaces that lead to the internet. Only Linux says."""
    if sys.platform == "linux":
        with suppress(OSError, UnicodeError):
            rows = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
            return {row[0] for row in rows if row[1:2] == ["00000000"]}
    return set()
