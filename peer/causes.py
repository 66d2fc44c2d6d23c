"""Why the operating system refused something, in the same words on every system.

The system's own words will not do. Windows calls each socket error "Unknown error", and the
client could translate none of them. It translates these, under the keys "causes.…".
"""

import errno

IN_USE = "Another program is using it"
UNKNOWN_NAME = "No machine is known by that name"
DISCOVERY_PORT_BUSY = "Another program holds UDP port 5353"

BY_ERRNO = {
    "EACCES": "Permission denied",
    "EADDRINUSE": "Address already in use",
    "EADDRNOTAVAIL": "This machine has no such address",
    "EAFNOSUPPORT": "This machine cannot use that kind of address",
    "EBUSY": IN_USE,
    "ECONNABORTED": "The connection was cut",
    "ECONNREFUSED": "Connection refused",
    "ECONNRESET": "The connection was cut",
    "EDQUOT": "Disk quota exceeded",
    "EEXIST": "File exists",
    "EFBIG": "File too large",
    "EHOSTDOWN": "No route to host",
    "EHOSTUNREACH": "No route to host",
    "EINVAL": "Invalid argument",
    "EIO": "Input/output error",
    "EISDIR": "Is a directory",
    "ELOOP": "Too many levels of symbolic links",
    "EMFILE": "Too many open files",
    "ENAMETOOLONG": "File name too long",
    "ENETDOWN": "Network is down",
    "ENETRESET": "The connection was cut",
    "ENETUNREACH": "Network is unreachable",
    "ENFILE": "Too many open files",
    "ENOBUFS": "Not enough memory",
    "ENOENT": "No such file or directory",
    "ENOEXEC": "It is not a program",
    "ENOMEM": "Not enough memory",
    "ENOSPC": "No space left on device",
    "ENOTDIR": "Not a directory",
    "EPERM": "Operation not permitted",
    "EPIPE": "Broken pipe",
    "EROFS": "Read-only file system",
    "ETIMEDOUT": "Connection timed out",
}
# Windows numbers the errors of sockets apart from the others, as in <winerror.h>.
_WINSOCK = {
    10013: "EACCES",
    10022: "EINVAL",
    10024: "EMFILE",
    10047: "EAFNOSUPPORT",
    10048: "EADDRINUSE",
    10049: "EADDRNOTAVAIL",
    10050: "ENETDOWN",
    10051: "ENETUNREACH",
    10052: "ENETRESET",
    10053: "ECONNABORTED",
    10054: "ECONNRESET",
    10055: "ENOBUFS",
    10060: "ETIMEDOUT",
    10061: "ECONNREFUSED",
    10064: "EHOSTDOWN",
    10065: "EHOSTUNREACH",
}
# ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, which Python reports as EACCES.
_HELD_ON_WINDOWS = (32, 33)


def cause_of(error: OSError) -> str:
    """A short phrase in English. It is the system's own only for a rare error."""
    # Importing socket is slow, and most commands end without it.
    from socket import gaierror

    # A failed look-up has numbers of its own, which on macOS clash with errno's.
    if isinstance(error, gaierror):
        return UNKNOWN_NAME
    if getattr(error, "winerror", None) in _HELD_ON_WINDOWS:
        return IN_USE
    number = error.errno or 0
    name = _WINSOCK.get(number) or errno.errorcode.get(number, "").removeprefix("WSA")
    if name in BY_ERRNO:
        return BY_ERRNO[name]
    text = error.strerror or str(error)
    if "Unknown error" in text:
        return f"Error {number}"
    return text
