"""Whether a connection on loopback was made by another user of this machine.

A browser is opened with its address as an argument, which other users can read in the list of
processes. Linux says who owns each socket, so there they cannot use it even if they are quicker.
"""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress

_LOCAL, _REMOTE, _UID = 1, 2, 7


def is_another_user(client_port: int, server_port: int) -> bool:
    """False wherever the system does not tell."""
    owners: set[int] = set()
    if sys.platform == "linux":
        for table in ("/proc/net/tcp", "/proc/net/tcp6"):
            with suppress(OSError), open(table, encoding="ascii") as rows:
                owners |= socket_owners(rows, client_port, server_port)
        # Root can read our memory anyway, and relays the connections of WSL and of containers.
        owners -= {0, os.geteuid()}
    return bool(owners)


def socket_owners(rows: Iterable[str], local_port: int, remote_port: int) -> set[int]:
    """The user ids in a table such as /proc/net/tcp of the sockets between two ports."""
    return {
        int(fields[_UID])
        for fields in map(str.split, rows)
        if fields[_LOCAL].endswith(f":{local_port:04X}")
        and fields[_REMOTE].endswith(f":{remote_port:04X}")
    }
