"""Whether a connection on loopback may have been made by another user of this machine.

A browser is opened with its address as an argument, which other users can read in the list of
processes. Linux says who owns each socket, so there they cannot use it even if they are quicker.
"""

import os
import struct
import sys
from contextlib import suppress
from ipaddress import IPv6Address, ip_address
from typing import NamedTuple

_ESTABLISHED, _LISTENING = "01", "0A"


class TcpSocket(NamedTuple):
    """One row of /proc/net/tcp or tcp6."""

    address: str
    port: int
    remote_port: int
    state: str
    user: int


def is_another_user(address: str, port: int, server_port: int) -> bool:
    """True also if the caller has hung up. False wherever the system does not list our port."""
    sockets = tcp_sockets()
    if not any(each.port == server_port and each.state == _LISTENING for each in sockets):
        return False
    # A socket that has been closed is listed as root's, or not at all.
    caller = address, port, server_port, _ESTABLISHED
    users = {each.user for each in sockets if each[:4] == caller}
    return not users or not users <= _trusted_users()


def _trusted_users() -> set[int]:
    """Root can read our memory anyway, and relays the connections of WSL and of containers."""
    users: set[int] = set()
    if sys.platform == "linux":
        users = {0, os.geteuid()}
    return users


def tcp_sockets() -> list[TcpSocket]:
    """Every one that Linux lists, and none on another system."""
    sockets: list[TcpSocket] = []
    if sys.platform == "linux":
        for table in ("/proc/net/tcp", "/proc/net/tcp6"):
            with suppress(OSError), open(table, encoding="ascii") as rows:
                sockets += map(_read_row, list(rows)[1:])
    return sockets


def _read_row(row: str) -> TcpSocket:
    _, local, remote, state, _, _, _, user, *_ = row.split()
    address, port = local.split(":")
    remote_port = remote.split(":")[1]
    return TcpSocket(_read_address(address), int(port, 16), int(remote_port, 16), state, int(user))


def _read_address(digits: str) -> str:
    """It is written as 32-bit words, each in the machine's own byte order."""
    words = struct.iter_unpack(">I", bytes.fromhex(digits))
    address = ip_address(b"".join(struct.pack("=I", word) for (word,) in words))
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return str(mapped or address)
