"""This machine's network interfaces."""

import ifaddr


def own_addresses(bind: str | None) -> list[str]:
    """The addresses to tell the other player, the likeliest first."""
    if bind:
        return [bind]
    return [ip.ip for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
