"""Addresses as people type them."""

import ipaddress
import re
from dataclasses import dataclass
from typing import Self

DEFAULT_PORT = 7381
LOOPBACK = "127.0.0.1"

_FORMS = re.compile(r"\[(?P<v6>[^\]]+)\](?::(?P<v6_port>.*))?|(?P<host>[^:]+)(?::(?P<port>[^:]*))?")
_NAME = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?")


@dataclass(frozen=True)
class Address:
    """`host` is a name, an IPv4 address, or an IPv6 address with or without a zone."""

    host: str
    port: int = DEFAULT_PORT

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read HOST, HOST:PORT, a bare IPv6 address or [IPv6]:PORT. Raises `ValueError`."""
        text = text.strip()
        form = _FORMS.fullmatch(text)
        host, port = text, None
        if form:
            host, port = form["v6"] or form["host"], form["v6_port"] or form["port"]
        if not host.isprintable() or len(host) > 253:
            raise ValueError(text)
        if form and form["host"]:
            if not _NAME.fullmatch(host):
                raise ValueError(text)
            host.encode("idna")
            # The system would take 192.168.1 for 192.168.0.1, and 010 for 8.
            if host.replace(".", "").isdecimal():
                ipaddress.IPv4Address(host)
        else:
            ipaddress.IPv6Address(host)
        if text.endswith(":") and form:
            raise ValueError(text)
        if port is not None and not (port.isdecimal() and 0 < int(port) < 65536):
            raise ValueError(text)
        return cls(host, DEFAULT_PORT if port is None else int(port))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
