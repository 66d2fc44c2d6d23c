"""Prints the oldest system that loads the library in a wheel of rbcl.

rbcl keeps libsodium as hex in a Python file, where the tools that tag wheels do not look. So the
tag of the wheel says nothing, and this reads the binary.
"""

import re
import struct
import sys
from zipfile import ZipFile

_ELF_MACHINES = {0x3E: "x86_64", 0xB7: "aarch64"}
_MACH_O_MACHINES = {0x01000007: "x86_64", 0x0100000C: "aarch64"}
_PE_MACHINES = {0x8664: "x86_64", 0xAA64: "aarch64"}
_MACH_O_HEADER = 32
_LC_BUILD_VERSION = 0x32


def library_in(wheel: str) -> bytes:
    with ZipFile(wheel) as files:
        [name] = (name for name in files.namelist() if name.endswith("rbcl/_sodium.py"))
        [digits] = re.findall(r"fromhex\('(\w+)'", files.read(name).decode())
    return bytes.fromhex(digits)


def linux(library: bytes) -> str:
    [machine] = struct.unpack_from("<H", library, 18)
    minor = max(map(int, re.findall(rb"GLIBC_2\.(\d+)", library)))
    return f"{_ELF_MACHINES[machine]} glibc 2.{minor}"


def macos(library: bytes) -> str:
    _, machine, _, _, commands = struct.unpack_from("<5I", library)
    at = _MACH_O_HEADER
    for _ in range(commands):
        command, size, _, oldest = struct.unpack_from("<4I", library, at)
        if command == _LC_BUILD_VERSION:
            return f"{_MACH_O_MACHINES[machine]} macOS {oldest >> 16}.{oldest >> 8 & 0xFF}"
        at += size
    sys.exit("The library names no version of macOS.")


def windows(library: bytes) -> str:
    [header] = struct.unpack_from("<I", library, 0x3C)
    [machine] = struct.unpack_from("<H", library, header + 4)
    return f"{_PE_MACHINES[machine]} Windows"


if __name__ == "__main__":
    library = library_in(sys.argv[1])
    print({b"\x7fE": linux, b"\xcf\xfa": macos, b"MZ": windows}[library[:2]](library))
