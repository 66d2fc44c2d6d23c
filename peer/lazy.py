"""Packages that load a module only when one of its names is used.

The menu and `--help` would otherwise wait for trio and the cryptography.
"""

from collections.abc import Callable, Collection, Mapping
from importlib import import_module


def on_first_use(package: str, names: Mapping[str, Collection[str]]) -> Callable[[str], object]:
    """A `__getattr__` for this package (PEP 562). `names` are listed by their module in it."""

    def find(name: str) -> object:
        for module, offered in names.items():
            if name in offered:
                return getattr(import_module(f"{package}.{module}"), name)
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
