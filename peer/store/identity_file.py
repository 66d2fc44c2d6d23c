"""`identity.json`, which holds the secret of the signing key."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from toprench.peer.errors import PeerError
from toprench.peer.store.checked import Format
from toprench.peer.store.files import make_folder, reading, writing
from toprench.protocol.crypto.signing import KEY_SIZE, Identity


@dataclass(frozen=True)
class _Stored:
    # In hex.
    secret: str = field(repr=False)


_FORMAT = Format(_Stored, checked_since=2)


def load_identity(path: Path, is_ours: Callable[[Identity], bool]) -> Identity:
    """Read the identity, which is made on first use.

    A file with no checksum gets one if `is_ours` vouches for the key.
    """
    with writing(path):
        if not path.exists():
            _create(path)
    stored, was_checked = _FORMAT.read_with_check(path)
    with reading(path):
        identity = Identity(bytes.fromhex(stored.secret))
    if not was_checked and is_ours(identity):
        with suppress(PeerError):
            _FORMAT.write(path, stored)
    return identity


def _create(path: Path) -> None:
    from filelock import FileLock

    make_folder(path.parent)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            _FORMAT.write(path, _Stored(secrets.token_hex(KEY_SIZE)))
