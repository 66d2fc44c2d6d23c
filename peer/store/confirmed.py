"""`confirmed.json`: the keys whose check digits the person has compared with their owners."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.checked import Format
from toprench.peer.store.repair import keep_copy

MOST_KEYS = 1024


@dataclass(frozen=True)
class _Confirmed:
    # Oldest first.
    keys: list[bytes]


_FORMAT = Format(_Confirmed)


def read_confirmed(path: Path) -> frozenset[bytes]:
    """A file that cannot be used confirms nobody, so the person is asked again."""
    try:
        return frozenset(_FORMAT.read(path).keys)
    except PeerError:
        return frozenset()


def add_confirmed(path: Path, keys: Iterable[bytes]) -> None:
    """Keep the latest `MOST_KEYS`. A damaged file is copied first, and a later format is left."""
    added = list(dict.fromkeys(keys))
    earlier = [key for key in _keys_to_keep(path) if key not in added]
    _FORMAT.write(path, _Confirmed((earlier + added)[-MOST_KEYS:]))


def _keys_to_keep(path: Path) -> list[bytes]:
    if not os.path.exists(path):
        return []
    try:
        return _FORMAT.read(path).keys
    except PeerError as error:
        if not error.is_damage:
            raise
    keep_copy(path)
    return []
